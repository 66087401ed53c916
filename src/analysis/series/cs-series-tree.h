#pragma once

#include "analysis/series/cs-series.h"

G_BEGIN_DECLS

/* The runs of a series as one profile, whose tree has the rows of all runs. It is immutable. */
typedef struct
{
  CsExperiment *experiment;

  /* By CsCost. The arrays are of CsMetric. */
  GPtrArray *runs[2];   /* each run's cost, as an operand */
  GPtrArray *points[2]; /* the mean of each point's runs */
  CsMetric *loss[2];    /* at the last point; without scaling, the growth up to it */
  CsMetric *leading[2]; /* to sort by: the loss, or without scaling the size of the change */
  CsMetric *weight[2];  /* the larger share at the first point and the last */
} CsSeriesTree;

/* @experiments has an entry for each run of the series, and @titles one for each point. */
CsSeriesTree *cs_series_tree_new (const CsSeries *series,
                                  const GPtrArray *experiments,
                                  const char *const *titles,
                                  CsProgress *progress,
                                  GError **error);
void cs_series_tree_free (CsSeriesTree *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSeriesTree, cs_series_tree_free)

G_END_DECLS
