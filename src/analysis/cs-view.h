#pragma once

#include "analysis/cs-context-set.h"
#include "analysis/narrowing/cs-filtering.h"
#include "analysis/views/cs-query.h"
#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* The answer to a CsQuery: a tree of rows with the values of some metrics, from which every table
 * is made. What it says of a row never changes, and any thread may use it. */
#define CS_TYPE_VIEW (cs_view_get_type ())
G_DECLARE_FINAL_TYPE (CsView, cs_view, CS, VIEW, GObject)

/* Reads values, so it belongs in a worker thread. @previous (optional) is a view of the same
 * profile, from which it takes over all that the query leaves alone. Figures of
 * spread are ready for the root and its children. What the profile lacks is a CS_ERROR_MISSING that
 * names no file.
 */
CsView *cs_view_new_for_query (CsExperiment *experiment,
                               const CsQuery *query,
                               const CsView *previous,
                               CsProgress *progress,
                               GError **error);

/* For the experiment of another view, whose time, threads and filters stand in for the query's. */
CsView *cs_view_new_for_narrowed (CsExperiment *experiment,
                                  const CsQuery *query,
                                  CsProgress *progress,
                                  GError **error);

/* The same rows as @view, with an array of CsMetric in place of its own. */
CsView *cs_view_new_with_metrics (const CsView *view,
                                  const GPtrArray *metrics,
                                  CsProgress *progress,
                                  GError **error);

/* The top-down view whose rows are the contexts of @view, with the same threads and filters. */
CsView *cs_view_new_of_contexts (const CsView *view,
                                 const CsMetric *metric,
                                 CsProgress *progress,
                                 GError **error);

/* The whole top-down tree, with an array of CsMetric. */
CsView *cs_view_new (CsExperiment *experiment,
                     const GPtrArray *metrics,
                     CsProgress *progress,
                     GError **error);

const CsQuery *cs_view_get_query (const CsView *self);
const GPtrArray *cs_view_get_metrics (const CsView *self);

/* The profile after the query's choice of threads and its filters. */
CsExperiment *cs_view_get_experiment (const CsView *self);

/* The same before the filters, and what they did to it: NULL if there are none. */
CsExperiment *cs_view_get_unfiltered (const CsView *self);
CsFiltering *cs_view_get_filtering (const CsView *self);

/* Whether a CsRow means the same in both, as it does if one was made from the other with the same
 * kind and filters. Flattening changes the root's children, but no row's number. */
gboolean cs_view_has_same_rows (const CsView *self, const CsView *other);

/* Whether both are of the same time and threads, with the same filters. */
gboolean cs_view_has_same_narrowing (const CsView *self, const CsView *other);

/* The id that users see, and the row that has it or CS_NO_ROW. */
guint64 cs_view_get_id (const CsView *self, CsRow row);
CsRow cs_view_find_id (const CsView *self, guint64 id);

CsScope cs_view_get_scope (const CsView *self, CsRow row);

/* CS_NO_ROW for the root. */
CsRow cs_view_get_parent (const CsView *self, CsRow row);
guint cs_view_get_depth (const CsView *self, CsRow row);
gboolean cs_view_has_children (const CsView *self, CsRow row);

/* An array of CsRow in stored order; see cs-view-order.h for others. */
GArray *cs_view_list_children (const CsView *self, CsRow row);

/* The contexts that @row stands for, in the tree of the view's experiment. They are also the rows
 * of the top-down view with the same filters. <other> has none. */
CsContextSet *cs_view_list_contexts (const CsView *self, CsRow row);

/* The same for all of an array of CsRow. */
CsContextSet *cs_view_join_contexts (const CsView *self, const GArray *rows);

/* Outside top-down, the row <other> has the self cost that the first level leaves of the total,
 * such as that of an entry or of pruned calls. This is CS_NO_ROW if there is no such cost. */
CsRow cs_view_get_other_row (const CsView *self);

/* The same whether it has any cost in the view's metrics or not. */
CsRow cs_view_get_other_number (const CsView *self);

/* The contexts whose self cost is not in <other>. */
CsContextSet *cs_view_list_covered_contexts (const CsView *self);

/* The exclusive input whose remainder <other> shows for @input, or CS_NO_INPUT if it shows none. */
CsInput cs_view_get_other_input (const CsView *self, CsInput input);

/* Frees the rows below @row in a bottom-up view, whose levels can take a hundred times the memory
 * of the tree. They cannot be listed again, and nobody else may be using the view or its rows. */
void cs_view_drop_descendants (CsView *self, CsRow row);

/* The row that shows a context: itself in top-down, its merged row in flat, and otherwise its row
 * at the first level. It is the root if there is none. */
CsRow cs_view_find_context (const CsView *self, CsRow context);

/* @metric is one of the view's. NaN is undefined, and so is a figure of spread that is not ready;
 * see cs-view-spread.h. */
double cs_view_get_value (const CsView *self, CsRow row, const CsMetric *metric);

/* What a formula reads in @row, for an input of one of the view's metrics. */
double cs_view_get_operand (const CsView *self, CsRow row, CsInput input, CsPlace place);

/* Such an input's values, by context. */
const double *cs_view_get_context_values (const CsView *self, CsInput input);

/* Such an input's value for a set of contexts. */
double cs_view_add_up (const CsView *self, const CsContextSet *contexts, CsInput input);

/* The value as a fraction of the root's; NaN for a metric without shares. */
double cs_view_get_share (const CsView *self, CsRow row, const CsMetric *metric);
double cs_view_to_share (const CsView *self, double value, const CsMetric *metric);

/* Whether some formulas read figures of spread, and so need their rows to be ready too. */
gboolean cs_view_has_figure_inputs (const CsView *self);

/* For cs-view-spread.h. */
typedef struct _CsViewSpreads CsViewSpreads;
CsViewSpreads *cs_view_get_spreads (const CsView *self);

G_END_DECLS
