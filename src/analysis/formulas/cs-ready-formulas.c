#include "analysis/formulas/cs-ready-formulas.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/formulas/cs-short-name.h"
#include "model/cs-metric-names.h"

/* The names of one event, best first. Case and a prefix such as "perf::" make no difference. */
#define CYCLES "PAPI_TOT_CYC cycles cpu-cycles PERF_COUNT_HW_CPU_CYCLES"
#define INSTRUCTIONS "PAPI_TOT_INS instructions PERF_COUNT_HW_INSTRUCTIONS"
#define CACHE_MISSES "cache-misses PERF_COUNT_HW_CACHE_MISSES"
#define CACHE_REFERENCES "cache-references PERF_COUNT_HW_CACHE_REFERENCES"
#define BRANCHES "PAPI_BR_INS branches branch-instructions PERF_COUNT_HW_BRANCH_INSTRUCTIONS"
#define BRANCH_MISSES "PAPI_BR_MSP branch-misses PERF_COUNT_HW_BRANCH_MISSES"
#define TIME "CPUTIME REALTIME WALLCLOCK task-clock cpu-clock"

/* In a pattern, A and B are the two events, S is the second in seconds, and P is the peak. */
#define RATIO "A / B", CS_DISPLAY_NUMBER
#define RATE "100 * A / B", CS_DISPLAY_PERCENT
#define PER_THOUSAND "1000 * A / B", CS_DISPLAY_NUMBER
#define WASTE "P * B - A", CS_DISPLAY_SHARE
#define EFFICIENCY "100 * A / (P * B)", CS_DISPLAY_PERCENT

typedef struct
{
  const char *name;
  const char *first;
  const char *second;
  const char *pattern;
  CsDisplay display;
} Recipe;

static const Recipe ratios[] = {
  { N_ ("IPC"), INSTRUCTIONS, CYCLES, RATIO },
  { N_ ("CPI"), CYCLES, INSTRUCTIONS, RATIO },
  { N_ ("Cache miss rate"), CACHE_MISSES, CACHE_REFERENCES, RATE },
  { N_ ("L1 data miss rate"), "PAPI_L1_DCM", "PAPI_L1_DCA", RATE },
  { N_ ("L1 load miss rate"), "L1-dcache-load-misses", "L1-dcache-loads", RATE },
  { N_ ("L1 instruction miss rate"), "PAPI_L1_ICM", "PAPI_L1_ICA", RATE },
  { N_ ("L2 miss rate"), "PAPI_L2_TCM", "PAPI_L2_TCA", RATE },
  { N_ ("L2 data miss rate"), "PAPI_L2_DCM", "PAPI_L2_DCA", RATE },
  { N_ ("L2 instruction miss rate"), "PAPI_L2_ICM", "PAPI_L2_ICA", RATE },
  { N_ ("L3 miss rate"), "PAPI_L3_TCM", "PAPI_L3_TCA", RATE },
  { N_ ("LLC load miss rate"), "LLC-load-misses", "LLC-loads", RATE },
  { N_ ("Data TLB load miss rate"), "dTLB-load-misses", "dTLB-loads", RATE },
  { N_ ("Branch miss rate"), BRANCH_MISSES, BRANCHES, RATE },
  /* Translators: MPKI is misses per thousand instructions. */
  { N_ ("Cache MPKI"), CACHE_MISSES, INSTRUCTIONS, PER_THOUSAND },
  { N_ ("L1 data MPKI"), "PAPI_L1_DCM", INSTRUCTIONS, PER_THOUSAND },
  { N_ ("L2 MPKI"), "PAPI_L2_TCM", INSTRUCTIONS, PER_THOUSAND },
  { N_ ("L3 MPKI"), "PAPI_L3_TCM", INSTRUCTIONS, PER_THOUSAND },
  { N_ ("Data TLB MPKI"), "PAPI_TLB_DM", INSTRUCTIONS, PER_THOUSAND },
  { N_ ("Instruction TLB MPKI"), "PAPI_TLB_IM iTLB-load-misses", INSTRUCTIONS, PER_THOUSAND },
  { N_ ("FLOP per cycle"), "PAPI_FP_OPS", CYCLES, RATIO },
  { N_ ("FLOP/s per thread"), "PAPI_FP_OPS", TIME, "A / S", CS_DISPLAY_NUMBER },
};

