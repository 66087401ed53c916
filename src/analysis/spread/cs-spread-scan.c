#include "analysis/spread/cs-spread-scan.h"

#include "analysis/spread/cs-feeds.h"
#include "model/cs-bulk.h"
#include "model/cs-tally.h"

/* Always as many, so that the last digits do not depend on the machine. */
#define N_PARTS 2

/* The first pass finds each row's maximum, which the second needs to tell who is active. */
typedef struct
{
  double max;
  double min;
  double sum;
  double squares;    /* of the distances from the mean */
  guint32 count;     /* of the values in those */
  guint32 n_reached; /* with undefined values too */
  guint32 n_leading; /* how many listed groups from the first all reached the row */
  guint32 n_active;
  guint32 worst;
} Accumulator;

/* Of some of the groups. */
typedef struct
{
  const CsThreadPlan *plan;
  const CsFeeds *feeds;
  CsProgress *progress;
  GArray *threads;
  CsCoverage coverage;
  gboolean is_plain;
  gboolean is_second_pass;

  guint32 root_slot; /* after those of the rows */
  CsTally *tally;
  Accumulator *accumulators;
  GArray *listed; /* the positions of the groups that count */

  /* The values of the first threads, which the second pass need not read again. */
  guint max_kept;
  guint32 *kept_slots;
  double *kept_values;
  guint n_kept;
  guint n_kept_threads;
  gboolean is_full;

  /* What the formula gives on a listed group in a row that it did not reach. */
  double *zeros;
  guint n_unreached_zero;
  guint n_unreached_undefined;
} Scan;

static double
evaluate (const Scan *self, const double *operands)
{
  if (self->is_plain)
    return operands[0];
  return cs_thread_plan_evaluate (
    self->plan,
    &(CsPlanOperands){ { [CS_PLACE_ROW] = operands,
                         [CS_PLACE_ROOT] = cs_tally_get (self->tally, self->root_slot) } });
}

static inline void
note_maximum (Accumulator *accumulator, double value, guint group, guint n_listed_before)
{
  accumulator->n_reached++;
  accumulator->n_leading += accumulator->n_leading == n_listed_before;
  if (value > accumulator->max)
    {
      accumulator->max = value;
      accumulator->worst = group;
    }
}

/* Welford's method, which does not lose small differences between large values. */
static inline void
note_value (Accumulator *accumulator, double value, CsCoverage coverage)
{
  const gboolean is_active = value > CS_ACTIVE_FRACTION * fmax (accumulator->max, 0);
  double distance;

  if (isnan (value) || (coverage == CS_COVERAGE_ACTIVE && !is_active))
    return;

  distance = accumulator->count > 0 ? value - accumulator->sum / accumulator->count : 0;
  accumulator->count++;
  accumulator->sum += value;
  accumulator->squares += distance * (value - accumulator->sum / accumulator->count);
  accumulator->min = MIN (accumulator->min, value);
  accumulator->n_active += is_active;
}

static void
finish_first_pass_of_group (Scan *self, guint group, guint n_threads_done)
{
  const CsTally *tally = self->tally;
  const gboolean keeps = !self->is_full && self->n_kept + tally->n_touched <= self->max_kept;

  for (guint32 i = 0; i < tally->n_touched; i++)
    if (tally->touched[i] != self->root_slot)
      {
        const double value = evaluate (self, cs_tally_get (tally, tally->touched[i]));

        note_maximum (&self->accumulators[tally->touched[i]], value, group, self->listed->len);
        if (keeps)
          {
            self->kept_slots[self->n_kept] = tally->touched[i];
            self->kept_values[self->n_kept++] = value;
          }
      }

  self->is_full = !keeps;
  if (keeps)
    self->n_kept_threads = n_threads_done;
  if (tally->n_touched > 0 || cs_thread_plan_counts_idle (self->plan, group, self->coverage))
    {
      const double unreached = evaluate (self, self->zeros);

      g_array_append_val (self->listed, group);
      self->n_unreached_zero += unreached == 0;
      self->n_unreached_undefined += !!isnan (unreached);
    }
}

