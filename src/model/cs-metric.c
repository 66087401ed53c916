#include "model/cs-metric.h"

#include <math.h>

struct _CsMetric
{
  GObject parent_instance;

  CsMetricInfo info;
  GPtrArray *texts;
};

G_DEFINE_FINAL_TYPE (CsMetric, cs_metric, G_TYPE_OBJECT)

static const char *const statistic_names[] = {
  [CS_STATISTIC_SUM] = "Sum",     [CS_STATISTIC_MEAN] = "Mean", [CS_STATISTIC_STDDEV] = "StdDev",
  [CS_STATISTIC_CFVAR] = "CfVar", [CS_STATISTIC_MIN] = "Min",   [CS_STATISTIC_MAX] = "Max",
  [CS_STATISTIC_OTHER] = "",
};

static void
cs_metric_finalize (GObject *object)
{
  CsMetric *self = CS_METRIC (object);

  g_clear_pointer (&self->info.formula, cs_formula_unref);
  g_clear_object (&self->info.spread_of);
  g_clear_pointer (&self->info.deferred, cs_totals_unref);
  g_clear_pointer (&self->texts, g_ptr_array_unref);

  G_OBJECT_CLASS (cs_metric_parent_class)->finalize (object);
}

static void
cs_metric_class_init (CsMetricClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_metric_finalize;
}

static void
cs_metric_init (CsMetric *self)
{
  self->texts = g_ptr_array_new_with_free_func (g_free);
}

static const char *
keep_text (CsMetric *self, const char *text)
{
  char *valid = g_utf8_make_valid (text, -1);

  g_ptr_array_add (self->texts, valid);
  return valid;
}

CsMetric *
cs_metric_new (const CsMetricInfo *info)
{
  CsMetric *self = g_object_new (CS_TYPE_METRIC, NULL);

  self->info = *info;
  self->info.name = keep_text (self, info->name);
  self->info.quantity = keep_text (self, info->quantity);
  self->info.alias = info->alias != NULL ? keep_text (self, info->alias) : NULL;
  self->info.description = keep_text (self, info->description != NULL ? info->description : "");
  self->info.part_of = info->part_of != NULL ? keep_text (self, info->part_of) : NULL;
  self->info.formula = cs_formula_ref (info->formula);
  if (info->deferred != NULL)
    cs_totals_ref (info->deferred);
  if (info->spread_of != NULL)
    g_object_ref (info->spread_of);
  return self;
}

const CsMetricInfo *
cs_metric_get_info (const CsMetric *self)
{
  return &self->info;
}

gboolean
cs_metric_has_share (const CsMetric *self)
{
  return self->info.is_additive || self->info.shows_share;
}

double
cs_metric_get_total (const CsMetric *self)
{
  return self->info.deferred != NULL ? cs_totals_evaluate (self->info.deferred, self->info.formula)
                                     : self->info.total;
}

gboolean
cs_metric_has_values (const CsMetric *self)
{
  return self->info.deferred != NULL || (self->info.total != 0 && !isnan (self->info.total));
}

gboolean
cs_metric_is_empty (const CsMetric *self)
{
  if (self->info.is_derived)
    return FALSE;
  return isnan (self->info.total) ? self->info.has_zero_inputs : self->info.total == 0;
}

CsStatistic
cs_statistic_from_name (const char *name)
{
  CsStatistic statistic = CS_STATISTIC_SUM;

  while (statistic < CS_STATISTIC_OTHER && !g_str_equal (name, statistic_names[statistic]))
    statistic++;
  return statistic;
}

const char *
cs_statistic_get_name (CsStatistic statistic)
{
  return statistic_names[statistic];
}

const char *
cs_cost_get_suffix (CsCost cost)
{
  return cost == CS_COST_INCLUSIVE ? " (I)" : " (E)";
}
