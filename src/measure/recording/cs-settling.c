#include "measure/recording/cs-settling.h"

#include "model/cs-compare.h"

#define NEGLIGIBLE_RATIO 100

static CsDraftThread *
get_thread (const CsDraft *draft, guint position)
{
  return draft->threads->pdata[position];
}

static gboolean
was_sampled (const CsDraftThread *thread, guint metric)
{
  return (thread->sampled_metrics & 1U << metric) != 0;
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

static void
drop_unsampled (const CsDraft *draft, guint metric)
{
  guint64 total = 0;
  guint64 unsampled = 0;

  for (guint i = 0; i < draft->threads->len; i++)
    {
      const guint64 amount = cs_draft_thread_add_up (get_thread (draft, i), metric);

      total += amount;
      unsampled += was_sampled (get_thread (draft, i), metric) ? 0 : amount;
    }

  for (guint i = 0; unsampled < total / NEGLIGIBLE_RATIO && i < draft->threads->len; i++)
    if (!was_sampled (get_thread (draft, i), metric))
      drop_cost (get_thread (draft, i), metric);
}

static int
compare_numbers (gint64 first, gint64 second)
{
  return CS_COMPARE (first, second);
}

static int
compare_processes (const CsDraftThread *first, const CsDraftThread *second)
{
  if (first->rank != second->rank)
    return compare_numbers (first->rank, second->rank);
  if (first->process_start != second->process_start)
    return compare_numbers (first->process_start, second->process_start);
  return compare_numbers (first->process, second->process);
}

static int
compare_threads (gconstpointer a, gconstpointer b)
{
  const CsDraftThread *first = *(CsDraftThread *const *) a;
  const CsDraftThread *second = *(CsDraftThread *const *) b;
  const int order = compare_processes (first, second);

  return order != 0 ? order : compare_numbers (first->number, second->number);
}

/* Gives the position after the last thread of the process that begins at @start. */
static guint
survey_process (const CsDraft *draft, guint start, gboolean *has_cost)
{
  guint end = start;

  for (*has_cost = FALSE;
       end < draft->threads->len
       && compare_processes (get_thread (draft, start), get_thread (draft, end)) == 0;
       end++)
    *has_cost |= get_thread (draft, end)->costs->len > 0;
  return end;
}

/* Processes without cost, such as a script that starts the program, would only shift its numbers.
 * But no rank is left with none. */
static void
number_threads (const CsDraft *draft)
{
  guint32 n_numbered = 0;

  for (guint start = 0; start < draft->threads->len;)
    {
      gboolean has_cost;
      const guint end = survey_process (draft, start, &has_cost);
      const gboolean ends_rank =
        end == draft->threads->len
        || get_thread (draft, end)->rank != get_thread (draft, start)->rank;

      if (has_cost || (ends_rank && n_numbered == 0))
        for (; start < end; start++)
          get_thread (draft, start)->number = n_numbered++;
      else
        g_ptr_array_remove_range (draft->threads, start, end - start);
      n_numbered = ends_rank ? 0 : n_numbered;
    }
}

void
cs_draft_settle_threads (CsDraft *draft, guint n_metrics)
{
  for (guint metric = 0; metric < n_metrics; metric++)
    drop_unsampled (draft, metric);
  g_ptr_array_sort (draft->threads, compare_threads);
  number_threads (draft);
}