static void
finish_second_pass_of_group (Scan *self)
{
  const CsTally *tally = self->tally;

  for (guint32 i = 0; i < tally->n_touched; i++)
    if (tally->touched[i] != self->root_slot)
      note_value (&self->accumulators[tally->touched[i]],
                  evaluate (self, cs_tally_get (tally, tally->touched[i])), self->coverage);
}

static guint
get_group (const Scan *self, guint step)
{
  return self->plan->group_of_thread[g_array_index (self->threads, guint, step)];
}

static void
add_thread_cb (guint step, const GArray *cells, gpointer user_data)
{
  Scan *self = user_data;

  cs_feeds_add_cells (self->feeds, cells, self->tally);
  if (step + 1 < self->threads->len && get_group (self, step + 1) == get_group (self, step))
    return;

  if (self->is_second_pass)
    finish_second_pass_of_group (self);
  else
    finish_first_pass_of_group (self, get_group (self, step), step + 1);
  cs_tally_clear (self->tally);
}

static int
compare_groups (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const guint *group_of_thread = user_data;

  return cs_row_compare (&group_of_thread[*(const guint *) a],
                         &group_of_thread[*(const guint *) b]);
}

static void
add_zeros (const Scan *self, Accumulator *accumulator)
{
  const guint n_zeros = self->listed->len - accumulator->n_reached;
  const double mean = accumulator->count > 0 ? accumulator->sum / accumulator->count : 0;
  guint first_zero;

  if (n_zeros == 0)
    return;

  first_zero = g_array_index (self->listed, guint, accumulator->n_leading);
  if (accumulator->max < 0 || (accumulator->max == 0 && first_zero < accumulator->worst))
    {
      accumulator->max = 0;
      accumulator->worst = first_zero;
    }
  accumulator->min = MIN (accumulator->min, 0);
  accumulator->squares +=
    mean * mean * accumulator->count * n_zeros / (accumulator->count + n_zeros);
  accumulator->count += n_zeros;
}

static CsSpread *
conclude (const Scan *self)
{
  const gboolean has_zeros = self->coverage != CS_COVERAGE_ACTIVE && self->n_unreached_zero > 0;
  CsSpread *spreads = g_new (CsSpread, self->root_slot);

  for (guint32 i = 0; i < self->root_slot; i++)
    {
      Accumulator *accumulator = &self->accumulators[i];

      if (has_zeros)
        add_zeros (self, accumulator);
      spreads[i] = (CsSpread){ accumulator->count, accumulator->n_active, accumulator->worst,
                               .min = accumulator->min, .max = accumulator->max };
      cs_spread_finish (&spreads[i], accumulator->sum, accumulator->squares);
    }
  return spreads;
}

static void
scan_init (Scan *self, const GArray *threads, guint start, guint end)
{
  const guint n_inputs = self->plan->inputs->len;

  self->threads = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = start; i < end; i++)
    {
      const guint thread = g_array_index (threads, guint, i);

      if (!cs_thread_plan_is_auxiliary (self->plan, self->plan->group_of_thread[thread],
                                        self->coverage))
        g_array_append_val (self->threads, thread);
    }
  self->tally = cs_tally_new (self->root_slot + 1, n_inputs);
  self->listed = g_array_new (FALSE, FALSE, sizeof (guint));
  self->kept_slots = g_new (guint32, self->max_kept);
  self->kept_values = g_new (double, self->max_kept);
  self->zeros = g_new0 (double, n_inputs + 1);
  self->accumulators = g_new (Accumulator, self->root_slot);
  for (guint i = 0; i < self->root_slot; i++)
    self->accumulators[i] = (Accumulator){ .max = -INFINITY, .min = INFINITY };
}

static void
scan_clear (Scan *self)
{
  g_array_unref (self->threads);
  cs_tally_free (self->tally);
  g_array_unref (self->listed);
  g_free (self->kept_slots);
  g_free (self->kept_values);
  g_free (self->zeros);
  g_free (self->accumulators);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scan, scan_clear)

