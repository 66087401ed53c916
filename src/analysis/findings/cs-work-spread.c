#include "analysis/findings/cs-work-spread.h"

#include <glib/gi18n.h>

#include "analysis/findings/cs-lifetimes.h"
#include "analysis/findings/cs-team.h"
#include "analysis/spread/cs-thread-plan.h"
#include "model/cs-error.h"

#define MAX_BARS 32

/* The comparison of ranks, or that of threads. */
typedef struct
{
  CsThreadPlan *plan;
  guint *team_of_group; /* counted from 1; 0 for one that is compared with none */
  guint n_teams;
  CsLoss *losses;
  double slowest;
} Level;

struct _CsWorkSpread
{
  CsWorkMap *map;
  Level levels[CS_GROUPING_RANK + 1];
};

typedef struct
{
  CsWorkSpread *spread;
  const CsWorkSlots *slots;
  const CsThreadList *threads;
  CsLifetimes *lifetimes;
  gboolean has_ranks;
  gboolean numbers_across_processes; /* as perf does, and our first recordings */

  CsTally *thread_sums;
  CsTally *rank_sums;
  GHashTable *teams[CS_GROUPING_RANK + 1]; /* by the slot that their members have in common */
  guint8 *runs_own_code;                   /* by thread */
  guint n_running_own_code;
  gboolean rank_runs_own_code;
  gboolean has_separate_processes;
  gboolean has_successive_threads;
} Scan;

static void
scan_clear (Scan *self)
{
  cs_lifetimes_free (self->lifetimes);
  cs_tally_free (self->thread_sums);
  cs_tally_free (self->rank_sums);
  g_hash_table_unref (self->teams[CS_GROUPING_THREAD]);
  g_hash_table_unref (self->teams[CS_GROUPING_RANK]);
  g_free (self->runs_own_code);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scan, scan_clear)

static double
evaluate (const CsThreadPlan *plan, const double *operands)
{
  if (cs_formula_get_plain_input (plan->formula) != CS_NO_INPUT)
    return operands[0];
  return cs_thread_plan_evaluate (plan, &(CsPlanOperands){ { operands } });
}

static void
join_team (Scan *self, CsGrouping grouping, guint32 role, guint member, const CsTally *sums)
{
  CsTeam *team = g_hash_table_lookup (self->teams[grouping], GUINT_TO_POINTER (role));

  if (team == NULL)
    {
      team = cs_team_new (self->spread->map);
      g_hash_table_insert (self->teams[grouping], GUINT_TO_POINTER (role), team);
    }
  cs_team_add (team, member, sums);
}

/* Ranks do not take over each other's work, so nothing makes up for a rank's excess. */
static void
judge_team (const Scan *self, CsGrouping grouping, const CsTeam *team, gboolean assumes_overlap)
{
  Level *level = &self->spread->levels[grouping];
  const GArray *members = cs_team_get_members (team);
  guint32 n_slots;
  const guint32 *slots = cs_team_list_slots (team, &n_slots);

  level->n_teams++;
  for (guint i = 0; i < members->len; i++)
    level->team_of_group[g_array_index (members, guint, i)] = level->n_teams;

  for (guint32 i = 0; i < n_slots; i++)
    if (slots[i] < self->slots->n_procedures)
      {
        const double excess = cs_team_get_excess (team, slots[i]);
        const double lost =
          grouping == CS_GROUPING_THREAD ? cs_team_get_uncompensated (team, slots[i]) : excess;

        if (lost > level->losses[slots[i]].lost)
          level->losses[slots[i]] = (CsLoss){ lost, lost < CS_EXPLAINING_FRACTION * excess,
                                              level->n_teams, assumes_overlap };
      }
}

/* Threads that were never alive at once cannot have waited for each other. OpenMP's always are. */
static void
judge_thread_team (Scan *self, const CsTeam *team)
{
  const GArray *members = cs_team_get_members (team);
  const CsThread *first = cs_thread_list_get (self->threads, g_array_index (members, guint, 0));
  const CsOverlap overlap = first->is_in_team || cs_team_has_slot (team, self->slots->openmp)
                              ? CS_OVERLAP_AT_SOME_TIME
                              : cs_lifetimes_get_overlap (
                                self->lifetimes, &g_array_index (members, guint, 0), members->len);

  if (overlap == CS_OVERLAP_NEVER)
    self->has_successive_threads = TRUE;
  else
    judge_team (self, CS_GROUPING_THREAD, team, overlap == CS_OVERLAP_UNKNOWN);
}

