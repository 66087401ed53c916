#include "analysis/compare/cs-pairing.h"

#include <glib/gi18n.h>

#include "analysis/compare/cs-identity.h"
#include "analysis/cs-default-metrics.h"
#include "analysis/cs-function.h"
#include "analysis/cs-own-code.h"
#include "analysis/groups/cs-members.h"
#include "model/cs-error.h"
#include "model/cs-metric-names.h"

/* What tools call the same thing. */
static const struct
{
  const char *name;
  const char *common;
} synonyms[] = {
  { "cpu time", "cputime" },
  { "perf::task-clock", "cputime" },
  { "perf::cpu-clock", "cputime" },
  { "cpu-clock", "cputime" },
  { "task-clock", "cputime" },
  { "cpu_time", "cputime" },
  { "time", "realtime" },
  { "linux_timers", "realtime" },
  { "p_wall_clock_time", "realtime" },
  { "get_time_of_day", "realtime" },
  { "visits", "calls" },
  { "region_count", "calls" },
  { "cpu-cycles", "cycles" },
  { "perf::page-faults", "page-faults" },
  { "wallclock", "realtime" },
  { "real_time_nsec", "realtime" },
  { "papi_tot_cyc", "cycles" },
  { "clockticks", "cycles" },
  { "hardware event count:cpu_clk_unhalted.thread", "cycles" },
  { "papi_tot_ins", "instructions" },
  { "instructions retired", "instructions" },
  { "hardware event count:inst_retired.any", "instructions" },
};

/* PAPI's own "cycles" pass while a thread waits too, unlike those that other tools count. */
static char *
dup_plain_name (const CsExperiment *experiment, const CsMetric *metric)
{
  g_autofree char *bare = cs_quantity_dup_bare_name (cs_metric_get_info (metric)->quantity);

  if (g_str_equal (bare, "cycles")
      && g_str_has_prefix (cs_experiment_get_info (experiment)->format, "PAPI"))
    return g_strdup ("elapsed cycles");
  return g_utf8_casefold (bare, -1);
}

static const char *
get_common_name (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (synonyms); i++)
    if (g_str_equal (name, synonyms[i].name))
      return synonyms[i].common;
  return name;
}

static gboolean
is_comparable (const CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);

  return info->is_additive && info->visibility != CS_VISIBILITY_INTERNAL;
}

static gboolean
measures (const CsExperiment *experiment, const CsMetric *metric, const char *common_name)
{
  g_autofree char *name = dup_plain_name (experiment, metric);

  return is_comparable (metric) && g_str_equal (get_common_name (name), common_name);
}

static CsMetric *
find_measure (const CsExperiment *experiment, const char *common_name)
{
  const GPtrArray *metrics = cs_experiment_get_metrics (experiment);

  for (guint i = 0; i < metrics->len; i++)
    if (measures (experiment, metrics->pdata[i], common_name))
      return metrics->pdata[i];
  return NULL;
}

/* Score-P and TAU seldom measure another time than "time", so where the other run has no real
 * time, its CPU time must do. */
static CsMetric *
find_other_clock (const CsPairing *self, CsSide side, const CsMetric *metric)
{
  const CsExperiment *own = self->experiments[side];
  const CsExperiment *other = self->experiments[!side];
  CsMetric *time = find_measure (own, "realtime");

  if (g_ascii_strcasecmp (cs_metric_get_info (metric)->quantity, "time") == 0)
    return find_measure (own, "cputime");
  return time != NULL && g_ascii_strcasecmp (cs_metric_get_info (time)->quantity, "time") == 0
             && measures (other, metric, "cputime") && find_measure (other, "realtime") == NULL
           ? time
           : NULL;
}

/* Folded stacks call their values "samples", but a fraction shows that they are something else. */
static gboolean
is_misnamed (const CsExperiment *experiment, const CsMetric *metric)
{
  return cs_experiment_get_info (experiment)->lacks_units
         && cs_metric_get_total (metric) != floor (cs_metric_get_total (metric));
}

/* The metric of @side with the name of @metric, which is the other run's, or else a synonym. */
static CsMetric *
find_counterpart (const CsPairing *self, CsSide side, const CsMetric *metric)
{
  const CsExperiment *experiment = self->experiments[side];
  const GPtrArray *candidates = cs_experiment_get_metrics (experiment);
  g_autofree char *requested = dup_plain_name (self->experiments[!side], metric);
  CsMetric *synonym = NULL;

  for (guint i = 0; i < candidates->len; i++)
    {
      CsMetric *candidate = g_ptr_array_index (candidates, i);
      g_autofree char *name = dup_plain_name (experiment, candidate);

      if (!is_comparable (candidate)
          || (cs_pairing_assumes_unit (self)
              && (is_misnamed (experiment, candidate)
                  || is_misnamed (self->experiments[!side], metric))))
        continue;
      if (g_str_equal (name, requested))
        return candidate;
      if (g_str_equal (get_common_name (name), get_common_name (requested)) && synonym == NULL)
        synonym = candidate;
    }
  return synonym != NULL ? synonym : find_other_clock (self, side, metric);
}

