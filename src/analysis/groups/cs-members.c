#include "analysis/groups/cs-members.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"

static double *
read_groups (const CsThreadPlan *plan,
             CsInput input,
             const GArray *rows,
             CsProgress *progress,
             GError **error)
{
  const guint n_threads = cs_thread_list_get_length (cs_thread_source_get_threads (plan->source));
  g_autofree double *values = g_new0 (double, n_threads + 1);
  double *sums;

  if (rows->len > 0
      && !cs_thread_source_add_rows (plan->source, input, rows, values, progress, error))
    return NULL;

  sums = g_new0 (double, plan->n_groups + 1);
  for (guint i = 0; i < n_threads; i++)
    sums[plan->group_of_thread[i]] += values[i];
  return sums;
}

static CsThreadPlan *
make_plan (const CsExperiment *experiment,
           CsMetric *sum,
           const CsGrouping *grouping,
           GError **error)
{
  CsThreadOptions options = { grouping != NULL ? *grouping : CS_GROUPING_THREAD };
  g_autoptr (CsThreadPlan) plan = cs_thread_plan_new (experiment, sum, &options, error);

  if (plan == NULL || grouping != NULL
      || cs_thread_list_choose_grouping (plan->groups) == CS_GROUPING_THREAD)
    return g_steal_pointer (&plan);

  options.grouping = CS_GROUPING_RANK;
  return cs_thread_plan_new (experiment, sum, &options, error);
}

/* A GPU's streams run beside the threads, and share no work with them. A rank without cost is a
 * rank all the same. */
static void
choose (CsMembers *self, gboolean takes_streams)
{
  const CsThreadPlan *plan = self->plan;
  const gboolean are_threads = cs_members_get_grouping (self) == CS_GROUPING_THREAD;
  gboolean has_cost = FALSE;

  for (guint i = 0; i < plan->n_groups; i++)
    has_cost |= self->totals[i] != 0;
  for (guint i = 0; i < plan->n_groups; i++)
    {
      const gboolean works =
        self->totals[i] != 0
        || (has_cost
            && (!are_threads || cs_thread_plan_counts_idle (plan, i, CS_COVERAGE_WORKING)));

      self->member_of_group[i] = G_MAXUINT;
      if (works && !cs_thread_plan_is_auxiliary (plan, i, CS_COVERAGE_WORKING)
          && (takes_streams || !are_threads
              || !cs_thread_list_get (plan->groups, i)->is_gpu_stream))
        {
          self->member_of_group[i] = self->length;
          self->groups[self->length++] = i;
        }
    }
}

CsMembers *
cs_members_new (const CsExperiment *experiment,
                const CsMetric *metric,
                const CsGrouping *grouping,
                CsProgress *progress,
                GError **error)
{
  static const CsRow root = CS_ROOT_ROW;
  CsMetric *sum = cs_experiment_find_sum (experiment, metric, CS_COST_INCLUSIVE);
  g_autoptr (GArray) rows = g_array_append_val (g_array_new (FALSE, FALSE, sizeof root), root);
  g_autoptr (CsMembers) self = g_new0 (CsMembers, 1);

  if (sum == NULL || cs_formula_get_plain_input (cs_metric_get_info (sum)->formula) == CS_NO_INPUT)
    {
      cs_fail (error, CS_ERROR_USAGE,
               _ ("“%s” has no inclusive sum in the profile; choose a measured time or count"),
               cs_metric_get_info (metric)->name);
      return NULL;
    }

  self->plan = make_plan (experiment, sum, grouping, error);
  if (self->plan == NULL)
    return NULL;

  self->totals =
    read_groups (self->plan, g_array_index (self->plan->inputs, CsInput, 0), rows, progress, error);
  if (self->totals == NULL)
    return NULL;

  self->groups = g_new (guint, self->plan->n_groups);
  self->member_of_group = g_new (guint, self->plan->n_groups);
  choose (self, FALSE);
  if (self->length == 0)
    choose (self, TRUE);
  for (guint i = 0; i < self->length; i++)
    self->totals[i] = self->totals[self->groups[i]];

  if (self->length > 0 && !isnan (self->totals[0]))
    return g_steal_pointer (&self);
  cs_fail (error, CS_ERROR_MISSING, _ ("No thread has a total of “%s”."),
           cs_metric_get_info (sum)->quantity);
  return NULL;
}

void
cs_members_free (CsMembers *self)
{
  g_clear_pointer (&self->plan, cs_thread_plan_free);
  g_free (self->groups);
  g_free (self->member_of_group);
  g_free (self->totals);
  g_free (self);
}

CsGrouping
cs_members_get_grouping (const CsMembers *self)
{
  return cs_thread_list_get_grouping (self->plan->groups);
}

const CsThread *
cs_members_get_thread (const CsMembers *self, guint member)
{
  return cs_thread_list_get (self->plan->groups, self->groups[member]);
}

double *
cs_members_read (const CsMembers *self,
                 CsInput input,
                 const GArray *rows,
                 CsProgress *progress,
                 GError **error)
{
  double *sums = read_groups (self->plan, input, rows, progress, error);

  for (guint i = 0; sums != NULL && i < self->length; i++)
    sums[i] = sums[self->groups[i]];
  return sums;
}
