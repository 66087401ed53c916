#pragma once

#include "analysis/cs-context-set.h"
#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* A tree of rows with the values of some metrics, from which every table is made. It is
 * immutable, and two views of one experiment number their rows alike. */
#define CS_TYPE_VIEW (cs_view_get_type ())
G_DECLARE_FINAL_TYPE (CsView, cs_view, CS, VIEW, GObject)

/* Reads the values of an array of CsMetric, so it belongs in a worker thread. */
CsView *cs_view_new (CsExperiment *experiment,
                     const GPtrArray *metrics,
                     CsProgress *progress,
                     GError **error);

CsExperiment *cs_view_get_experiment (const CsView *self);
const GPtrArray *cs_view_get_metrics (const CsView *self);

/* The id that users see, and the row that has it or CS_NO_ROW. */
guint32 cs_view_get_id (const CsView *self, CsRow row);
CsRow cs_view_find_id (const CsView *self, guint32 id);

CsScope cs_view_get_scope (const CsView *self, CsRow row);

/* CS_NO_ROW for the root. */
CsRow cs_view_get_parent (const CsView *self, CsRow row);
gboolean cs_view_has_children (const CsView *self, CsRow row);

/* An array of CsRow in stored order; see cs-view-order.h for others. */
GArray *cs_view_list_children (const CsView *self, CsRow row);

/* The contexts that @row stands for. */
CsContextSet *cs_view_list_contexts (const CsView *self, CsRow row);

/* @metric is one of the view's. NaN is undefined. */
double cs_view_get_value (const CsView *self, CsRow row, const CsMetric *metric);

/* The value as a fraction of the root's; NaN for a metric that cannot be added up. */
double cs_view_get_share (const CsView *self, CsRow row, const CsMetric *metric);

G_END_DECLS
