#include <glib/gi18n.h>

#include "analysis/findings/cs-rules.h"
#include "analysis/findings/cs-work-spread.h"
#include "model/cs-error.h"

#define MAX_CAUSES 3

/* A callee that has this much of the largest loss explains it. */
#define EXPLAINING_FRACTION 0.9

/* Of the slowest rank's time. */
#define LEAST_LOST_SHARE 0.05

static guint
get_depth (const CsTree *tree, CsRow row)
{
  guint depth = 0;

  for (; row != CS_ROOT_ROW; row = tree->parent[row])
    depth += cs_kind_is_frame (tree->kind[row]);
  return depth;
}

/* The context of the next function to blame, or CS_NO_ROW. */
static CsRow
choose_cause (const CsSurvey *survey, const CsWorkSpread *work, const gboolean *is_explained)
{
  const guint n_procedures = cs_symbols_get_n_procedures (survey->tree->symbols);
  CsRow cause = CS_NO_ROW;
  guint cause_depth = 0;
  double largest = 0;

  for (CsProcedureId id = 0; id < n_procedures; id++)
    if (!is_explained[id])
      largest = fmax (largest, cs_work_spread_get_lost (work, id));
  if (!(largest > LEAST_LOST_SHARE * cs_work_spread_get_slowest (work)))
    return CS_NO_ROW;

  for (CsProcedureId id = 0; id < n_procedures; id++)
    if (!is_explained[id] && cs_work_spread_get_lost (work, id) >= EXPLAINING_FRACTION * largest)
      {
        const CsRow context = cs_work_spread_get_context (work, id);
        const guint depth = get_depth (survey->tree, context);

        if (depth > cause_depth)
          {
            cause = context;
            cause_depth = depth;
          }
      }
  return cause;
}

/* Its callers and callees show the same imbalance again. */
static void
explain_relatives (const CsTree *tree, CsProcedureId cause, gboolean *is_explained)
{
  CsRow covered_until = 0;
  CsRow next_call = tree->n_rows;

  for (CsRow row = 1; row < tree->n_rows; row++)
    {
      if (tree->procedure[row] == cause)
        covered_until = MAX (covered_until, tree->end[row]);
      is_explained[tree->procedure[row]] |= row < covered_until;
    }

  for (CsRow row = tree->n_rows - 1; row > CS_ROOT_ROW; row--)
    {
      if (tree->procedure[row] == cause)
        next_call = row;
      is_explained[tree->procedure[row]] |= next_call < tree->end[row];
    }
}

static gboolean
blame (const CsSurvey *survey,
       const CsThreadPlan *plan,
       GArray *found,
       CsProgress *progress,
       GError **error)
{
  const CsTree *tree = survey->tree;
  g_autofree gboolean *is_explained =
    g_new0 (gboolean, cs_symbols_get_n_procedures (tree->symbols));
  g_autoptr (CsWorkSpread) work = cs_work_spread_new (survey, plan, progress, error);
  CsRow cause;

  if (work == NULL)
    return FALSE;
  if (cs_work_spread_count_groups (work) == 0)
    return cs_fail (error, CS_ERROR_MISSING,
                    _ ("No function could be recognized as the program’s own code."));
  if (cs_work_spread_count_groups (work) == 1)
    return cs_fail (error, CS_ERROR_MISSING,
                    _ ("Only one rank or thread ran the program’s own code."));

  while (found->len < MAX_CAUSES
         && (cause = choose_cause (survey, work, is_explained)) != CS_NO_ROW)
    {
      CsSpread spread;
      CsFinding finding;

      if (!cs_work_spread_read (work, tree->procedure[cause], &spread, progress, error))
        return FALSE;

      finding = cs_survey_describe (survey, CS_FINDING_IMBALANCE, cause, spread.lost);
      finding.share = spread.lost / cs_work_spread_get_slowest (work);
      finding.spread = spread;
      finding.worst_label = cs_thread_list_dup_label (plan->groups, spread.worst);
      g_array_append_val (found, finding);
      explain_relatives (tree, tree->procedure[cause], is_explained);
    }
  g_array_sort (found, cs_finding_compare);
  return TRUE;
}

/* Such as the commands of a script, which were never meant to share work evenly. */
static gboolean
has_separate_processes (const CsThreadList *threads)
{
  for (guint i = 1; i < cs_thread_list_get_length (threads); i++)
    {
      const CsThread *a = cs_thread_list_get (threads, i - 1);
      const CsThread *b = cs_thread_list_get (threads, i);

      if (!a->is_gpu_stream && !b->is_gpu_stream && a->thread == b->thread)
        return TRUE;
    }
  return FALSE;
}

static CsThreadPlan *
plan_threads (const CsSurvey *survey, GError **error)
{
  const CsExperiment *experiment = cs_view_get_experiment (survey->view);
  CsThreadOptions options = { .experiment_group =
                                cs_view_get_query (survey->view)->spread.experiment_group };
  g_autoptr (CsThreadPlan) plan = cs_thread_plan_new (experiment, survey->metric, &options, error);

  if (plan == NULL)
    return NULL;
  if (cs_thread_list_count_ranks (plan->groups) > 1)
    {
      options.grouping = CS_GROUPING_RANK;
      return cs_thread_plan_new (experiment, survey->metric, &options, error);
    }
  if (has_separate_processes (plan->groups))
    {
      cs_fail (error, CS_ERROR_MISSING,
               _ ("The processes are not ranks of one job, so their work is not compared."));
      return NULL;
    }
  return g_steal_pointer (&plan);
}

gboolean
cs_find_imbalance (const CsSurvey *survey,
                   CsFindings *findings,
                   CsProgress *progress,
                   GError **error)
{
  CsSection *section = &findings->sections[CS_TOPIC_IMBALANCE];
  g_autoptr (GError) failure = NULL;
  g_autoptr (CsThreadPlan) plan = plan_threads (survey, &failure);

  section->metric = survey->metric;
  if (plan != NULL && blame (survey, plan, section->findings, progress, &failure))
    {
      findings->grouping = cs_thread_list_get_grouping (plan->groups);
      return TRUE;
    }

  if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }

  g_array_set_size (section->findings, 0);
  section->unavailable = g_strdup (failure->message);
  return TRUE;
}