static gboolean
scan_part (guint part, guint n_parts, gpointer user_data, GError **error)
{
  Scan *self = ((Scan **) user_data)[part];
  const CsScanRequest request = { self->plan->inputs, self->threads,
                                  cs_feeds_get_requested (self->feeds), add_thread_cb, self };

  if (self->is_second_pass)
    {
      for (guint i = 0; i < self->n_kept; i++)
        note_value (&self->accumulators[self->kept_slots[i]], self->kept_values[i], self->coverage);
      g_array_remove_range (self->threads, 0, self->n_kept_threads);
    }
  return self->threads->len == 0
         || cs_thread_source_scan (self->plan->source, &request, self->progress, error);
}

/* Leaves the whole first pass in @first, and the maxima in both. */
static void
join_maxima (Scan *first, Scan *second)
{
  for (guint i = 0; i < first->root_slot; i++)
    {
      Accumulator *a = &first->accumulators[i];
      Accumulator *b = &second->accumulators[i];

      a->n_reached += b->n_reached;
      a->n_leading += a->n_leading == first->listed->len ? b->n_leading : 0;
      a->worst = b->max > a->max ? b->worst : a->worst;
      a->max = b->max = MAX (a->max, b->max);
    }
  g_array_append_vals (first->listed, second->listed->data, second->listed->len);
  first->n_unreached_zero += second->n_unreached_zero;
  first->n_unreached_undefined += second->n_unreached_undefined;
  first->is_second_pass = second->is_second_pass = TRUE;
}

static void
join_values (Accumulator *a, const Accumulator *b)
{
  const double distance = a->count > 0 && b->count > 0 ? a->sum / a->count - b->sum / b->count : 0;

  a->squares +=
    b->squares + distance * distance * a->count * b->count / MAX (a->count + b->count, 1);
  a->count += b->count;
  a->sum += b->sum;
  a->min = MIN (a->min, b->min);
  a->n_active += b->n_active;
}

/* Where the group in the middle begins. */
static guint
find_middle (const GArray *threads, const guint *group_of_thread)
{
  const guint *positions = (const guint *) threads->data;
  guint middle = threads->len / 2;

  while (middle > 0 && group_of_thread[positions[middle - 1]] == group_of_thread[positions[middle]])
    middle--;
  return middle;
}

gboolean
cs_scan_spreads (const CsView *view,
                 const GArray *rows,
                 const CsThreadPlan *plan,
                 CsSpread **spreads,
                 CsProgress *progress,
                 GError **error)
{
  g_autoptr (CsFeeds) feeds = cs_feeds_new (view, rows, plan->inputs);
  g_autoptr (GArray) threads =
    cs_thread_list_dup_positions (cs_thread_source_get_threads (plan->source));
  g_auto (Scan) first = {
    .plan = plan,
    .feeds = feeds,
    .progress = progress,
    .coverage = cs_view_get_query (view)->spread.coverage,
    .is_plain = cs_formula_get_plain_input (plan->formula) != CS_NO_INPUT,
    .root_slot = rows->len,
    .max_kept = cs_experiment_get_tree (cs_view_get_experiment (view))->n_rows / N_PARTS,
  };
  g_auto (Scan) second = first;
  Scan *parts[N_PARTS] = { &first, &second };
  guint middle;

  g_array_sort_with_data (threads, compare_groups, plan->group_of_thread);
  middle = find_middle (threads, plan->group_of_thread);
  scan_init (&first, threads, 0, middle);
  scan_init (&second, threads, middle, threads->len);

  *spreads = NULL;
  if (!cs_bulk_run (N_PARTS, scan_part, parts, error))
    return FALSE;

  join_maxima (&first, &second);
  if (first.n_unreached_zero < first.listed->len && first.n_unreached_undefined < first.listed->len)
    return TRUE;
  if (!cs_bulk_run (N_PARTS, scan_part, parts, error))
    return FALSE;

  for (guint i = 0; i < rows->len; i++)
    join_values (&first.accumulators[i], &second.accumulators[i]);
  *spreads = conclude (&first);
  return TRUE;
}
