#pragma once

#include <gio/gio.h>

#include "analysis/compare/cs-comparison.h"
#include "app/state/cs-view-source.h"

G_BEGIN_DECLS

/* One side of a comparison. */
typedef struct
{
  GFile *file;
  CsExperiment *experiment;     /* NULL until it has been read */
  CsMetric *metric;             /* of the experiment; NULL to find one */
  guint units;                  /* ranks or threads; 0 where unknown */
  CsThreadSelection *selection; /* among the experiment's threads; NULL for all */
  gboolean is_rest;             /* the selection is all threads that the other side lacks */
} CsRun;

/* What to compare, and how. */
typedef struct
{
  CsRun sides[CS_N_SIDES];
  CsScaling scaling;
  CsFigure figure;
  gboolean takes_means;
} CsComparedRuns;

/* A comparison of two runs, as a source of views. Loading fills in what the runs leave unset. */
#define CS_TYPE_COMPARISON_SOURCE (cs_comparison_source_get_type ())
G_DECLARE_FINAL_TYPE (CsComparisonSource, cs_comparison_source, CS, COMPARISON_SOURCE, CsViewSource)

CsViewSource *cs_comparison_source_new (const CsComparedRuns *runs);

/* Compares two parts of the profile @file, as shown by the views @ref and @dev. */
CsViewSource *cs_comparison_source_new_of_times (GFile *file, const CsView *ref, const CsView *dev);

/* Compares the chosen threads with the mean of the others; NULL if there are no others. */
CsViewSource *
cs_comparison_source_new_of_others (GFile *file, const CsView *view, CsMetric *metric);

const CsComparedRuns *cs_comparison_source_get_runs (const CsComparisonSource *self);

/* The comparison in @source, or NULL unless it is a comparison with an opening. */
CsComparison *cs_view_source_get_comparison (CsViewSource *source);

/* The name of a side's profile, with its folder if both sides have the same name. */
char *cs_compared_runs_dup_name (const CsComparedRuns *self, CsSide side);

/* The array of CsMetric that a run can be compared by, one for each quantity. */
GPtrArray *cs_run_list_metrics (const CsRun *self);

G_END_DECLS
