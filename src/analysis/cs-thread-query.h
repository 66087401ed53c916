#pragma once

#include "analysis/cs-thread-values.h"
#include "analysis/cs-view.h"

G_BEGIN_DECLS

typedef enum
{
  CS_COVERAGE_WORKING, /* those with any cost in the metric, anywhere in the run */
  CS_COVERAGE_ALL,
  CS_COVERAGE_ACTIVE, /* those that are active in the row */
} CsCoverage;

/* Which threads to list. All zero is the default. */
typedef struct
{
  CsGrouping grouping;
  CsCoverage coverage;
  guint experiment_group; /* 0 for the first that has the metric */
} CsThreadOptions;

/* These read files, so they belong in a worker thread. @metric need not be one of the view's; a
 * statistic such as the mean stands for its sum. Without per-thread values they fail with
 * CS_ERROR_MISSING, and a message that says what to do and names no file. */
CsThreadValues *cs_query_threads_of_row (const CsView *view,
                                         CsRow row,
                                         CsMetric *metric,
                                         const CsThreadOptions *options,
                                         CsProgress *progress,
                                         GError **error);
CsThreadValues *cs_query_threads_of_contexts (const CsView *view,
                                              const CsContextSet *contexts,
                                              CsMetric *metric,
                                              const CsThreadOptions *options,
                                              CsProgress *progress,
                                              GError **error);

G_END_DECLS