/* Two threads with one number are of two processes, and hpcrun does not tell whose the rest are. */
static void
finish_thread_team (Scan *self, CsTeam *team)
{
  const GArray *members = cs_team_get_members (team);
  const CsThread *previous = NULL;
  gboolean is_one_process = TRUE;
  guint n_working = 0;

  for (guint i = 0; i < members->len; i++)
    {
      const guint member = g_array_index (members, guint, i);
      const CsThread *thread = cs_thread_list_get (self->threads, member);

      is_one_process &= previous == NULL || previous->thread != thread->thread;
      n_working += self->runs_own_code[member] || thread->is_in_team;
      previous = thread;
    }

  if (is_one_process && n_working > 1)
    judge_thread_team (self, team);
  self->has_separate_processes |= !is_one_process;
  cs_team_clear (team);
}

static void
finish_thread_teams (Scan *self, gboolean keeps_main_team)
{
  GHashTableIter iter;
  gpointer team;

  g_hash_table_iter_init (&iter, self->teams[CS_GROUPING_THREAD]);
  while (g_hash_table_iter_next (&iter, NULL, &team))
    if (!keeps_main_team || !cs_team_has_slot (team, self->slots->main_cost))
      finish_thread_team (self, team);
}

/* A main thread begins the next process. So may a thread without cost: a main thread that only
 * starts and joins its workers is never sampled. */
static void
guess_next_process (Scan *self)
{
  if (self->thread_sums->is_touched[self->slots->main_cost])
    {
      self->has_separate_processes |= self->n_running_own_code > 0;
      finish_thread_teams (self, FALSE);
    }
  else if (self->thread_sums->n_touched == 0)
    finish_thread_teams (self, TRUE);
}

static void
find_next_process (Scan *self, guint position)
{
  const CsThread *thread = cs_thread_list_get (self->threads, position);
  const CsThread *previous = cs_thread_list_get (self->threads, MAX (position, 1) - 1);

  if (thread->program == 0 && self->numbers_across_processes)
    guess_next_process (self);
  else if (thread->program != 0
           && (thread->process != previous->process || thread->host != previous->host))
    {
      self->has_separate_processes |= self->n_running_own_code > 0;
      finish_thread_teams (self, FALSE);
    }
}

static gboolean
never_meet (const Scan *self, guint first, guint second)
{
  return cs_lifetimes_get_overlap (self->lifetimes, (const guint[]){ first, second }, 2)
         == CS_OVERLAP_NEVER;
}

/* Threads are numbered as they start, so one that meets neither the oldest nor the youngest with
 * its @role begins the next team. */
static void
finish_earlier_team (Scan *self, guint32 role, guint thread)
{
  CsTeam *team = g_hash_table_lookup (self->teams[CS_GROUPING_THREAD], GUINT_TO_POINTER (role));
  const GArray *members = team != NULL ? cs_team_get_members (team) : NULL;

  if (members != NULL && members->len > 0
      && never_meet (self, g_array_index (members, guint, 0), thread)
      && never_meet (self, g_array_index (members, guint, members->len - 1), thread))
    {
      self->has_successive_threads = TRUE;
      finish_thread_team (self, team);
    }
}

/* A thread's role is to be one of OpenMP's, or else the function that it was started with. */
static void
add_to_thread_team (Scan *self, guint thread, gboolean is_alone)
{
  const CsTally *sums = self->thread_sums;
  const gboolean is_openmp =
    sums->is_touched[self->slots->openmp] || cs_thread_list_get (self->threads, thread)->is_in_team;
  Level *level = &self->spread->levels[CS_GROUPING_THREAD];
  CsSubtotal start = { .context = self->slots->main_cost };

  if (!self->runs_own_code[thread] && !is_openmp)
    return;

  level->slowest = fmax (level->slowest, *cs_tally_get (sums, self->slots->cost));
  if (is_alone)
    return;

  for (guint32 i = 0; i < sums->n_touched && !is_openmp; i++)
    if (sums->touched[i] < self->slots->n_procedures
        && cs_work_map_is_thread_start (self->spread->map, sums->touched[i]))
      cs_subtotal_add (&start, sums->touched[i], *cs_tally_get (sums, sums->touched[i]));
  if (!is_openmp)
    finish_earlier_team (self, start.context, thread);
  join_team (self, CS_GROUPING_THREAD, is_openmp ? self->slots->openmp : start.context, thread,
             sums);
}

