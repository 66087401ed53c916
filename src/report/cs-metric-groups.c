#include "report/cs-metric-groups.h"

#include <glib/gi18n.h>

/* No profile groups its metrics, so this goes by HPCToolkit's names and by units. */
static const struct
{
  const char *prefix;
  CsMetricGroup group;
} gpu_prefixes[] = {
  { "GINS", CS_GROUP_GPU_INSTRUCTIONS }, { "GSAMP:", CS_GROUP_GPU_SAMPLING },
  { "GKER:", CS_GROUP_GPU_KERNELS },     { "GMEM:", CS_GROUP_GPU_MEMORY },
  { "GMSET:", CS_GROUP_GPU_MEMORY },     { "GXCOPY:", CS_GROUP_GPU_MEMORY },
  { "GICOPY:", CS_GROUP_GPU_MEMORY },    { "GPUOP", CS_GROUP_GPU_TIME },
  { "GKER", CS_GROUP_GPU_TIME },         { "GMEM", CS_GROUP_GPU_TIME },
  { "GMSET", CS_GROUP_GPU_TIME },        { "GXCOPY", CS_GROUP_GPU_TIME },
  { "GICOPY", CS_GROUP_GPU_TIME },       { "GSYNC", CS_GROUP_GPU_TIME },
};

CsMetricGroup
cs_metric_get_group (const CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);

  if (info->is_derived)
    return CS_GROUP_FORMULAS;
  for (gsize i = 0; i < G_N_ELEMENTS (gpu_prefixes); i++)
    if (g_str_has_prefix (info->quantity, gpu_prefixes[i].prefix))
      return gpu_prefixes[i].group;
  if (cs_unit_get_seconds (info->unit) > 0)
    return CS_GROUP_TIME;
  return info->unit == CS_UNIT_PERCENT
             || (info->statistic == CS_STATISTIC_OTHER && !info->is_signed)
           ? CS_GROUP_RATIOS
           : CS_GROUP_COUNTS;
}

const char *
cs_metric_group_get_title (CsMetricGroup group)
{
  static const char *const titles[CS_N_METRIC_GROUPS] = {
    [CS_GROUP_FORMULAS] = N_ ("Formulas"),
    [CS_GROUP_TIME] = N_ ("Time"),
    [CS_GROUP_RATIOS] = N_ ("Ratios"),
    [CS_GROUP_COUNTS] = N_ ("Counts"),
    [CS_GROUP_GPU_INSTRUCTIONS] = N_ ("GPU Instructions"),
    [CS_GROUP_GPU_TIME] = N_ ("GPU Operations"),
    [CS_GROUP_GPU_KERNELS] = N_ ("GPU Kernels"),
    [CS_GROUP_GPU_MEMORY] = N_ ("GPU Memory"),
    [CS_GROUP_GPU_SAMPLING] = N_ ("GPU Sampling"),
  };

  return _ (titles[group]);
}
