#include "report/cs-titles.h"

#include <glib/gi18n.h>

#include "report/cs-text.h"

static const struct
{
  const char *stored;
  const char *title;
} known_quantities[] = {
  { "CPUTIME", N_ ("CPU time") },
  { "CPU Time", N_ ("CPU time") },
  { "real_time_nsec", N_ ("Real time") },
  { "region_count", N_ ("Calls") },
  { "cpu-clock", N_ ("CPU time") },
  { "TIME", N_ ("Time") },
  { "samples", N_ ("Samples") },
  { "time per visit", N_ ("Time per visit") },
  { "REALTIME", N_ ("Real time") },
  { "WALLCLOCK", N_ ("Wall time") },
  { "GPUOP", N_ ("GPU time") },
  { "GKER", N_ ("Kernel time") },
  { "GKER:COUNT", N_ ("Kernel launches") },
  { "GKER:OCC_THR", N_ ("Theoretical occupancy") },
  { "GKER:FGP_ACT", N_ ("Active warps") },
  { "GKER:FGP_MAX", N_ ("Possible warps") },
  { "GKER:BLKS", N_ ("Blocks") },
  { "GKER:BLK_THR", N_ ("Threads per block") },
  { "GKER:THR_REG", N_ ("Registers per thread") },
  { "GKER:STMEM", N_ ("Static memory") },
  { "GKER:DYMEM", N_ ("Dynamic memory") },
  { "GKER:LMEM", N_ ("Local memory") },
  { "GKER:BLK_SM", N_ ("Shared memory per block") },
  { "GSAMP:TOT", N_ ("GPU samples") },
  { "GSAMP:EXP", N_ ("Expected GPU samples") },
  { "GSAMP:PER (cyc)", N_ ("GPU sampling period in cycles") },
  { "GSAMP:UTIL", N_ ("GPU utilization") },
  { "GXCOPY", N_ ("GPU copy time") },
  { "GICOPY", N_ ("GPU implicit copy time") },
  { "GMEM", N_ ("GPU allocation time") },
  { "GMSET", N_ ("GPU memory set time") },
  { "GSYNC", N_ ("GPU sync time") },
  { "GINS", N_ ("GPU instructions") },
  { "GINS:STL_ANY", N_ ("GPU stalls") },
  { "GINS:STL_IFET", N_ ("Instruction fetch stalls") },
  { "GINS:STL_IDEP", N_ ("Dependency stalls") },
  { "GINS:STL_GMEM", N_ ("Global memory stalls") },
  { "GINS:STL_TMEM", N_ ("Texture memory stalls") },
  { "GINS:STL_SYNC", N_ ("Synchronization stalls") },
  { "GINS:STL_CMEM", N_ ("Constant memory stalls") },
  { "GINS:STL_PIPE", N_ ("Busy pipeline stalls") },
  { "GINS:STL_MTHR", N_ ("Memory throttle stalls") },
  { "GINS:STL_NSEL", N_ ("Not-selected stalls") },
  { "GINS:STL_OTHR", N_ ("Other stalls") },
  { "GINS:STL_SLP", N_ ("Sleep stalls") },
  { "cycles", N_ ("Cycles") },
  { "PAPI_TOT_CYC", N_ ("Cycles") },
  { "instructions", N_ ("Instructions") },
  { "PAPI_TOT_INS", N_ ("Instructions") },
  { "PAGE-FAULTS", N_ ("Page faults") },
};

static const char *const statistic_words[] = {
  [CS_STATISTIC_MEAN] = N_ ("mean"),       [CS_STATISTIC_STDDEV] = N_ ("std. dev."),
  [CS_STATISTIC_CFVAR] = N_ ("variation"), [CS_STATISTIC_MIN] = N_ ("min"),
  [CS_STATISTIC_MAX] = N_ ("max"),         [CS_STATISTIC_OTHER] = NULL,
};

char *
cs_metric_dup_quantity_title (const CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);
  g_autoptr (GString) name = g_string_new (NULL);
  g_autofree char *unitless =
    cs_unit_strip_from_name (info->alias != NULL ? info->alias : info->quantity);

  /* A run of one thread names it in every metric. */
  g_string_assign (name, unitless);
  g_string_replace (name, ".[0,0]", "", 1);
  g_string_replace (name, "Hardware Event Count:", "", 1);

  for (gsize i = 0; i < G_N_ELEMENTS (known_quantities) && !info->is_derived; i++)
    if (g_ascii_strcasecmp (name->str, known_quantities[i].stored) == 0)
      g_string_assign (name, _ (known_quantities[i].title));
  return cs_text_dup_printable (name->str);
}

