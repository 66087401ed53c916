#pragma once

#include "analysis/cs-context-set.h"
#include "analysis/narrowing/cs-filtering.h"
#include "analysis/views/cs-query.h"
#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* The answer to a CsQuery: a tree of rows with the values of some metrics. Every table is made from
 * one. A row's data never changes, and any thread may use the view. */
#define CS_TYPE_VIEW (cs_view_get_type ())
G_DECLARE_FINAL_TYPE (CsView, cs_view, CS, VIEW, GObject)

/* Reads values, so call it in a worker thread. @previous (optional) is a view of the same profile,
 * whose parts are reused where the query has not changed them. Figures of spread are ready for the
 * root and its children. If the profile lacks something, the error is a CS_ERROR_MISSING that names
 * no file. */
CsView *cs_view_new_for_query (CsExperiment *experiment,
                               const CsQuery *query,
                               const CsView *previous,
                               CsProgress *progress,
                               GError **error);

/* Like that, for the experiment of another view. Its time, threads and filters replace the
 * query's. */
CsView *cs_view_new_for_narrowed (CsExperiment *experiment,
                                  const CsQuery *query,
                                  CsProgress *progress,
                                  GError **error);

/* A view with the rows of @view, and an array of CsMetric instead of its own. */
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

/* The profile before the filters, and the filters' effect on it, which is NULL without filters. */
CsExperiment *cs_view_get_unfiltered (const CsView *self);
CsFiltering *cs_view_get_filtering (const CsView *self);

/* Whether a CsRow means the same in both views. It does if one was made from the other with the
 * same kind and filters. Flattening changes the root's children, but no row's number. */
gboolean cs_view_has_same_rows (const CsView *self, const CsView *other);

/* Whether both views have the same time range, threads and filters. */
gboolean cs_view_has_same_narrowing (const CsView *self, const CsView *other);

/* The id that users see, and the row that has it or CS_NO_ROW. */
guint64 cs_view_get_id (const CsView *self, CsRow row);
CsRow cs_view_find_id (const CsView *self, guint64 id);

CsScope cs_view_get_scope (const CsView *self, CsRow row);

/* The parent of @row, or CS_NO_ROW for the root. */
CsRow cs_view_get_parent (const CsView *self, CsRow row);
guint cs_view_get_depth (const CsView *self, CsRow row);
gboolean cs_view_has_children (const CsView *self, CsRow row);

/* An array of CsRow in stored order; see cs-view-order.h for others. */
GArray *cs_view_list_children (const CsView *self, CsRow row);

/* The contexts that @row stands for, in the tree of the view's experiment. They are also the rows
 * of the top-down view with the same filters. <other> has none. */
CsContextSet *cs_view_list_contexts (const CsView *self, CsRow row);

/* The union of the contexts of an array of CsRow. */
CsContextSet *cs_view_join_contexts (const CsView *self, const GArray *rows);

/* The row <other>, or CS_NO_ROW if it has no cost. In views other than top-down, it has the self
 * cost that no first-level row has, such as that of an entry or of pruned calls. */
CsRow cs_view_get_other_row (const CsView *self);

/* The row number of <other>, even if it has no cost in the view's metrics. */
CsRow cs_view_get_other_number (const CsView *self);

/* The contexts whose self cost is not in <other>. */
CsContextSet *cs_view_list_covered_contexts (const CsView *self);

/* The exclusive input from which <other> gets its value for @input, or CS_NO_INPUT if it has
 * none. */
CsInput cs_view_get_other_input (const CsView *self, CsInput input);

/* Frees the rows below @row in a bottom-up view, whose levels can take a hundred times the memory
 * of the tree. They cannot be listed again. Nobody else may be using the view or its rows. */
void cs_view_drop_descendants (CsView *self, CsRow row);

/* The row that shows @context: itself in top-down, its merged row in flat, and otherwise its
 * first-level row. Returns the root if there is none. */
CsRow cs_view_find_context (const CsView *self, CsRow context);

/* The value of @metric, one of the view's, in @row. NaN is undefined, or a figure of spread that is
 * not ready; see cs-view-spread.h. */
double cs_view_get_value (const CsView *self, CsRow row, const CsMetric *metric);

/* The value that a formula reads in @row. @input belongs to one of the view's metrics. */
double cs_view_get_operand (const CsView *self, CsRow row, CsInput input, CsPlace place);

/* The values of such an input, indexed by context. */
const double *cs_view_get_context_values (const CsView *self, CsInput input);

/* The value of such an input for a set of contexts. */
double cs_view_add_up (const CsView *self, const CsContextSet *contexts, CsInput input);

/* The value as a fraction of the root's; NaN for a metric without shares. */
double cs_view_get_share (const CsView *self, CsRow row, const CsMetric *metric);
double cs_view_to_share (const CsView *self, double value, const CsMetric *metric);

/* Whether some formulas read figures of spread, so that their rows must be ready too. */
gboolean cs_view_has_figure_inputs (const CsView *self);

/* For cs-view-spread.h. */
typedef struct _CsViewSpreads CsViewSpreads;
CsViewSpreads *cs_view_get_spreads (const CsView *self);

G_END_DECLS