/* A rank's role is its executable, of which one job can have several. */
static void
add_to_rank_team (Scan *self, guint group, const CsTally *sums)
{
  Level *level = &self->spread->levels[CS_GROUPING_RANK];
  CsSubtotal program = { .context = self->slots->first_program };

  for (guint32 slot = self->slots->first_program; slot < self->slots->n_slots; slot++)
    cs_subtotal_add (&program, slot, *cs_tally_get (sums, slot));
  level->slowest = fmax (level->slowest, *cs_tally_get (sums, self->slots->cost));
  join_team (self, CS_GROUPING_RANK, program.context, group, sums);
}

static gboolean
share_rank (const CsThreadList *threads, guint first, guint second)
{
  return second < cs_thread_list_get_length (threads)
         && cs_thread_list_get (threads, first)->rank == cs_thread_list_get (threads, second)->rank;
}

static void
finish_rank (Scan *self, guint last_thread, const CsTally *sums)
{
  const CsThreadPlan *plan = self->spread->levels[CS_GROUPING_RANK].plan;

  finish_thread_teams (self, FALSE);
  if (self->has_ranks && self->rank_runs_own_code
      && cs_thread_list_get (self->threads, last_thread)->rank != CS_UNKNOWN_ID)
    add_to_rank_team (self, plan->group_of_thread[last_thread], sums);
  self->rank_runs_own_code = FALSE;
  cs_tally_clear (self->rank_sums);
}

static void
add_thread_cb (guint thread, const GArray *cells, gpointer user_data)
{
  Scan *self = user_data;
  const CsThreadPlan *plan = self->spread->levels[CS_GROUPING_THREAD].plan;
  const gboolean ends_rank = !share_rank (self->threads, thread, thread + 1);
  const gboolean is_alone =
    ends_rank && (thread == 0 || !share_rank (self->threads, thread - 1, thread));
  CsTally *sums = self->thread_sums;

  if (plan->has_workers && cs_thread_list_get (self->threads, thread)->is_auxiliary)
    return;

  cs_work_map_add_cells (self->spread->map, cells, sums);
  for (guint32 i = 0; i < sums->n_touched; i++)
    {
      const guint32 slot = sums->touched[i];
      double *operands = cs_tally_get (sums, slot);

      operands[0] = evaluate (plan, operands);
      self->runs_own_code[thread] |=
        slot < self->slots->n_procedures && slot != self->slots->whole.work;
      if (self->has_ranks && !is_alone)
        cs_tally_add (self->rank_sums, slot, 0, operands[0]);
    }

  find_next_process (self, thread);
  if (!cs_thread_list_get (self->threads, thread)->is_gpu_stream
      && !cs_thread_plan_is_auxiliary (plan, thread, CS_COVERAGE_WORKING))
    add_to_thread_team (self, thread, is_alone);
  self->n_running_own_code += self->runs_own_code[thread];
  self->rank_runs_own_code |= self->runs_own_code[thread];
  if (ends_rank)
    finish_rank (self, thread, is_alone ? sums : self->rank_sums);
  cs_tally_clear (sums);
}

static void
finish_rank_team_cb (gpointer role, gpointer team, gpointer scan)
{
  if (cs_team_get_members (team)->len > 1)
    judge_team (scan, CS_GROUPING_RANK, team, FALSE);
}

static gboolean
fail_for_separate_processes (GError **error)
{
  return cs_fail (error, CS_ERROR_MISSING,
                  _ ("The processes are not ranks of one job, so their work is not compared."));
}

