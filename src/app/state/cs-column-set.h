#pragma once

#include "app/state/cs-column-styles.h"
#include "app/state/cs-view-loader.h"

G_BEGIN_DECLS

/* A page's columns and formulas. A change is a request to the loader. It takes effect in the
 * property "columns" once the new view has arrived. */
#define CS_TYPE_COLUMN_SET (cs_column_set_get_type ())
G_DECLARE_FINAL_TYPE (CsColumnSet, cs_column_set, CS, COLUMN_SET, GObject)

CsColumnSet *cs_column_set_new (CsViewLoader *loader);

/* The array of CsMetric in the table. The view may hold more. */
const GPtrArray *cs_column_set_get_columns (const CsColumnSet *self);
CsColumnStyles *cs_column_set_get_styles (const CsColumnSet *self);

/* The visible column for an order's metric (optional): the metric itself, or the signed column that
 * it is the size of. NULL if there is none. */
CsMetric *cs_column_set_find_sorted (const CsColumnSet *self, const CsMetric *sorted);

/* Returns @metric (optional) if the requested query can have it. Otherwise returns its counterpart
 * in trace time or in the profile, or NULL. */
CsMetric *cs_column_set_translate (CsColumnSet *self, const CsMetric *metric);

/* The column for a figure of @metric's spread, which is the same object each time. */
CsMetric *cs_column_set_get_figure (CsColumnSet *self, CsMetric *metric, CsFigure figure);

gboolean cs_column_set_is_requested (const CsColumnSet *self, const CsMetric *metric);
void cs_column_set_request (CsColumnSet *self, CsMetric *metric, gboolean is_requested);
void cs_column_set_replace (CsColumnSet *self, const GPtrArray *columns);
void cs_column_set_move (CsColumnSet *self, const CsMetric *metric, guint position);

/* Moves the columns of @metric's quantity beside the names. */
void cs_column_set_bring_forward (CsColumnSet *self, const CsMetric *metric);

/* Restores the source's default columns, widths and titles. */
void cs_column_set_reset (CsColumnSet *self);

/* The array of CsMetric that the user has defined, shown or not. Those of trace time are kept apart
 * from the profile's. */
const GPtrArray *cs_column_set_get_formulas (const CsColumnSet *self);
void cs_column_set_add_formula (CsColumnSet *self, CsMetric *metric);
void cs_column_set_remove_formula (CsColumnSet *self, CsMetric *metric);

/* Replaces all formulas, without showing any. The caller then replaces the columns. */
void cs_column_set_define (CsColumnSet *self, const GPtrArray *formulas);

/* The fallback metric for sorting the answer to @query. NULL if @source has no metric. */
CsMetric *cs_query_get_first_metric (const CsQuery *query, CsViewSource *source);

G_END_DECLS
