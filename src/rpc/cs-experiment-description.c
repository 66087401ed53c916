#include "rpc/cs-experiment-description.h"

#include "model/cs-printable.h"

#define METRIC_FORMAT(s) "(u" s s "m" s s "m" s "uuuu@" CS_FORMULA_DESCRIPTION_TYPE "bbbbbbu)"

enum
{
  INFO,
  TREE,
  INPUTS,
  METRICS,
};

#define FLAG(field) G_STRUCT_OFFSET (CsExperimentInfo, field)

static const glong flag_offsets[] = {
  FLAG (is_flat),
  FLAG (is_by_line),
  FLAG (is_single_file),
  FLAG (has_no_total),
  FLAG (lacks_calls),
  FLAG (has_regions),
  FLAG (lacks_modules),
  FLAG (lacks_units),
  FLAG (has_bare_names),
  FLAG (has_thread_ids),
  FLAG (has_trace),
  FLAG (is_trace_exact),
  FLAG (has_all_sums),
  FLAG (precision.may_be_pruned),
  FLAG (precision.has_derived_self),
};

GVariant *
cs_metric_describe (const CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);

  return g_variant_new (METRIC_FORMAT ("s"), info->number, info->name, info->quantity, info->alias,
                        info->description, info->part_of, info->cost, info->statistic,
                        info->visibility, info->unit, cs_formula_describe (info->formula),
                        info->is_additive, info->shows_share, info->is_derived, info->is_signed,
                        info->is_stand_in, info->has_grouping, info->grouping);
}

/* The texts belong to @description, and the formula to the caller. */
static gboolean
parse_metric (GVariant *description,
              const CsExperiment *experiment,
              CsMetricInfo *info,
              GError **error)
{
  g_autoptr (GVariant) formula = NULL;

  *info = (CsMetricInfo){ .total = NAN };
  g_variant_get (description, METRIC_FORMAT ("&s"), &info->number, &info->name, &info->quantity,
                 &info->alias, &info->description, &info->part_of, &info->cost, &info->statistic,
                 &info->visibility, &info->unit, &formula, &info->is_additive, &info->shows_share,
                 &info->is_derived, &info->is_signed, &info->is_stand_in, &info->has_grouping,
                 &info->grouping);
  if (info->cost <= CS_COST_EXCLUSIVE && info->statistic <= CS_STATISTIC_OTHER
      && info->visibility <= CS_VISIBILITY_INTERNAL && info->unit <= CS_UNIT_PERCENT
      && info->grouping <= CS_GROUPING_NODE)
    info->formula =
      cs_formula_new_from_description (formula, cs_experiment_get_n_inputs (experiment));
  return info->formula != NULL || cs_fail_as_malformed (error);
}

CsMetric *
cs_metric_new_from_description (GVariant *description,
                                const CsExperiment *experiment,
                                GError **error)
{
  CsMetricInfo info;
  CsMetric *metric;

  if (!parse_metric (description, experiment, &info, error))
    return NULL;

  metric = cs_metric_new (&info);
  cs_formula_unref (info.formula);
  return metric;
}

GVariant *
cs_metrics_describe (const GPtrArray *metrics)
{
  GVariantBuilder all = G_VARIANT_BUILDER_INIT ((const GVariantType *) "a" CS_METRIC_TYPE);

  for (guint i = 0; i < metrics->len; i++)
    g_variant_builder_add_value (&all, cs_metric_describe (metrics->pdata[i]));
  return g_variant_builder_end (&all);
}

GPtrArray *
cs_metrics_new_from_description (GVariant *description,
                                 const CsExperiment *experiment,
                                 GError **error)
{
  g_autoptr (GPtrArray) metrics = g_ptr_array_new_with_free_func (g_object_unref);

  for (gsize i = 0; i < g_variant_n_children (description); i++)
    {
      g_autoptr (GVariant) one = g_variant_get_child_value (description, i);
      CsMetric *metric = cs_metric_new_from_description (one, experiment, error);

      if (metric == NULL)
        return NULL;
      g_ptr_array_add (metrics, metric);
    }
  return g_steal_pointer (&metrics);
}

