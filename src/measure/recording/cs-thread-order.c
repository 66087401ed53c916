#include "measure/recording/cs-thread-order.h"

#include "measure/database/cs-database-plan.h"
#include "model/cs-compare.h"

#define NEGLIGIBLE_RATIO 100

/* Only damaged samples have more. */
#define MAX_TEAM_SIZE (1 << 20)

static gboolean
is_minor_thread (const CsRecordedThread *thread, guint metric)
{
  return thread->openmp_number == CS_RAW_NO_TEAM
         && (thread->is_helper || (thread->sampled_metrics & 1U << metric) == 0);
}

static gboolean
has_any_cost (const CsRecordedThread *thread)
{
  for (guint i = 0; i < CS_RAW_MAX_EVENTS; i++)
    if (thread->totals[i] > 0)
      return TRUE;
  return FALSE;
}

static void
drop_cost (CsRecordedThread *thread, guint metric)
{
  thread->totals[metric] = 0;
  thread->dropped_metrics |= has_any_cost (thread) ? 1U << metric : CS_ALL_METRICS;
}

/* Of the processes with ranks, or of the others, whose cost a large job's would dwarf. */
static void
drop_minor_threads (const GPtrArray *processes, guint metric, gboolean has_ranks)
{
  g_autoptr (GPtrArray) minor_threads = g_ptr_array_new ();
  double total = 0;
  double minor_cost = 0;

  for (guint i = 0; i < processes->len; i++)
    {
      const CsRecordedProcess *process = processes->pdata[i];

      for (guint j = 0; (process->header.rank >= 0) == has_ranks && j < process->threads->len; j++)
        {
          const double amount =
            ((const CsRecordedThread *) process->threads->pdata[j])->totals[metric];

          total += amount;
          if (is_minor_thread (process->threads->pdata[j], metric))
            {
              minor_cost += amount;
              g_ptr_array_add (minor_threads, process->threads->pdata[j]);
            }
        }
    }

  for (guint i = 0; minor_cost < total / NEGLIGIBLE_RATIO && i < minor_threads->len; i++)
    drop_cost (minor_threads->pdata[i], metric);
}

static gboolean
has_team (const CsRecordedProcess *process)
{
  for (guint i = 0; i < process->threads->len; i++)
    if (((const CsRecordedThread *) process->threads->pdata[i])->openmp_number != CS_RAW_NO_TEAM)
      return TRUE;
  return FALSE;
}

/* Only the first process can keep the numbers that its threads know themselves by. */
static int
get_precedence (const CsRecordedProcess *process)
{
  if (process->is_main && (process->header.rank >= 0 || has_team (process)))
    return 0;
  return process->is_helper ? 3 : process->is_minor ? 2 : 1;
}

static int
compare_processes (gconstpointer a, gconstpointer b)
{
  const CsRecordedProcess *first = *(CsRecordedProcess *const *) a;
  const CsRecordedProcess *second = *(CsRecordedProcess *const *) b;

  if (first->header.rank != second->header.rank)
    return CS_COMPARE (first->header.rank, second->header.rank);
  return CS_COMPARE (get_precedence (first), get_precedence (second));
}

static int
compare_creation (gconstpointer a, gconstpointer b)
{
  const CsRecordedThread *first = *(CsRecordedThread *const *) a;
  const CsRecordedThread *second = *(CsRecordedThread *const *) b;

  if (first->is_helper != second->is_helper)
    return first->is_helper ? 1 : -1;
  return CS_COMPARE (first->number, second->number);
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  const CsRecordedThread *first = *(CsRecordedThread *const *) a;
  const CsRecordedThread *second = *(CsRecordedThread *const *) b;

  if (first->process->rank != second->process->rank)
    return CS_COMPARE (first->process->rank, second->process->rank);
  return CS_COMPARE (first->number, second->number);
}

/* Numbers them from @first on, and gives the number after the last. The main thread is the first.
 * Where teams follow each other, the oldest thread with a number keeps it. */
static guint32
number_threads (GPtrArray *threads, guint32 first)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) others = g_ptr_array_new ();
  guint32 next = first;

  g_ptr_array_sort (threads, compare_creation);
  for (guint i = 0; i < threads->len; i++)
    {
      CsRecordedThread *thread = threads->pdata[i];
      const gint32 preferred = thread->number == 0 ? 0 : thread->openmp_number;

      if (preferred >= 0 && preferred < MAX_TEAM_SIZE
          && g_hash_table_add (taken, GINT_TO_POINTER (preferred)))
        {
          thread->number = first + preferred;
          next = MAX (next, thread->number + 1);
        }
      else
        g_ptr_array_add (others, thread);
    }

  for (guint i = 0; i < others->len; i++)
    ((CsRecordedThread *) others->pdata[i])->number = next++;
  return next;
}

static gboolean
has_cost (const CsRecordedProcess *process)
{
  for (guint i = 0; i < process->threads->len; i++)
    if (has_any_cost (process->threads->pdata[i]))
      return TRUE;
  return FALSE;
}

GPtrArray *
cs_order_recorded_threads (const GPtrArray *processes, guint n_metrics)
{
  g_autoptr (GPtrArray) ordered = g_ptr_array_new ();
  GPtrArray *kept = g_ptr_array_new ();
  guint32 next = 0;

  for (guint i = 0; i < processes->len; i++)
    {
      const CsRecordedProcess *process = processes->pdata[i];

      for (guint j = 0; j < process->threads->len; j++)
        ((CsRecordedThread *) process->threads->pdata[j])->is_helper |= process->is_helper;
      if (!process->is_left_out)
        g_ptr_array_add (ordered, processes->pdata[i]);
    }
  g_ptr_array_sort (ordered, compare_processes);
  for (guint metric = 0; metric < n_metrics; metric++)
    {
      drop_minor_threads (ordered, metric, TRUE);
      drop_minor_threads (ordered, metric, FALSE);
    }

  /* Processes without cost would only shift the numbers. But no rank is left with none. */
  for (guint i = 0; i < ordered->len; i++)
    {
      const CsRecordedProcess *process = ordered->pdata[i];
      const gboolean begins_rank =
        i == 0
        || ((const CsRecordedProcess *) ordered->pdata[i - 1])->header.rank != process->header.rank;

      if (!begins_rank && !has_cost (process))
        continue;

      next = number_threads (process->threads, begins_rank ? 0 : next);
      g_ptr_array_extend (kept, process->threads, NULL, NULL);
    }
  g_ptr_array_sort (kept, compare_numbers);
  return kept;
}