/* A vector instruction does several operations, so the two counts go by different names. */
static const Recipe peak_recipes[] = {
  { N_ ("FLOP waste"), "PAPI_FP_OPS", CYCLES, WASTE },
  { N_ ("FLOP efficiency"), "PAPI_FP_OPS", CYCLES, EFFICIENCY },
  { N_ ("FP instruction waste"), "PAPI_FP_INS", CYCLES, WASTE },
  { N_ ("FP instruction efficiency"), "PAPI_FP_INS", CYCLES, EFFICIENCY },
};

static gboolean
counts_event (const CsMetric *metric, const char *event)
{
  g_autofree char *bare = cs_quantity_dup_bare_name (cs_metric_get_info (metric)->quantity);
  const char *prefix_end = g_strrstr (bare, "::");

  return g_ascii_strcasecmp (prefix_end != NULL ? prefix_end + 2 : bare, event) == 0;
}

static const CsMetric *
find_event (const GPtrArray *metrics, const char *names, CsCost cost)
{
  g_auto (GStrv) events = g_strsplit (names, " ", -1);

  for (guint e = 0; events[e] != NULL; e++)
    for (guint i = 0; i < metrics->len; i++)
      {
        const CsMetric *metric = g_ptr_array_index (metrics, i);
        const CsMetricInfo *info = cs_metric_get_info (metric);

        if (info->is_additive && info->cost == cost && !cs_metric_is_empty (metric)
            && counts_event (metric, events[e]))
          return metric;
      }
  return NULL;
}

/* NULL if the profile lacks an input. */
static char *
write_formula (const GPtrArray *metrics, const Recipe *recipe, CsCost cost, double peak)
{
  const CsMetric *first = find_event (metrics, recipe->first, cost);
  const CsMetric *second = first != NULL ? find_event (metrics, recipe->second, cost) : NULL;
  g_autofree char *first_name = NULL;
  g_autofree char *second_name = NULL;
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  GString *formula;
  double seconds;

  if (second == NULL)
    return NULL;

  seconds = cs_unit_get_seconds (cs_metric_get_info (second)->unit);
  if (seconds == 0 && strchr (recipe->pattern, 'S') != NULL)
    return NULL;

  first_name = cs_metric_dup_short_name (first, metrics);
  second_name = cs_metric_dup_short_name (second, metrics);
  formula = g_string_new (NULL);
  for (const char *at = recipe->pattern; *at != '\0'; at++)
    if (*at == 'A')
      g_string_append_printf (formula, "{%s}", first_name);
    else if (*at == 'B' || (*at == 'S' && seconds == 1))
      g_string_append_printf (formula, "{%s}", second_name);
    else if (*at == 'S')
      g_string_append_printf (formula, "(%s * {%s})",
                              g_ascii_formatd (number, sizeof number, "%g", seconds), second_name);
    else if (*at == 'P')
      g_string_append (formula, g_ascii_formatd (number, sizeof number, "%g", peak));
    else
      g_string_append_c (formula, *at);
  return g_string_free (formula, FALSE);
}

static GPtrArray *
list_formulas (const CsExperiment *experiment, const Recipe *recipes, gsize n_recipes, double peak)
{
  GPtrArray *derivations = cs_derivations_new ();

  for (const Recipe *recipe = recipes; recipe < recipes + n_recipes; recipe++)
    for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
      {
        g_autofree char *formula =
          write_formula (cs_experiment_get_metrics (experiment), recipe, cost, peak);
        g_autofree char *name = cost == CS_COST_EXCLUSIVE
                                  ? g_strdup_printf (_ ("%s (self)"), _ (recipe->name))
                                  : g_strdup (_ (recipe->name));

        if (formula != NULL)
          cs_derivations_add (derivations, &(CsDerivation){ name, formula, recipe->display });
      }
  return derivations;
}

GPtrArray *
cs_list_ready_formulas (const CsExperiment *experiment)
{
  return list_formulas (experiment, ratios, G_N_ELEMENTS (ratios), 0);
}

GPtrArray *
cs_list_peak_formulas (const CsExperiment *experiment, double peak)
{
  return list_formulas (experiment, peak_recipes, G_N_ELEMENTS (peak_recipes), peak);
}