const char *
cs_figure_get_title (CsFigure figure, CsUnit unit)
{
  static const char *const titles[CS_N_FIGURES] = {
    [CS_FIGURE_MIN] = N_ ("Min"),
    [CS_FIGURE_MEAN] = N_ ("Mean"),
    [CS_FIGURE_MAX] = N_ ("Max"),
    [CS_FIGURE_STDDEV] = N_ ("Std. dev."),
    [CS_FIGURE_IMBALANCE] = N_ ("Imbalance"),
    [CS_FIGURE_LOST] = N_ ("Lost"),
    [CS_FIGURE_WORST] = N_ ("Worst"),
    [CS_FIGURE_ACTIVE] = N_ ("Active"),
  };

  return figure == CS_FIGURE_LOST && cs_unit_get_seconds (unit) > 0 ? _ ("Lost time")
                                                                    : _ (titles[figure]);
}

char *
cs_metric_dup_title_without_cost (const CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);
  const char *statistic = statistic_words[info->statistic];
  g_autofree char *quantity = cs_metric_dup_quantity_title (metric);

  return statistic != NULL ? g_strdup_printf ("%s (%s)", quantity, _ (statistic))
                           : g_steal_pointer (&quantity);
}

/* A figure has the quantity, statistic and cost of the column that it describes. */
static char *
dup_title_without_figure (const CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);
  const char *statistic = statistic_words[info->statistic];
  g_autofree char *quantity = cs_metric_dup_quantity_title (metric);

  /* A stand-in is titled as what it holds. */
  if (info->cost == (info->is_stand_in ? CS_COST_EXCLUSIVE : CS_COST_INCLUSIVE))
    return cs_metric_dup_title_without_cost (metric);
  if (statistic != NULL)
    /* Translators: a metric without the cost of its callees, then a statistic such as "mean". */
    return g_strdup_printf (_ ("%s (self, %s)"), quantity, _ (statistic));
  /* Translators: a metric without the cost of its callees. */
  return g_strdup_printf (_ ("%s (self)"), quantity);
}

char *
cs_metric_dup_title (const CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);
  g_autofree char *title = dup_title_without_figure (metric);

  if (info->figure == CS_FIGURE_NONE)
    return g_steal_pointer (&title);
  /* Translators: a metric, then a figure such as "Imbalance". */
  return g_strdup_printf (_ ("%s: %s"), title, cs_figure_get_title (info->figure, info->unit));
}

char *
cs_metric_dup_column_title (const CsMetric *metric, const CsMetric *previous)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);
  const CsMetricInfo *before = previous != NULL ? cs_metric_get_info (previous) : NULL;

  if (info->figure != CS_FIGURE_NONE && before != NULL
      && (previous == info->spread_of || before->spread_of == info->spread_of))
    return info->cost == CS_COST_EXCLUSIVE
             ? g_strdup_printf (_ ("%s (self)"), cs_figure_get_title (info->figure, info->unit))
             : g_strdup (cs_figure_get_title (info->figure, info->unit));
  if (info->figure == CS_FIGURE_NONE && before != NULL && before->figure == CS_FIGURE_NONE
      && before->cost == CS_COST_INCLUSIVE && info->cost == CS_COST_EXCLUSIVE
      && before->statistic == info->statistic && g_str_equal (before->quantity, info->quantity))
    return g_strdup (_ ("Self"));
  return cs_metric_dup_title (metric);
}

char *
cs_metric_dup_subtitle (const CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);
  const char *statistic = statistic_words[info->statistic];
  const gboolean is_self =
    info->cost == (info->is_stand_in ? CS_COST_INCLUSIVE : CS_COST_EXCLUSIVE);
  const char *cost = is_self ? _ ("Self") : info->is_derived ? _ ("Value") : _ ("Total");

  if (info->figure != CS_FIGURE_NONE)
    return cs_metric_dup_column_title (metric, info->spread_of);
  return statistic != NULL ? g_strdup_printf ("%s (%s)", cost, _ (statistic)) : g_strdup (cost);
}
