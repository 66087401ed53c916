#pragma once

#include "analysis/cs-view.h"

G_BEGIN_DECLS

typedef struct
{
  guint32 line;
  double cost;
  double self; /* the part that is not in calls; NaN if the metric has no exclusive cost */
} CsLineCost;

/* How much of a row's inclusive cost was spent on each line of one file, or in the calls made from
 * it. A line that is on a call stack twice counts once. */
typedef struct
{
  CsMetric *metric; /* an inclusive sum */
  double total;     /* the root's cost */
  double row_cost;
  double greatest;    /* that of the costliest line */
  GArray *lines;      /* of CsLineCost, ascending; only those with a cost */
  GPtrArray *columns; /* kept in memory for the next row */
} CsLineCosts;

/* @row is of any view, and CS_ROOT_ROW for the whole run. @file is as a CsScope gives it. @metric
 * stands for its inclusive sum, or else for the profile's default metric; if that cannot be added
 * up either, it fails with CS_ERROR_MISSING. It reads values, so it belongs in a worker thread. */
CsLineCosts *cs_line_costs_new (const CsView *view,
                                CsRow row,
                                const char *file,
                                CsMetric *metric,
                                CsProgress *progress,
                                GError **error);
void cs_line_costs_free (CsLineCosts *self);

/* Its costs are 0 if it has none. */
CsLineCost cs_line_costs_get (const CsLineCosts *self, guint32 line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsLineCosts, cs_line_costs_free)

G_END_DECLS
