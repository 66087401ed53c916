#include "analysis/cs-default-metrics.h"
#include "analysis/findings/cs-rules.h"
#include "model/cs-metric-names.h"

GPtrArray *
cs_list_gpu_times (const CsExperiment *experiment)
{
  static const char *const names[] = { "GKER (I)", "GXCOPY (I)", "GICOPY (I)" };
  GPtrArray *times = g_ptr_array_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      CsMetric *metric = cs_metrics_find (cs_experiment_get_metrics (experiment), names[i], NULL);

      if (metric != NULL && cs_metric_has_values (metric))
        g_ptr_array_add (times, metric);
    }
  return times;
}

void
cs_find_gpu_times (CsFindings *findings)
{
  const CsExperiment *experiment = cs_view_get_experiment (findings->view);
  g_autoptr (GPtrArray) times = cs_list_gpu_times (experiment);
  CsSection *section = &findings->sections[CS_TOPIC_GPU];
  double total = 0;

  for (guint i = 0; i < times->len; i++)
    total += cs_view_get_value (findings->view, CS_ROOT_ROW, g_ptr_array_index (times, i));

  for (guint i = 0; i < times->len && total > 0; i++)
    {
      CsMetric *metric = g_ptr_array_index (times, i);
      const double value = cs_view_get_value (findings->view, CS_ROOT_ROW, metric);
      const CsFinding finding = {
        .kind = metric == cs_find_kernel_metric (experiment) ? CS_FINDING_GPU_KERNELS
                                                             : CS_FINDING_GPU_COPIES,
        .metric = metric,
        .value = value,
        .share = value / total,
        .context = CS_ROOT_ROW,
        .scope = cs_view_get_scope (findings->view, CS_ROOT_ROW),
      };

      section->metric = g_ptr_array_index (times, 0);
      g_array_append_vals (section->findings, &finding, 1);
    }
  g_array_sort (section->findings, cs_finding_compare);
}