static gboolean
check_teams (const Scan *self, GError **error)
{
  if (cs_work_spread_compares (self->spread, CS_GROUPING_RANK)
      || cs_work_spread_compares (self->spread, CS_GROUPING_THREAD))
    return TRUE;
  if (self->n_running_own_code == 0)
    return cs_fail (error, CS_ERROR_MISSING,
                    _ ("No function could be recognized as the program’s own code."));
  if (self->n_running_own_code == 1)
    return cs_fail (error, CS_ERROR_MISSING,
                    _ ("Only one rank or thread ran the program’s own code."));
  if (self->has_separate_processes && !self->has_ranks)
    return fail_for_separate_processes (error);
  if (self->has_successive_threads)
    return cs_fail (
      error, CS_ERROR_MISSING,
      _ ("The threads did not all run at the same time, so their work is not compared."));
  return cs_fail (
    error, CS_ERROR_MISSING,
    _ ("No two ranks or threads start in the same code, so their work is not compared."));
}

static gboolean
scan_threads (CsWorkSpread *self, const CsSurvey *survey, CsProgress *progress, GError **error)
{
  const CsThreadPlan *plan = self->levels[CS_GROUPING_THREAD].plan;
  const CsWorkSlots *slots = cs_work_map_get_slots (self->map);
  g_autoptr (GArray) threads = cs_thread_list_dup_positions (plan->groups);
  g_auto (Scan) scan = {
    .spread = self,
    .slots = slots,
    .threads = plan->groups,
    .lifetimes = cs_lifetimes_new (cs_view_get_experiment (survey->view), plan->groups),
    .has_ranks = cs_thread_list_count_ranks (plan->groups) > 1,
    .numbers_across_processes =
      survey->unsampled != G_MAXUINT32
      || cs_experiment_get_info (cs_view_get_experiment (survey->view))->has_thread_ids,
    .thread_sums = cs_tally_new (slots->n_slots, MAX (plan->inputs->len, 1)),
    .rank_sums = cs_tally_new (slots->n_slots, 1),
    .teams = { g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) cs_team_free),
               g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) cs_team_free) },
    .runs_own_code = g_new0 (guint8, plan->n_groups),
  };
  const CsScanRequest request = { plan->inputs, threads, cs_work_map_get_needed_rows (self->map),
                                  add_thread_cb, &scan };

  cs_progress_begin (progress, _ ("Looking for imbalance"));
  if (!cs_thread_source_scan (plan->source, &request, progress, error))
    return FALSE;

  g_hash_table_foreach (scan.teams[CS_GROUPING_RANK], finish_rank_team_cb, &scan);
  return check_teams (&scan, error);
}

static gboolean
begin_level (Level *level, const CsSurvey *survey, CsGrouping grouping, GError **error)
{
  const CsThreadOptions options = {
    .grouping = grouping,
    .experiment_group = cs_view_get_query (survey->view)->spread.experiment_group,
  };

  level->plan =
    cs_thread_plan_new (cs_view_get_experiment (survey->view), survey->metric, &options, error);
  if (level->plan == NULL)
    return FALSE;

  level->team_of_group = g_new0 (guint, level->plan->n_groups);
  level->losses = g_new0 (CsLoss, cs_symbols_get_n_procedures (survey->tree->symbols));
  return TRUE;
}

/* Such as the commands of a build, whose values then need not be read. */
static gboolean
are_single_threaded_processes (const CsThreadList *threads)
{
  const guint length = cs_thread_list_get_length (threads);

  for (guint i = 0; i < length; i++)
    if (cs_thread_list_get (threads, i)->thread != 0 || !share_rank (threads, 0, i)
        || cs_thread_list_get (threads, i)->is_gpu_stream)
      return FALSE;
  return length > 1;
}

CsWorkSpread *
cs_work_spread_new (const CsSurvey *survey, CsProgress *progress, GError **error)
{
  g_autoptr (CsWorkSpread) self = g_new0 (CsWorkSpread, 1);

  for (CsGrouping grouping = CS_GROUPING_THREAD; grouping <= CS_GROUPING_RANK; grouping++)
    if (!begin_level (&self->levels[grouping], survey, grouping, error))
      return NULL;
  if (are_single_threaded_processes (self->levels[CS_GROUPING_THREAD].plan->groups))
    {
      fail_for_separate_processes (error);
      return NULL;
    }

  self->map = cs_work_map_new (survey);
  return scan_threads (self, survey, progress, error) ? g_steal_pointer (&self) : NULL;
}

