#pragma once

#include "analysis/compare/cs-pairing.h"

G_BEGIN_DECLS

/* The figures of a run, or the means of those of its repeats. What is unknown is NaN. */
typedef struct
{
  double ranks;
  double threads;
  double total;
  double mean; /* these two are over ranks, or threads if there is one rank */
  double max;
  double load_balance; /* these two are in percent */
  double communication;

  /* Over threads, which unlike ranks are alike in any run. */
  double time; /* of the slowest */
  double workers;
} CsRunFigures;

/* What a series needs to know of one run, so that its profile need not stay open. */
typedef struct
{
  const char *name; /* not owned */
  double x;         /* NaN leaves it to the series */
  CsRunFigures figures;
  CsMetric *metric; /* an inclusive sum of that run's */
  double factor;    /* turns its values into the unit of the series, as in the figures */
} CsSeriesRun;

/* Fills in all but the name and x. The run is measured by the counterpart of @metric, which is one
 * of @first, the first profile of the series. That may be @experiment itself. */
gboolean cs_series_run_measure (CsSeriesRun *self,
                                CsExperiment *experiment,
                                CsExperiment *first,
                                CsMetric *metric,
                                CsProgress *progress,
                                GError **error);

G_END_DECLS
