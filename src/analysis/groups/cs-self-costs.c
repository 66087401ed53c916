#include "analysis/groups/cs-self-costs.h"

#include <glib/gi18n.h>

#include "analysis/cs-function.h"
#include "model/cs-compare.h"
#include "model/cs-tally.h"

#define MOST_FUNCTIONS 32
#define LEAST_KEPT_SHARE 0.005

/* The cost of a sample is judged by the first few values. A larger one is no sample. */
#define N_JUDGED 4096
#define LONGEST_PERIOD 0.02
#define LEAST_SAMPLES 100

typedef struct
{
  guint member;
  CsProcedureId function;
  double cost;
} Entry;

typedef struct
{
  CsProcedureId function;
  guint count;
  double min;
  double max;
} Range;

typedef struct
{
  const CsMembers *members;
  const guint32 *function_of_row;
  GArray *threads; /* of guint, by member */
  CsTally *tally;
  GArray *entries;
  GArray *first_values;
} Scan;

static guint
get_member (const CsMembers *members, guint thread)
{
  return members->member_of_group[members->plan->group_of_thread[thread]];
}

static int
compare_threads (gconstpointer a, gconstpointer b, gpointer members)
{
  return CS_COMPARE (get_member (members, *(const guint *) a),
                     get_member (members, *(const guint *) b));
}

static void
add_thread_cb (guint step, const GArray *cells, gpointer user_data)
{
  const Scan *self = user_data;
  const guint *threads = (gconstpointer) self->threads->data;
  const guint member = get_member (self->members, threads[step]);

  for (guint i = 0; i < cells->len; i++)
    {
      const CsCell *cell = &g_array_index (cells, CsCell, i);

      if (self->function_of_row[cell->row] == 0)
        continue;
      cs_tally_add (self->tally, self->function_of_row[cell->row], 0, cell->value);
      if (self->first_values->len < N_JUDGED && cell->value > 0)
        g_array_append_vals (self->first_values, &cell->value, 1);
    }
  if (step + 1 < self->threads->len && get_member (self->members, threads[step + 1]) == member)
    return;

  for (guint32 i = 0; i < self->tally->n_touched; i++)
    {
      const Entry entry = { member, self->tally->touched[i],
                            *cs_tally_get (self->tally, self->tally->touched[i]) };

      if (entry.cost > LEAST_KEPT_SHARE * self->members->totals[member])
        g_array_append_vals (self->entries, &entry, 1);
    }
  cs_tally_clear (self->tally);
}

static int
compare_values (gconstpointer a, gconstpointer b)
{
  return CS_COMPARE (*(const double *) a, *(const double *) b);
}

/* Many contexts of a sampled run have just one sample. */
static double
guess_sample (GArray *values, CsUnit unit, double usual_total)
{
  double low;

  g_array_sort (values, compare_values);
  low = values->len > 0 ? g_array_index (values, double, values->len / 4) : 0;
  if (cs_unit_get_seconds (unit) > 0)
    return low * cs_unit_get_seconds (unit) <= LONGEST_PERIOD ? low : 0;
  return low == 1 || low * LEAST_SAMPLES <= usual_total ? low : 0;
}

static int
compare_ranges (gconstpointer first, gconstpointer second)
{
  const Range *a = first;
  const Range *b = second;

  return CS_COMPARE (b->max - b->min, a->max - a->min);
}

/* The widest first. */
static GArray *
list_ranges (const GArray *entries, guint n_procedures, guint n_members)
{
  g_autofree Range *all = g_new0 (Range, n_procedures);
  GArray *ranges = g_array_new (FALSE, FALSE, sizeof (Range));

  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);
      Range *range = &all[entry->function];

      range->min = range->count++ > 0 ? fmin (range->min, entry->cost) : entry->cost;
      range->max = fmax (range->max, entry->cost);
    }
  for (CsProcedureId id = 0; id < n_procedures; id++)
    if (all[id].count > 0)
      g_array_append_vals (
        ranges,
        &(Range){ id, .min = all[id].count == n_members ? all[id].min : 0, .max = all[id].max }, 1);
  g_array_sort (ranges, compare_ranges);
  return ranges;
}

static void
fill_table (CsSelfCosts *self, const Scan *scan, guint n_procedures)
{
  const guint n_members = scan->members->length;
  g_autoptr (GArray) ranges = list_ranges (scan->entries, n_procedures, n_members);
  g_autofree guint8 *features = g_new0 (guint8, n_procedures);
  const guint n_features = 1 + MIN (ranges->len, MOST_FUNCTIONS);
  double *values = g_new0 (double, (gsize) n_features *n_members);
  double sum = 0;

  self->functions = g_new0 (CsProcedureId, n_features);
  for (guint i = 1; i < n_features; i++)
    {
      self->functions[i] = g_array_index (ranges, Range, i - 1).function;
      features[self->functions[i]] = i;
    }
  for (guint i = 0; i < scan->entries->len; i++)
    {
      const Entry *entry = &g_array_index (scan->entries, Entry, i);

      values[(gsize) features[entry->function] * n_members + entry->member] = entry->cost;
    }

  /* This also replaces what the other functions left there. */
  for (guint i = 0; i < n_members; i++)
    sum += values[i] = scan->members->totals[i];
  self->table =
    (CsFeatureTable){ values, n_members, n_features, fabs (sum) / n_members,
                      guess_sample (scan->first_values,
                                    cs_metric_get_info (scan->members->plan->metric)->unit,
                                    sum / n_members) };
}

CsSelfCosts *
cs_self_costs_read (const CsMembers *members,
                    const CsTree *tree,
                    CsInput input,
                    CsProgress *progress,
                    GError **error)
{
  CsThreadSource *source = members->plan->source;
  const guint n_procedures = cs_symbols_get_n_procedures (tree->symbols);
  g_autoptr (CsSelfCosts) self = g_new0 (CsSelfCosts, 1);
  g_autofree CsProcedureId *functions = cs_identify_functions (tree);
  g_autofree guint8 *is_frame = g_new0 (guint8, tree->n_rows);
  g_autoptr (GArray) inputs = g_array_append_val (g_array_new (FALSE, FALSE, sizeof input), input);
  g_autoptr (GArray) threads = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (CsTally) tally = cs_tally_new (n_procedures, 1);
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_autoptr (GArray) first_values = g_array_new (FALSE, FALSE, sizeof (double));
  Scan scan = { members, self->function_of_row = g_new0 (guint32, tree->n_rows),
                threads, tally,
                entries, first_values };

  for (CsRow row = 1; row < tree->n_rows; row++)
    if (cs_kind_is_frame (tree->kind[row]))
      {
        is_frame[row] = TRUE;
        self->function_of_row[row] = functions[tree->procedure[row]];
      }
  for (guint i = 0; i < cs_thread_list_get_length (cs_thread_source_get_threads (source)); i++)
    if (get_member (members, i) != G_MAXUINT)
      g_array_append_val (threads, i);
  g_array_sort_with_data (threads, compare_threads, (gpointer) members);

  cs_progress_begin (progress, _ ("Looking for groups"));
  if (!cs_thread_source_scan (source,
                              &(CsScanRequest){ inputs, threads, is_frame, add_thread_cb, &scan },
                              progress, error))
    return NULL;

  fill_table (self, &scan, n_procedures);
  return g_steal_pointer (&self);
}

void
cs_self_costs_free (CsSelfCosts *self)
{
  g_free ((gpointer) self->table.values);
  g_free (self->functions);
  g_free (self->function_of_row);
  g_free (self);
}
