#pragma once

#include "analysis/compare/cs-pairing.h"

G_BEGIN_DECLS

/* The figures of a run, or their means over its repeats. Unknown figures are NaN. */
typedef struct
{
  double ranks;
  double threads;
  double total;
  double mean; /* these two are over ranks, or threads if there is one rank */
  double max;
  double load_balance; /* these two are in percent */
  double communication;

  /* These are over threads, which unlike ranks are comparable between any runs. */
  double time; /* of the slowest thread */
  double workers;
} CsRunFigures;

/* What a series needs to know about one run, so that its profile need not stay open. */
typedef struct
{
  const char *name; /* not owned */
  double x;         /* NaN lets the series choose */
  CsRunFigures figures;
  CsMetric *metric; /* one of this run's inclusive sums */
  double factor;    /* converts its values to the series' unit, which the figures are in */
} CsSeriesRun;

/* Fills in everything but the name and x. The run is measured by its counterpart of @metric, which
 * belongs to @first, the first profile of the series. @first may be @experiment itself. */
gboolean cs_series_run_measure (CsSeriesRun *self,
                                CsExperiment *experiment,
                                CsExperiment *first,
                                CsMetric *metric,
                                CsProgress *progress,
                                GError **error);

G_END_DECLS
