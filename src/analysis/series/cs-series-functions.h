#pragma once

#include "analysis/series/cs-series.h"

G_BEGIN_DECLS

/* A function's self cost at each point of a series. */
typedef struct
{
  CsScope scope;
  double *values; /* the mean of each point's repeats */
  double rating;  /* the loss at the last point, or without scaling the growth up to it */
} CsSeriesFunction;

/* The self costs of each run's functions, kept so that the profiles need not be. */
typedef struct _CsSeriesFunctions CsSeriesFunctions;

CsSeriesFunctions *cs_series_functions_new (void);
void cs_series_functions_free (CsSeriesFunctions *self);

/* Adds a run, completely or not at all. Add runs in the order of the series' array. */
gboolean cs_series_functions_add (CsSeriesFunctions *self,
                                  CsExperiment *experiment,
                                  const CsSeriesRun *run,
                                  CsProgress *progress,
                                  GError **error);

/* An array of CsSeriesFunction, the highest rated first. @self must outlive it. */
GArray *cs_series_functions_join (const CsSeriesFunctions *self, const CsSeries *series);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSeriesFunctions, cs_series_functions_free)

G_END_DECLS
