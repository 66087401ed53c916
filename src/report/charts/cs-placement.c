#include "report/charts/cs-placement.h"

#include <math.h>

#include "model/cs-compare.h"
#include "report/charts/cs-chart-style.h"

/* How much of its slot a rank's threads take. The rest sets it off from its neighbours. */
#define SLOT_FILL 0.8

static CsPlacement *
placement_new (const CsThreadValues *values)
{
  CsPlacement *self = g_new0 (CsPlacement, 1);

  self->threads = g_array_new (FALSE, FALSE, sizeof (CsPlacedThread));
  self->slot_ids = g_array_new (FALSE, FALSE, sizeof (gint64));
  self->series_ids = g_array_new (FALSE, FALSE, sizeof (gint64));
  self->slots = cs_thread_values_get_grouping (values);
  return self;
}

static gint64
get_slot_id (const CsThread *thread, CsGrouping slots)
{
  if (slots == CS_GROUPING_THREAD)
    return thread->thread;
  return slots == CS_GROUPING_RANK ? thread->rank : thread->node;
}

static guint
find_end_of_rank (const CsThreadValues *values, guint start)
{
  const gint64 rank = cs_thread_values_get_thread (values, start)->rank;
  guint end = start + 1;

  while (end < cs_thread_values_get_length (values)
         && cs_thread_values_get_thread (values, end)->rank == rank)
    end++;
  return end;
}

static void
add_slot (CsPlacement *self, const CsThreadValues *values, guint start, guint end)
{
  const gint64 id = get_slot_id (cs_thread_values_get_thread (values, start), self->slots);

  for (guint i = start; i < end; i++)
    {
      const guint series = i - start;
      const double offset = SLOT_FILL * ((series + 0.5) / (end - start) - 0.5);
      const CsPlacedThread placed = { i, series, self->slot_ids->len + 0.5 + offset };
      const gint64 number = cs_thread_values_get_thread (values, i)->thread;

      if (series == self->series_ids->len)
        g_array_append_val (self->series_ids, number);
      else if (g_array_index (self->series_ids, gint64, series) != number)
        g_array_index (self->series_ids, gint64, series) = CS_UNKNOWN_ID;

      if (!isnan (cs_thread_values_get_values (values)[i]))
        g_array_append_val (self->threads, placed);
    }
  g_array_append_val (self->slot_ids, id);
}

static gboolean
do_ids_repeat (const GArray *ids)
{
  for (guint i = 1; i < ids->len; i++)
    if (g_array_index (ids, gint64, i) <= g_array_index (ids, gint64, i - 1))
      return TRUE;
  return FALSE;
}

static void
number_slots (CsPlacement *self, guint n_slots)
{
  self->are_ids_ordinal = TRUE;
  g_array_set_size (self->slot_ids, n_slots);
  for (guint i = 0; i < n_slots; i++)
    g_array_index (self->slot_ids, gint64, i) = i + 1;
}

CsPlacement *
cs_placement_new_by_rank (const CsThreadValues *values)
{
  CsPlacement *self = placement_new (values);
  const guint length = cs_thread_values_get_length (values);
  const gboolean has_ranks = length > 0 && find_end_of_rank (values, 0) < length;

  if (has_ranks)
    self->slots = CS_GROUPING_RANK;
  for (guint start = 0, end; start < length; start = end)
    {
      end = has_ranks ? find_end_of_rank (values, start) : start + 1;
      add_slot (self, values, start, end);
    }

  if (do_ids_repeat (self->slot_ids))
    number_slots (self, self->slot_ids->len);

  self->has_groups = self->series_ids->len > 1;
  if (!self->has_groups || self->series_ids->len > CS_N_SERIES_COLORS)
    {
      g_array_set_size (self->series_ids, 0);
      for (guint i = 0; i < self->threads->len; i++)
        g_array_index (self->threads, CsPlacedThread, i).series = 0;
    }
  return self;
}

static int
compare_values (gconstpointer first, gconstpointer second, gpointer user_data)
{
  const double *numbers = user_data;
  const double a = numbers[((const CsPlacedThread *) first)->position];
  const double b = numbers[((const CsPlacedThread *) second)->position];

  return CS_COMPARE (a, b);
}

CsPlacement *
cs_placement_new_sorted (const CsThreadValues *values)
{
  CsPlacement *self = placement_new (values);
  const double *numbers = cs_thread_values_get_values (values);

  for (guint i = 0; i < cs_thread_values_get_length (values); i++)
    if (!isnan (numbers[i]))
      g_array_append_vals (self->threads, &(CsPlacedThread){ .position = i }, 1);
  g_array_sort_with_data (self->threads, compare_values, (gpointer) numbers);

  for (guint i = 0; i < self->threads->len; i++)
    g_array_index (self->threads, CsPlacedThread, i).x = i + 0.5;
  number_slots (self, self->threads->len);
  return self;
}

CsPlacement *
cs_placement_new_part (const CsPlacement *whole, guint first_slot, guint n_slots)
{
  CsPlacement *self = g_memdup2 (whole, sizeof (CsPlacement));

  self->series_ids = g_array_ref (whole->series_ids);
  self->slot_ids = g_array_new (FALSE, FALSE, sizeof (gint64));
  for (guint i = 0; i < n_slots; i++)
    g_array_append_val (self->slot_ids, g_array_index (whole->slot_ids, gint64, first_slot + i));

  self->threads = g_array_new (FALSE, FALSE, sizeof (CsPlacedThread));
  for (guint i = 0; i < whole->threads->len; i++)
    {
      CsPlacedThread thread = g_array_index (whole->threads, CsPlacedThread, i);

      thread.x -= first_slot;
      if (thread.x >= 0 && thread.x < n_slots)
        g_array_append_val (self->threads, thread);
    }
  return self;
}

void
cs_placement_free (CsPlacement *self)
{
  g_array_unref (self->threads);
  g_array_unref (self->slot_ids);
  g_array_unref (self->series_ids);
  g_free (self);
}