void
cs_work_spread_free (CsWorkSpread *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (self->levels); i++)
    {
      g_clear_pointer (&self->levels[i].plan, cs_thread_plan_free);
      g_free (self->levels[i].team_of_group);
      g_free (self->levels[i].losses);
    }
  g_clear_pointer (&self->map, cs_work_map_free);
  g_free (self);
}

gboolean
cs_work_spread_compares (const CsWorkSpread *self, CsGrouping grouping)
{
  return self->levels[grouping].n_teams > 0;
}

double
cs_work_spread_get_slowest (const CsWorkSpread *self, CsGrouping grouping)
{
  return self->levels[grouping].slowest;
}

const CsLoss *
cs_work_spread_get_losses (const CsWorkSpread *self, CsGrouping grouping)
{
  return self->levels[grouping].losses;
}

CsRow
cs_work_spread_get_context (const CsWorkSpread *self, CsProcedureId procedure)
{
  return cs_work_map_get_context (self->map, procedure);
}

/* Adds the rows' values, times @sign, to @operands: one for each input of each group. */
static gboolean
add_rows (const CsThreadPlan *plan,
          const GArray *rows,
          int sign,
          double *operands,
          CsProgress *progress,
          GError **error)
{
  const guint n_threads = cs_thread_list_get_length (cs_thread_source_get_threads (plan->source));

  for (guint i = 0; i < plan->inputs->len && rows->len > 0; i++)
    {
      g_autofree double *values = g_new0 (double, n_threads);

      if (!cs_thread_source_add_rows (plan->source, g_array_index (plan->inputs, CsInput, i), rows,
                                      values, progress, error))
        return FALSE;
      for (guint thread = 0; thread < n_threads; thread++)
        operands[(gsize) plan->group_of_thread[thread] * plan->inputs->len + i] +=
          sign * values[thread];
    }
  return TRUE;
}

/* The largest of several, since a mean would hide the one that the finding is about. */
static GArray *
list_bars (const double *work, guint n_groups, guint n_compared)
{
  GArray *bars = g_array_new (FALSE, TRUE, sizeof (double));
  guint64 n_seen = 0;

  g_array_set_size (bars, MIN (n_compared, MAX_BARS));
  for (guint i = 0; i < n_groups && n_seen < n_compared; i++)
    if (!isnan (work[i]))
      {
        double *bar = &g_array_index (bars, double, n_seen * bars->len / n_compared);

        *bar = fmax (*bar, work[i]);
        n_seen++;
      }
  return bars;
}

gboolean
cs_work_spread_read (const CsWorkSpread *self,
                     CsGrouping grouping,
                     CsProcedureId procedure,
                     CsFinding *finding,
                     CsProgress *progress,
                     GError **error)
{
  const Level *level = &self->levels[grouping];
  const CsThreadPlan *plan = level->plan;
  g_autoptr (GArray) added = g_array_new (FALSE, FALSE, sizeof (CsRow));
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (CsRow));
  g_autofree double *operands = g_new0 (double, (gsize) plan->n_groups * plan->inputs->len);
  g_autofree double *work = g_new (double, plan->n_groups);

  cs_work_map_list_terms (self->map, procedure, added, taken);
  if (!add_rows (plan, added, 1, operands, progress, error)
      || !add_rows (plan, taken, -1, operands, progress, error))
    return FALSE;

  for (guint i = 0; i < plan->n_groups; i++)
    work[i] = level->team_of_group[i] == level->losses[procedure].team
                ? evaluate (plan, operands + (gsize) i * plan->inputs->len)
                : NAN;
  finding->spread = cs_spread_compute (work, plan->n_groups);
  finding->bars = list_bars (work, plan->n_groups, finding->spread.count);
  finding->worst_rank = cs_thread_list_get (plan->groups, finding->spread.worst)->rank;
  finding->worst_label = cs_thread_list_dup_label (plan->groups, finding->spread.worst);
  return TRUE;
}
