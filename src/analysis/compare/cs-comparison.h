#pragma once

#include "analysis/compare/cs-pairing.h"
#include "analysis/cs-view.h"

G_BEGIN_DECLS

/* The columns of a comparison. Each has both costs. */
typedef enum
{
  CS_COMPARED_REF,
  CS_COMPARED_DEV,     /* in the unit of the reference */
  CS_COMPARED_DIFF,    /* dev - ref */
  CS_COMPARED_PERCENT, /* of ref */
  CS_COMPARED_LOSS,    /* the scaling loss, in percent of dev's total; only with scaling */
  CS_COMPARED_CHANGE,  /* the absolute diff, for sorting; not offered to users */
  CS_COMPARED_WEIGHT,  /* the larger of the two shares of a total, for folding; not offered */
  CS_N_COMPARED,
} CsCompared;

typedef enum
{
  CS_PRESENCE_BOTH,
  CS_PRESENCE_NEW,      /* only in dev */
  CS_PRESENCE_VANISHED, /* only in ref */
} CsPresence;

/* If figures of spread are compared, their inputs follow those of the sums. */
#define CS_FIRST_FIGURE_INPUT (2 * CS_N_SIDES)

/* Two runs as one experiment, on which every view works. It is immutable. */
#define CS_TYPE_COMPARISON (cs_comparison_get_type ())
G_DECLARE_FINAL_TYPE (CsComparison, cs_comparison, CS, COMPARISON, GObject)

/* The metrics of @pairing must be chosen. With @is_root_only, the experiment has the totals and
 * columns but no other rows, which is enough for a table of hotspots. Call it in a worker
 * thread. */
CsComparison *cs_comparison_new (const CsPairing *pairing,
                                 gboolean is_root_only,
                                 CsProgress *progress,
                                 GError **error);

/* The labels in the result are never NULL. */
const CsPairing *cs_comparison_get_pairing (const CsComparison *self);

/* The merged experiment. Its thread sources, where the runs have them, are groups 1 and 2. Its
 * columns are named "ref", "diff" and so on, with "(I)" or "(E)" for the cost that is not the
 * pairing's. */
CsExperiment *cs_comparison_get_experiment (const CsComparison *self);

/* The metric for @column. The loss is NULL without scaling. */
CsMetric *cs_comparison_get_metric (const CsComparison *self, CsCompared column, CsCost cost);

/* The column to show, which may compare a figure of spread. The metrics above always compare
 * sums. */
CsMetric *cs_comparison_get_column (const CsComparison *self, CsCompared column, CsCost cost);

/* How one run's total is spread over its ranks or threads. The count is 0 if that is unknown. */
const CsSpread *
cs_comparison_get_spread (const CsComparison *self, CsSide side, CsGrouping *grouping);

/* What perfect balance would save in one run, as its overview says. Unlike the total's lost time,
 * it does not count waiting as work. Known only if lost time is compared. */
double cs_comparison_get_lost_work (const CsComparison *self, CsSide side);

/* The array of CsMetric to show: ref, dev, diff, percent and any loss. */
GPtrArray *cs_comparison_list_columns (const CsComparison *self, CsCost cost);

/* The metric to sort by and to follow in a hot path: the loss if there is one, or else the
 * change. */
CsMetric *cs_comparison_get_leading_metric (const CsComparison *self, CsCost cost);

/* The inclusive value at the root. */
double cs_comparison_get_total (const CsComparison *self, CsCompared column);

/* These take a row of any view of the comparison's experiment. */

CsPresence cs_comparison_get_presence (const CsComparison *self, const CsView *view, CsRow row);

/* The row's first context in the tree of @side, which has that run's own file and line; CS_NO_ROW
 * if the run has none. */
CsRow cs_comparison_find_side_context (const CsComparison *self,
                                       const CsView *view,
                                       CsRow row,
                                       CsSide side);

/* The reverse: the merged context for @context of @tree; CS_NO_ROW if @tree is neither run's. */
CsRow cs_comparison_find_context (const CsComparison *self, const CsTree *tree, CsRow context);

/* The row of @view that corresponds to @row of @swapped_view. That is the same kind of view of
 * @swapped, which compares the same runs with their sides swapped. */
CsRow cs_comparison_find_swapped_row (const CsComparison *self,
                                      const CsView *view,
                                      const CsComparison *swapped,
                                      const CsView *swapped_view,
                                      CsRow row);

G_END_DECLS
