#pragma once

#include "analysis/cs-view.h"

G_BEGIN_DECLS

#define CS_MAX_LINE_PARTS 10

/* One context's part of a source line's cost: the line's own row, or a call made from it. */
typedef struct
{
  CsRow context;
  double cost;
} CsLinePart;

typedef struct
{
  guint32 line;
  double cost;
  double self; /* the part that is not in calls; NaN if the metric has no exclusive cost */
  guint n_parts;
  CsLinePart parts[CS_MAX_LINE_PARTS]; /* the costliest, in descending order */
} CsLineCost;

typedef struct
{
  guint32 first;
  guint32 last;
} CsLineSpan;

/* How much of a row's inclusive cost was spent on each line of one file, or in the calls made from
 * it. A line that is on a call stack twice counts once. */
typedef struct
{
  CsTree *tree;     /* the tree that the parts refer to */
  CsMetric *metric; /* an inclusive sum */
  double total;     /* the root's cost */
  double row_cost;
  double greatest;    /* the cost of the costliest line */
  GArray *lines;      /* of CsLineCost, ascending; only those with a cost */
  GArray *ranking;    /* of guint32, costliest first: the lines in the row's own code */
  GPtrArray *columns; /* kept in memory for the next row */
} CsLineCosts;

/* @row is a row of any view, or CS_ROOT_ROW for the whole run. @file is spelled as in a CsScope.
 * The costs are in the inclusive sum of @metric, or else in the profile's default metric. If that
 * cannot be added up either, this fails with CS_ERROR_MISSING. It reads values, so call it in a
 * worker thread. */
CsLineCosts *cs_line_costs_new (const CsView *view,
                                CsRow row,
                                const char *file,
                                CsMetric *metric,
                                CsProgress *progress,
                                GError **error);
void cs_line_costs_free (CsLineCosts *self);

/* The costs of @line, which are 0 if it has none. */
CsLineCost cs_line_costs_get (const CsLineCosts *self, guint32 line);

/* An array of CsLineSpan: the loops around @line from the inside out, and then its function, each
 * as far as the profile knows its lines. It is empty for a line without cost. */
GArray *cs_line_costs_list_spans (const CsLineCosts *self, guint32 line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsLineCosts, cs_line_costs_free)

G_END_DECLS
