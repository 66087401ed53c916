#include "analysis/cs-default-metrics.h"
#include "analysis/findings/cs-rules.h"
#include "model/cs-metric-names.h"

#define KERNEL_PLACEHOLDER "<gpu kernel>"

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

/* The nearest frame of the program's own code, or failing that the caller. */
static CsRow
find_launcher (const CsSurvey *survey, CsRow placeholder)
{
  for (CsRow row = placeholder; row != CS_ROOT_ROW; row = survey->tree->parent[row])
    if (cs_survey_is_own_frame (survey, row))
      return row;
  return cs_tree_find_caller (survey->tree, placeholder);
}

static void
charge_launch (const CsSurvey *survey, CsRow placeholder, CsSubtotal *kernels, gboolean *is_named)
{
  const CsTree *tree = survey->tree;
  const CsRow launcher = find_launcher (survey, placeholder);
  double unnamed = survey->costs[placeholder];

  for (CsRow row = placeholder + 1; row < tree->end[placeholder];)
    if (tree->kind[row] == CS_KIND_FUNCTION && *cs_survey_get_name (survey, row) != '<')
      {
        cs_subtotal_add (&kernels[tree->procedure[row]], row, survey->costs[row]);
        is_named[tree->procedure[row]] = TRUE;
        unnamed = cs_value_add (unnamed, -survey->costs[row]);
        row = tree->end[row];
      }
    else
      row++;
  cs_subtotal_add (&kernels[tree->procedure[launcher]], launcher, unnamed);
}

void
cs_find_kernels (const CsSurvey *survey, CsFindings *findings)
{
  const CsTree *tree = survey->tree;
  const CsTree *whole =
    cs_experiment_get_tree (cs_experiment_get_original (cs_view_get_experiment (survey->view)));
  const guint n_procedures = cs_symbols_get_n_procedures (tree->symbols);
  g_autofree CsSubtotal *kernels = g_new0 (CsSubtotal, n_procedures);
  g_autofree gboolean *is_named = g_new0 (gboolean, n_procedures);
  CsSection *section = &findings->sections[CS_TOPIC_KERNELS];

  for (CsRow row = 1; row < tree->n_rows;)
    if (survey->costs[row] > 0
        && g_str_equal (cs_survey_get_name (survey, row), KERNEL_PLACEHOLDER))
      {
        charge_launch (survey, row, kernels, is_named);
        row = tree->end[row];
      }
    else
      row++;

  section->metric = survey->metric;
  cs_survey_rank (survey, CS_FINDING_KERNEL, kernels, n_procedures, section->findings);
  for (guint i = 0; i < section->findings->len; i++)
    {
      CsFinding *finding = &g_array_index (section->findings, CsFinding, i);

      if (!is_named[whole->procedure[finding->context]])
        finding->kind = CS_FINDING_LAUNCHER;
    }
}