static void
find_common_metric (CsPairing *self)
{
  const GPtrArray *metrics = cs_experiment_get_metrics (self->experiments[CS_SIDE_REF]);
  guint best_rating = 0;

  for (guint i = 0; i < metrics->len; i++)
    {
      CsMetric *ref = g_ptr_array_index (metrics, i);
      CsMetric *dev = is_comparable (ref) ? find_counterpart (self, CS_SIDE_DEV, ref) : NULL;
      const guint rating = dev == NULL
                             ? 0
                             : 1 + 2 * !cs_metric_is_empty (ref) + 2 * !cs_metric_is_empty (dev)
                                 + (cs_metric_get_info (ref)->visibility == CS_VISIBILITY_SHOWN);

      if (rating > best_rating)
        {
          self->metrics[CS_SIDE_REF] = ref;
          self->metrics[CS_SIDE_DEV] = dev;
          best_rating = rating;
        }
    }
}

static const char *
name_metric (const CsPairing *self, CsSide side)
{
  const CsMetric *metric = self->metrics[side] != NULL
                             ? self->metrics[side]
                             : cs_find_default_metric (self->experiments[side]);

  return metric != NULL ? cs_metric_get_info (metric)->quantity : _ ("nothing");
}

gboolean
cs_pairing_choose_metrics (CsPairing *self, GError **error)
{
  CsMetric **ref = &self->metrics[CS_SIDE_REF];
  CsMetric **dev = &self->metrics[CS_SIDE_DEV];

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    if (self->metrics[side] != NULL && !cs_metric_get_info (self->metrics[side])->is_additive)
      return cs_fail (error, CS_ERROR_USAGE,
                      _ ("“%s” cannot be added up, so runs cannot be compared by it"),
                      cs_metric_get_info (self->metrics[side])->name);

  if (*ref == NULL && *dev == NULL)
    find_common_metric (self);
  else if (*dev == NULL)
    *dev = find_counterpart (self, CS_SIDE_DEV, *ref);
  else if (*ref == NULL)
    *ref = find_counterpart (self, CS_SIDE_REF, *dev);

  if (*ref == NULL || *dev == NULL)
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("no metric matches: the first run has “%s”, and the second “%s”"),
                    name_metric (self, CS_SIDE_REF), name_metric (self, CS_SIDE_DEV));
  if (cs_pairing_get_factor (self, CS_SIDE_DEV) == 0)
    return cs_fail (error, CS_ERROR_USAGE, _ ("“%s” cannot be converted to the unit of “%s”"),
                    name_metric (self, CS_SIDE_DEV), name_metric (self, CS_SIDE_REF));
  return TRUE;
}

/* As in means, helpers and processes outside the ranks count only if there is nothing else. */
static guint
count_application_threads (const CsThreadList *threads)
{
  guint n_all = 0;
  guint n_own = 0;

  for (guint i = 0; i < cs_thread_list_get_length (threads); i++)
    {
      const CsThread *thread = cs_thread_list_get (threads, i);

      n_all += !thread->is_gpu_stream;
      n_own += !thread->is_gpu_stream && !thread->is_helper && !thread->is_auxiliary;
    }
  return n_own > 0 ? n_own : n_all;
}

gboolean
cs_pairing_count_units (CsPairing *self)
{
  guint ranks[CS_N_SIDES] = { 0 };

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      CsExperiment *experiment = self->experiments[side];
      const CsExperiment *original = cs_experiment_get_original (experiment);
      const GPtrArray *sources = cs_experiment_get_thread_sources (experiment);
      const CsThreadList *threads;

      /* Where only some threads have values, their ranks say nothing of the run's. */
      self->units[side] = cs_experiment_get_info (experiment)->n_threads;
      if (sources->len != 1
          || cs_thread_list_get_length (cs_thread_source_get_threads (
               g_ptr_array_index (cs_experiment_get_thread_sources (original), 0)))
               != self->units[side])
        continue;

      threads = cs_thread_source_get_threads (g_ptr_array_index (sources, 0));
      ranks[side] = MAX (cs_thread_list_count_ranks (threads), 1);
      self->units[side] = count_application_threads (threads);
    }

  if (ranks[CS_SIDE_REF] == ranks[CS_SIDE_DEV] || ranks[CS_SIDE_REF] == 0
      || ranks[CS_SIDE_DEV] == 0)
    return FALSE;

  memcpy (self->units, ranks, sizeof ranks);
  return TRUE;
}

