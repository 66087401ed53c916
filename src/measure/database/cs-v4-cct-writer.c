#include <glib/gi18n.h>
#include <math.h>

#include "formats/v4/cs-v4-profiles.h"
#include "measure/database/cs-v4-blocks.h"

#define TABLE_HEADER_SIZE 16
#define CONTEXT_SIZE 32

/* So many values are turned round in memory at once, unless one context has more. */
#define RANGE_SIZE (2 << 20)

typedef struct
{
  const CsV4Job *job;
  const guint64 *counts;
  const CsV4Block *profiles;
  gsize n_profiles;
  CsReader *index_reader;
  CsReader *value_reader;
  CsV4Output scratch;
  GArray *blocks;
  GArray *summary;
} Transposition;

static guint64
locate_run (const CsV4Block *profile, guint32 run)
{
  return profile->index + (guint64) run * CS_V4_INDEX_ENTRY_SIZE;
}

/* The first run of a context from @first on. */
static guint32
find_run (const Transposition *self, const CsV4Block *profile, CsNode first)
{
  guint32 low = 0;

  for (guint32 high = profile->n_runs; low < high;)
    {
      const guint32 middle = low + (high - low) / 2;

      if (cs_reader_le32 (self->index_reader, locate_run (profile, middle)) < first)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* Appends the profile's values to the cells of the contexts from @first up to @end. @tails has
 * where each context's have come to, and @limits where they must stop. */
static void
read_profile (const Transposition *self,
              const CsV4Block *profile,
              CsNode first,
              CsNode end,
              CsV4Cell **tails,
              CsV4Cell *const *limits)
{
  for (guint32 run = find_run (self, profile, first); run < profile->n_runs; run++)
    {
      const CsNode context = cs_reader_le32 (self->index_reader, locate_run (profile, run));
      guint64 value =
        cs_reader_le64 (self->index_reader, locate_run (profile, run) + sizeof context);
      const guint64 stop =
        run + 1 < profile->n_runs
          ? cs_reader_le64 (self->index_reader, locate_run (profile, run + 1) + sizeof context)
          : profile->n_values;

      if (context < first || context >= end)
        return;

      for (; value < stop && tails[context - first] < limits[context - first]; value++)
        {
          const guint8 *bytes = cs_reader_peek (
            self->value_reader, profile->values + value * CS_V4_VALUE_SIZE, CS_V4_VALUE_SIZE);

          *tails[context - first]++ =
            (CsV4Cell){ profile->owner, cs_load_le16 (bytes),
                        cs_double_from_bits (cs_load_le64 (bytes + sizeof (guint16))) };
        }
    }
}

/* By key, and for each key in the order of the profiles, as they came. */
static CsV4Cell *
dup_sorted (const CsV4Cell *cells, gsize n_cells)
{
  CsV4Cell *sorted = g_new0 (CsV4Cell, n_cells);
  g_autofree gsize *places = NULL;
  guint n_keys = 0;

  for (gsize i = 0; i < n_cells; i++)
    n_keys = MAX (n_keys, cells[i].key + 1U);
  places = g_new0 (gsize, n_keys + 1);
  for (gsize i = 0; i < n_cells; i++)
    places[cells[i].key + 1]++;
  for (guint key = 1; key < n_keys; key++)
    places[key] += places[key - 1];
  for (gsize i = 0; i < n_cells; i++)
    sorted[places[cells[i].key]++] = cells[i];
  return sorted;
}

/* Whole amounts are added up as such, so that 0.1 and 0.2 seconds make 0.3. */
static double
add_up (const CsV4Cell *cells, gsize n_cells, double amount_per_unit)
{
  long double sum = 0;

  for (gsize i = 0; i < n_cells; i++)
    sum += amount_per_unit != 1 ? rint (cells[i].value * amount_per_unit) : cells[i].value;
  return (double) sum / amount_per_unit;
}

static void
put_context (Transposition *self, CsNode context, const CsV4Cell *unsorted, gsize n_cells)
{
  const double *units = cs_numbering_get_amounts_per_unit (self->job->numbering);
  g_autofree CsV4Cell *cells = dup_sorted (unsorted, n_cells);
  CsV4Output *out = &self->scratch;
  CsV4Block block = { context, 0, n_cells, out->at };

  for (gsize i = 0; i < n_cells; i++)
    {
      CS_V4_PUT (out, "I", cells[i].owner);
      cs_v4_output_put_double (out, cells[i].value);
    }

  block.index = out->at;
  for (gsize start = 0, end = 0; start < n_cells; start = end, block.n_runs++)
    {
      CsV4Cell sum = { context, cells[start].key };

      while (end < n_cells && cells[end].key == sum.key)
        end++;
      sum.value = add_up (cells + start, end - start, units[sum.key / CS_N_SCOPES]);
      g_array_append_val (self->summary, sum);
      CS_V4_PUT (out, "HQ", sum.key, start);
    }
  cs_v4_output_align (out, CS_BLOCK_ALIGNMENT, 0);
  g_array_append_val (self->blocks, block);
}

static void
put_range (Transposition *self, CsNode first, CsNode end, guint64 n_cells)
{
  g_autofree CsV4Cell *cells = g_new0 (CsV4Cell, n_cells + 1);
  g_autofree CsV4Cell **starts = g_new (CsV4Cell *, end - first + 1);
  g_autofree CsV4Cell **tails = NULL;

  starts[0] = cells;
  for (CsNode context = first; context < end; context++)
    starts[context - first + 1] = starts[context - first] + self->counts[context];
  tails = g_memdup2 (starts, (end - first) * sizeof (CsV4Cell *));

  for (gsize i = 0; i < self->n_profiles; i++)
    read_profile (self, &self->profiles[i], first, end, tails, starts + 1);
  for (CsNode context = first; context < end; context++)
    put_context (self, context, starts[context - first], self->counts[context]);
}

/* Where the contexts of @worker begin. Each gets about as many values. */
static CsNode
find_share (const Transposition *self, guint worker)
{
  const guint n_contexts = cs_numbering_get_n_contexts (self->job->numbering);
  guint64 total = 0;
  CsNode context = 0;

  for (CsNode i = 0; i < n_contexts; i++)
    total += self->counts[i] + 1;
  for (guint64 before = 0; context < n_contexts && before * self->job->team->size < total * worker;
       context++)
    before += self->counts[context] + 1;
  return context;
}

static gboolean
put_share (Transposition *self, GError **error)
{
  const CsNode start = find_share (self, self->job->team->worker);
  const CsNode stop = find_share (self, self->job->team->worker + 1);
  g_autofree char *path =
    g_build_filename (self->job->folder, cs_v4_get_file_marks (CS_V4_PROFILES)->name, NULL);
  g_autoptr (CsFile) file = cs_file_open (path, error);
  g_autoptr (CsReader) index_reader = NULL;
  g_autoptr (CsReader) value_reader = NULL;

  if (file == NULL)
    return FALSE;

  self->index_reader = index_reader = cs_reader_new (file);
  self->value_reader = value_reader = cs_reader_new_sequential (file);
  for (CsNode first = start, end = start; first < stop; first = end)
    {
      guint64 n_cells = self->counts[end++];

      while (end < stop && n_cells + self->counts[end] <= RANGE_SIZE)
        n_cells += self->counts[end++];
      if (!cs_progress_update (self->job->progress, first - start, stop - start, error))
        return FALSE;
      put_range (self, first, end, n_cells);
    }
  return cs_reader_check (index_reader, error) && cs_reader_check (value_reader, error);
}

static void
put_table (CsV4Output *out, const GArray *blocks)
{
  CS_V4_PUT (out, "QIB...", cs_v4_output_begin_section (out) + TABLE_HEADER_SIZE, blocks->len,
             CONTEXT_SIZE);
  for (guint i = 0; i < blocks->len; i++)
    {
      const CsV4Block *block = &g_array_index (blocks, CsV4Block, i);

      CS_V4_PUT (out, "QQH......Q", block->n_values, block->values, block->n_runs, block->index);
    }
  cs_v4_output_end_section (out, CS_V4_CCT_CONTEXTS);
}

gboolean
cs_v4_write_contexts (const CsV4Job *job,
                      const CsV4Block *profiles,
                      gsize n_profiles,
                      const guint64 *counts,
                      GArray *summary,
                      GError **error)
{
  g_autoptr (GArray) blocks = g_array_new (FALSE, FALSE, sizeof (CsV4Block));
  Transposition transposition = { job,        counts,           profiles,
                                  n_profiles, .blocks = blocks, .summary = summary };
  guint64 end;

  cs_progress_begin (job->progress, _ ("Writing the values of each context"));
  cs_v4_output_open_scratch (&transposition.scratch, job->folder);
  put_share (&transposition, error);
  if (!cs_v4_join_blocks (job, CS_V4_CCT, &transposition.scratch, blocks, &end, error))
    return FALSE;

  cs_team_gather_items (job->team, summary);
  if (cs_team_is_leader (job->team))
    {
      CsV4Output out;

      cs_v4_output_open_rest (&out, job->folder, CS_V4_CCT, end);
      put_table (&out, blocks);
      cs_v4_output_finish (&out, CS_V4_CCT, error);
    }
  return cs_team_agree (job->team, error);
}
