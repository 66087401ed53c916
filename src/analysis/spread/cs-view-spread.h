#pragma once

#include "analysis/cs-spread.h"
#include "analysis/cs-view.h"

G_BEGIN_DECLS

/* Below this share of the total, max / mean is mostly sampling noise. */
#define CS_NOISE_SHARE 0.005

/* A column such as "CPUTIME (sec): Sum (I) lost": one figure of how @metric is spread over the
 * threads that a query names. Figures need the per-thread values, so they are computed only for the
 * rows that are requested. */
CsMetric *cs_metric_new_figure (CsMetric *metric, CsFigure figure);

/* "min", "lost" and so on. */
const char *cs_figure_get_name (CsFigure figure);

/* The spreads that are known for a view's rows. The view owns them, and shares those of @previous
 * (optional) that are still valid. */
CsViewSpreads *cs_view_spreads_new (const CsView *view, const CsView *previous, GError **error);
void cs_view_spreads_free (CsViewSpreads *self);

/* Forgets the spreads of an array of CsRow whose numbers will be reused. */
void cs_view_spreads_forget (CsViewSpreads *self, const GArray *rows);

/* The value of a figure of spread, or NaN if @row is not ready. */
double cs_view_get_figure (const CsView *self, CsRow row, const CsMetric *metric);

/* Whether the values of @metric may need their rows to be ready. */
gboolean cs_view_reads_figures (const CsView *self, const CsMetric *metric);

/* Whether all the view's figures are known for @row. Always TRUE in a view without figures. */
gboolean cs_view_is_row_ready (const CsView *self, CsRow row);

/* Computes the figures for an array of CsRow. Many rows at once take little longer than a few. It
 * reads files, so call it in a worker thread. */
gboolean
cs_view_prepare_rows (const CsView *self, const GArray *rows, CsProgress *progress, GError **error);

/* The label of the thread, rank or node with the maximum; NULL if there is none. */
char *cs_view_dup_worst_label (const CsView *self, CsRow row, const CsMetric *figure);

/* Whether @figure is an imbalance that should be dimmed, because the row has so little cost. */
gboolean cs_view_is_noise (const CsView *self, CsRow row, const CsMetric *figure);

G_END_DECLS
