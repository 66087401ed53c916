#include "measure/recording/cs-settling.h"

#include "model/cs-compare.h"

#define NEGLIGIBLE_RATIO 100

/* Only damaged samples have more. */
#define MAX_TEAM_SIZE (1 << 20)

static gboolean
is_bystander (const CsDraftThread *thread, guint metric)
{
  return thread->openmp_number == CS_DRAFT_NO_TEAM
         && (thread->is_helper || (thread->sampled_metrics & 1U << metric) == 0);
}

static void
drop_cost (CsDraftThread *thread, guint metric)
{
  for (guint i = thread->costs->len; i-- > 0;)
    if (g_array_index (thread->costs, CsDraftCost, i).metric == metric)
      g_array_remove_index_fast (thread->costs, i);
  if (thread->costs->len == 0)
    g_array_set_size (thread->trace, 0);
}

/* Of the processes with ranks, or of the others, whose cost a large job's would dwarf. */
static void
drop_bystanders (const GPtrArray *processes, guint metric, gboolean has_ranks)
{
  g_autoptr (GPtrArray) bystanders = g_ptr_array_new ();
  guint64 total = 0;
  guint64 of_bystanders = 0;

  for (guint i = 0; i < processes->len; i++)
    {
      const CsRecordedProcess *process = processes->pdata[i];

      for (guint j = 0; (process->header.rank >= 0) == has_ranks && j < process->threads->len; j++)
        {
          const guint64 amount = cs_draft_thread_add_up (process->threads->pdata[j], metric);

          total += amount;
          if (is_bystander (process->threads->pdata[j], metric))
            {
              of_bystanders += amount;
              g_ptr_array_add (bystanders, process->threads->pdata[j]);
            }
        }
    }

  for (guint i = 0; of_bystanders < total / NEGLIGIBLE_RATIO && i < bystanders->len; i++)
    drop_cost (bystanders->pdata[i], metric);
}

static gboolean
has_team (const CsRecordedProcess *process)
{
  for (guint i = 0; i < process->threads->len; i++)
    if (((const CsDraftThread *) process->threads->pdata[i])->openmp_number != CS_DRAFT_NO_TEAM)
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
  const CsDraftThread *first = *(CsDraftThread *const *) a;
  const CsDraftThread *second = *(CsDraftThread *const *) b;

  if (first->is_helper != second->is_helper)
    return first->is_helper ? 1 : -1;
  return CS_COMPARE (first->number, second->number);
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  const CsDraftThread *first = *(CsDraftThread *const *) a;
  const CsDraftThread *second = *(CsDraftThread *const *) b;

  if (first->rank != second->rank)
    return CS_COMPARE (first->rank, second->rank);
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
      CsDraftThread *thread = threads->pdata[i];
      const gint32 wish = thread->number == 0 ? 0 : thread->openmp_number;

      if (wish >= 0 && wish < MAX_TEAM_SIZE && g_hash_table_add (taken, GINT_TO_POINTER (wish)))
        {
          thread->number = first + wish;
          next = MAX (next, thread->number + 1);
        }
      else
        g_ptr_array_add (others, thread);
    }

  for (guint i = 0; i < others->len; i++)
    ((CsDraftThread *) others->pdata[i])->number = next++;
  return next;
}

static gboolean
has_cost (const CsRecordedProcess *process)
{
  for (guint i = 0; i < process->threads->len; i++)
    if (((const CsDraftThread *) process->threads->pdata[i])->costs->len > 0)
      return TRUE;
  return FALSE;
}

static void
keep_threads (CsDraft *draft, GHashTable *kept)
{
  for (guint i = draft->threads->len; i-- > 0;)
    if (!g_hash_table_contains (kept, draft->threads->pdata[i]))
      g_ptr_array_remove_index_fast (draft->threads, i);
  g_ptr_array_sort (draft->threads, compare_numbers);
}

void
cs_draft_settle_threads (CsDraft *draft, const GPtrArray *processes, guint n_metrics)
{
  g_autoptr (GPtrArray) ordered = g_ptr_array_new ();
  g_autoptr (GHashTable) kept = g_hash_table_new (NULL, NULL);
  guint32 next = 0;

  for (guint i = 0; i < processes->len; i++)
    {
      const CsRecordedProcess *process = processes->pdata[i];

      for (guint j = 0; j < process->threads->len; j++)
        ((CsDraftThread *) process->threads->pdata[j])->is_helper |= process->is_helper;
      if (!process->is_left_out)
        g_ptr_array_add (ordered, processes->pdata[i]);
    }
  g_ptr_array_sort (ordered, compare_processes);
  for (guint metric = 0; metric < n_metrics; metric++)
    {
      drop_bystanders (ordered, metric, TRUE);
      drop_bystanders (ordered, metric, FALSE);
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
      for (guint j = 0; j < process->threads->len; j++)
        g_hash_table_add (kept, process->threads->pdata[j]);
    }
  keep_threads (draft, kept);
}
