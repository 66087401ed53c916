#pragma once

#include "model/cs-metric.h"

G_BEGIN_DECLS

/* The groups of metrics, in the order in which they are listed. */
typedef enum
{
  CS_GROUP_FORMULAS,
  CS_GROUP_TIME,
  CS_GROUP_RATIOS,
  CS_GROUP_COUNTS,
  CS_GROUP_GPU_INSTRUCTIONS,
  CS_GROUP_GPU_TIME,
  CS_GROUP_GPU_KERNELS,
  CS_GROUP_GPU_MEMORY,
  CS_GROUP_GPU_SAMPLING,
  CS_N_METRIC_GROUPS,
} CsMetricGroup;

CsMetricGroup cs_metric_get_group (const CsMetric *metric);
const char *cs_metric_group_get_title (CsMetricGroup group);

G_END_DECLS