double
cs_pairing_get_factor (const CsPairing *self, CsSide side)
{
  const CsUnit from = cs_metric_get_info (self->metrics[side])->unit;
  const CsUnit to = cs_metric_get_info (self->metrics[CS_SIDE_REF])->unit;

  if (from == to || cs_pairing_assumes_unit (self))
    return 1;
  return cs_unit_get_seconds (to) > 0 ? cs_unit_get_seconds (from) / cs_unit_get_seconds (to) : 0;
}

double
cs_pairing_get_sum_factor (const CsPairing *self, CsSide side)
{
  return cs_pairing_get_factor (self, side) / MAX (self->divisors[side], 1);
}

gboolean
cs_pairing_take_means (CsPairing *self, gboolean by_thread, CsProgress *progress, GError **error)
{
  const CsGrouping grouping = by_thread ? CS_GROUPING_THREAD : CS_GROUPING_RANK;

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      g_autoptr (CsMembers) members =
        cs_members_new (self->experiments[side], self->metrics[side], &grouping, progress, error);

      if (members == NULL)
        return FALSE;
      self->divisors[side] = members->length;
    }
  self->is_by_thread = by_thread;
  return TRUE;
}

CsMetric *
cs_pairing_get_sum (const CsPairing *self, CsSide side, CsCost cost)
{
  return cs_experiment_find_sum (self->experiments[side], self->metrics[side], cost);
}

static gboolean
mixes_clocks (const CsPairing *self)
{
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    if (measures (self->experiments[side], self->metrics[side], "realtime")
        && measures (self->experiments[!side], self->metrics[!side], "cputime"))
      return TRUE;
  return FALSE;
}

gboolean
cs_pairing_assumes_unit (const CsPairing *self)
{
  return cs_experiment_get_info (self->experiments[CS_SIDE_REF])->lacks_units
         != cs_experiment_get_info (self->experiments[CS_SIDE_DEV])->lacks_units;
}

/* The file name of the one module that has a main function; otherwise empty. */
static const char *
find_executable (const CsExperiment *experiment)
{
  const CsTree *tree = cs_experiment_get_tree (experiment);
  const char *found = "";

  for (CsProcedureId id = 1; id < cs_symbols_get_n_procedures (tree->symbols); id++)
    {
      const CsScope scope = cs_tree_describe_procedure (tree, id);
      const char *name =
        cs_name_is_main (scope.procedure) ? cs_module_get_identity (scope.module) : "";

      if (*name == '\0')
        continue;
      if (*found != '\0' && !g_str_equal (found, name))
        return "";
      found = name;
    }
  return found;
}

void
cs_pairing_warn (const CsPairing *self, CsExperiment *experiment)
{
  const char *ref = find_executable (self->experiments[CS_SIDE_REF]);
  const char *dev = find_executable (self->experiments[CS_SIDE_DEV]);

  if (mixes_clocks (self))
    cs_experiment_add_warning (experiment, _ ("One run measured real time and the other CPU time, "
                                              "which leaves out sleeping and blocking."));
  if (cs_pairing_assumes_unit (self))
    cs_experiment_add_warning (
      experiment,
      _ ("Folded stacks state no unit, so their values are assumed to have the other run’s unit."));
  if (*ref != '\0' && *dev != '\0' && !g_str_equal (ref, dev))
    cs_experiment_add_warning (
      experiment,
      _ ("The executables “%s” and “%s” have different names, so their functions do not match. "
         "Give the builds the same file name, in different folders."),
      ref, dev);
}

static guint
count_ranks (const CsPairing *self, CsSide side)
{
  const GPtrArray *sources = cs_experiment_get_thread_sources (self->experiments[side]);

  return sources->len > 0
           ? cs_thread_list_count_ranks (cs_thread_source_get_threads (sources->pdata[0]))
           : 0;
}

CsGrouping
cs_pairing_choose_grouping (const CsPairing *self, CsSide side)
{
  const guint n_ranks = count_ranks (self, side);
  const gboolean is_by_rank = self->divisors[side] > 0
                                ? !self->is_by_thread
                                : n_ranks > 1 || (n_ranks == 1 && count_ranks (self, !side) > 1);

  return is_by_rank ? CS_GROUPING_RANK : CS_GROUPING_THREAD;
}