static GVariant *
describe_info (const CsExperimentInfo *info)
{
  guint32 flags = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (flag_offsets); i++)
    flags |= G_STRUCT_MEMBER (gboolean, info, flag_offsets[i]) ? 1U << i : 0;
  return g_variant_new ("(@sssuuudd)", cs_pack_text (info->format), info->title, info->description,
                        info->n_contexts, info->n_threads, flags, info->precision.tolerance,
                        info->precision.lost_per_thread);
}

GVariant *
cs_experiment_describe (const CsExperiment *experiment)
{
  GVariantBuilder inputs = G_VARIANT_BUILDER_INIT ((const GVariantType *) "a(bbbd)");

  for (CsInput input = 0; input < cs_experiment_get_n_inputs (experiment); input++)
    {
      const CsInputInfo *info = cs_experiment_get_input (experiment, input);
      g_autoptr (CsFormula) formula = cs_formula_new_input (input);

      g_variant_builder_add (&inputs, "(bbbd)", info->cost == CS_COST_EXCLUSIVE, info->is_additive,
                             cs_totals_peek (cs_experiment_get_totals (experiment), input)
                               == CS_TOTAL_DEFERRED,
                             cs_experiment_evaluate_total (experiment, formula));
    }

  return g_variant_new ("(****)", describe_info (cs_experiment_get_info (experiment)),
                        cs_tree_describe_whole (cs_experiment_get_tree (experiment)),
                        g_variant_builder_end (&inputs),
                        cs_metrics_describe (cs_experiment_get_metrics (experiment)));
}

CsTree *
cs_experiment_description_build_tree (GVariant *description, GError **error)
{
  g_autoptr (GVariant) tree = g_variant_get_child_value (description, TREE);

  return cs_tree_new_from_description (tree, error);
}

/* A total that was deferred stays so, since that decides which columns come first. */
static void
add_inputs (CsExperiment *experiment, GVariant *description)
{
  g_autoptr (GVariant) inputs = g_variant_get_child_value (description, INPUTS);

  for (CsInput input = 0; input < g_variant_n_children (inputs); input++)
    {
      gboolean is_exclusive, is_additive, is_deferred;
      double total;

      g_variant_get_child (inputs, input, "(bbbd)", &is_exclusive, &is_additive, &is_deferred,
                           &total);
      total = isfinite (total) ? total : NAN;
      cs_experiment_add_input (
        experiment,
        &(CsInputInfo){ is_exclusive ? CS_COST_EXCLUSIVE : CS_COST_INCLUSIVE, is_additive },
        is_deferred ? CS_TOTAL_DEFERRED : total);
      cs_totals_set (cs_experiment_get_totals (experiment), input, total);
    }
}

static gboolean
add_metrics (CsExperiment *experiment, GVariant *description, GError **error)
{
  g_autoptr (GVariant) described = g_variant_get_child_value (description, METRICS);
  g_autoptr (GPtrArray) metrics = cs_metrics_new_from_description (described, experiment, error);

  for (guint i = 0; metrics != NULL && i < metrics->len; i++)
    cs_experiment_add_metric (experiment, cs_metric_get_info (metrics->pdata[i]));
  return metrics != NULL;
}

CsExperiment *
cs_experiment_new_from_description (GVariant *description,
                                    CsTree *tree,
                                    const char *location,
                                    gboolean is_archive,
                                    CsSummarySource *summary,
                                    GError **error)
{
  g_autoptr (GVariant) facts = g_variant_get_child_value (description, INFO);
  CsExperimentInfo info = { .path = location, .archive = is_archive ? location : NULL };
  g_autoptr (CsExperiment) experiment = NULL;
  g_autofree char *format = NULL;
  guint32 flags;

  g_variant_get (facts, "(&s&s&suuudd)", &info.format, &info.title, &info.description,
                 &info.n_contexts, &info.n_threads, &flags, &info.precision.tolerance,
                 &info.precision.lost_per_thread);
  format = cs_text_dup_printable (info.format);
  info.format = format;
  for (gsize i = 0; i < G_N_ELEMENTS (flag_offsets); i++)
    G_STRUCT_MEMBER (gboolean, &info, flag_offsets[i]) = (flags >> i & 1) != 0;

  experiment = cs_experiment_new (&info, tree, summary);
  add_inputs (experiment, description);
  return add_metrics (experiment, description, error) ? g_steal_pointer (&experiment) : NULL;
}
