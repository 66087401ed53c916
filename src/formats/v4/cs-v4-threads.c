#include "formats/v4/cs-v4-threads.h"

#include <glib/gi18n.h>

#include "formats/cs-audited-threads.h"
#include "formats/v4/cs-v4-cells.h"
#include "model/cs-bulk.h"
#include "model/cs-error.h"

#define VALUE_SIZE 12
#define INDEX_ENTRY_SIZE 10
#define CONTEXTS_PER_UPDATE 1024
#define NO_THREAD G_MAXUINT

struct _CsV4Threads
{
  GObject parent_instance;

  CsV4Database *database;
  CsFile *file;
  CsV4Table contexts;
  guint *threads_by_profile;
  CsWarnings *warnings;
};

/* What is added and what is taken away are kept apart, so that they can cancel exactly. */
typedef struct
{
  const CsV4Threads *threads;
  const CsV4Metric *metric;
  CsReader *reader;
  CsV4Scan *summary; /* to compare each context with, or NULL */
  double *added;
  double *taken;
} Gathering;

static void cs_v4_threads_source_init (CsThreadSourceInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsV4Threads,
                               cs_v4_threads,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_THREAD_SOURCE,
                                                      cs_v4_threads_source_init))

/* Where one context's values lie, in order of key. */
typedef struct
{
  guint64 values;
  guint64 n_values;
  CsV4Table index;
} Block;

static Block
find_block (const CsV4Threads *self, CsReader *reader, guint32 id)
{
  const guint8 *record;
  Block block;

  if (id >= self->contexts.count)
    return (Block){ 0 };

  record = cs_reader_peek (reader, cs_v4_table_locate (&self->contexts, id), 0x20);
  block =
    (Block){ cs_load_le64 (record + 0x08),
             cs_load_le64 (record),
             { cs_load_le64 (record + 0x18), cs_load_le16 (record + 0x10), INDEX_ENTRY_SIZE } };
  cs_reader_expect_array (reader, block.values, block.n_values, VALUE_SIZE, 0);
  return block;
}

static CsV4Key
get_key (CsReader *reader, const Block *block, guint position)
{
  return cs_reader_le16 (reader, cs_v4_table_locate (&block->index, position));
}

/* The values under the block's key at @position, one for each thread that has any. */
static CsV4Table
get_values (const CsV4Threads *self, CsReader *reader, const Block *block, guint position)
{
  const guint64 first = cs_reader_le64 (reader, cs_v4_table_locate (&block->index, position) + 2);
  const guint64 end =
    position + 1 < block->index.count
      ? cs_reader_le64 (reader, cs_v4_table_locate (&block->index, position + 1) + 2)
      : block->n_values;

  if (first <= end && end <= block->n_values
      && end - first <= self->database->profiles->table.count)
    return (CsV4Table){ block->values + first * VALUE_SIZE, end - first, VALUE_SIZE };

  cs_reader_fail (reader, _ ("the index of a context is out of order"));
  return (CsV4Table){ 0 };
}

static CsV4Table
find_values (const CsV4Threads *self, CsReader *reader, guint32 id, CsV4Key key)
{
  const Block block = find_block (self, reader, id);

  for (guint i = 0; i < block.index.count && reader->error == NULL; i++)
    if (get_key (reader, &block, i) == key)
      return get_values (self, reader, &block, i);
  return (CsV4Table){ 0 };
}

/* The thread that a value is for, or NO_THREAD. */
static inline guint
read_value (const CsV4Threads *self, CsReader *reader, guint64 offset, double *value)
{
  const guint8 *pair = cs_reader_peek (reader, offset, VALUE_SIZE);
  const guint32 profile = cs_load_le32 (pair);

  *value = cs_value_from_stored (cs_double_from_bits (cs_load_le64 (pair + 4)));
  if (profile < self->database->profiles->table.count)
    return self->threads_by_profile[profile];

  cs_reader_fail (reader, _ ("it names a thread that profile.db does not have"));
  return NO_THREAD;
}

static void
compare_with_summary (const Gathering *gathering,
                      guint32 id,
                      CsV4Scope scope,
                      double sum,
                      double magnitude)
{
  const CsV4Key key = gathering->metric->summary_keys[CS_V4_SUM][scope];
  double expected;

  if (gathering->summary == NULL || key == CS_V4_NO_KEY
      || gathering->metric->thread_keys[scope] == CS_V4_NO_KEY || gathering->reader->error != NULL)
    return;

  expected = cs_v4_scan_find_value (gathering->summary, id, key);
  if (!isnan (expected) && !(fabs (sum - expected) <= CS_FULL_PRECISION.tolerance * magnitude))
    cs_warn_of_thread_sum (gathering->threads->warnings, "cct.db");
}

static void
gather (const Gathering *gathering, CsRow row, CsV4Scope scope, int weight)
{
  const CsV4Threads *self = gathering->threads;
  double *sums = weight > 0 ? gathering->added : gathering->taken;
  const guint32 id = self->database->tree->id[row];
  double sum = 0;
  double magnitude = 0;
  CsV4Table values;

  if (weight == 0)
    return;

  values = find_values (self, gathering->reader, id, gathering->metric->thread_keys[scope]);
  for (guint i = 0; i < values.count; i++)
    {
      double value;
      const guint thread =
        read_value (self, gathering->reader, cs_v4_table_locate (&values, i), &value);

      if (thread == NO_THREAD)
        continue;
      sums[thread] += value;
      sum += value;
      magnitude += fabs (value);
    }
  compare_with_summary (gathering, id, scope, sum, magnitude);
}

static void
gather_inclusive (const Gathering *gathering, CsRow target)
{
  const CsV4Database *database = gathering->threads->database;
  const CsRow *end = database->tree->end;

  for (CsRow row = target; row < end[target];
       row = database->row_flags[row] & CS_V4_ROW_SPLIT ? row + 1 : end[row])
    for (CsV4Scope scope = CS_V4_EXECUTION; scope <= CS_V4_FUNCTION; scope++)
      gather (gathering, row, scope, cs_v4_database_weigh (database, row, scope, target));
}

static void
gather_exclusive (const Gathering *gathering, CsRow row)
{
  const CsTree *tree = gathering->threads->database->tree;

  gather (gathering, row, row == CS_ROOT_ROW ? CS_V4_EXECUTION : CS_V4_FUNCTION, 1);

  /* On a thread, even "lex_aware" includes the loops inside a loop. */
  if (tree->kind[row] == CS_KIND_LOOP)
    for (CsRow child = row + 1; child < tree->end[row]; child = tree->end[child])
      gather (gathering, child, CS_V4_FUNCTION, tree->kind[child] == CS_KIND_LOOP ? -1 : 0);
}

static gboolean
cs_v4_threads_add_rows (CsThreadSource *source,
                        CsInput input_number,
                        const GArray *rows,
                        double *values,
                        CsProgress *progress,
                        GError **error)
{
  const CsV4Threads *self = CS_V4_THREADS (source);
  const CsV4Input *input = cs_v4_database_get_input (self->database, input_number);
  const guint n_threads = cs_thread_list_get_length (self->database->profiles->threads);
  g_autoptr (CsReader) reader = cs_reader_new (self->file);
  g_autofree double *added = g_new0 (double, n_threads + 1);
  g_autofree double *taken = g_new0 (double, n_threads + 1);
  g_autoptr (CsV4Scan) summary =
    rows->len <= CS_AUDIT_FEW_ROWS ? cs_v4_scan_new (self->database->profiles) : NULL;
  const Gathering gathering = { self,   cs_v4_database_get_metric (self->database, input->metric),
                                reader, summary,
                                added,  taken };
  gboolean is_known = TRUE;

  if (summary != NULL)
    cs_v4_scan_begin (summary, self->database->profiles, CS_V4_SUMMARY_PROFILE);
  for (guint i = 0; i < rows->len; i++)
    {
      const CsRow row = g_array_index (rows, CsRow, i);

      if (!cs_progress_update (progress, i, rows->len, error))
        return FALSE;

      if (input->cost == CS_COST_INCLUSIVE)
        gather_inclusive (&gathering, row);
      else
        gather_exclusive (&gathering, row);
      is_known &= gathering.metric->thread_keys[CS_V4_FUNCTION] != CS_V4_NO_KEY
                  || !(self->database->row_flags[row] & CS_V4_ROW_SPLIT);
    }

  for (guint i = 0; i < n_threads; i++)
    values[i] += is_known ? cs_value_add (added[i], -taken[i]) : NAN;
  return cs_reader_check (reader, error) && (summary == NULL || cs_v4_scan_check (summary, error));
}

/* Added up, these make a checksum that does not depend on the order of the values. */
static inline guint64
hash_value (guint32 id, CsV4Key key, double value)
{
  const guint64 odd = G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  guint64 bits;

  memcpy (&bits, &value, sizeof bits);
  return (bits ^ bits >> 32) * (((guint64) id << 17 | (guint64) key << 1 | 1) * odd);
}

static gboolean
hash_contexts (const CsV4Threads *self, guint64 *hashes, CsProgress *progress, GError **error)
{
  g_autoptr (CsReader) reader = cs_reader_new (self->file);
  guint64 n_claimed = 0;

  for (guint32 id = 0; id < self->contexts.count && reader->error == NULL; id++)
    {
      const Block block = find_block (self, reader, id);

      if (id % CONTEXTS_PER_UPDATE == 0
          && !cs_progress_update (progress, id, self->contexts.count, error))
        return FALSE;

      /* Blocks that overlap could make a small file take hours. */
      n_claimed += MAX (block.n_values, block.index.count);
      cs_reader_expect_array (reader, 0, n_claimed, INDEX_ENTRY_SIZE, 0);
      for (guint i = 0; i < block.index.count && reader->error == NULL; i++)
        {
          const CsV4Key key = get_key (reader, &block, i);
          const CsV4Table values = get_values (self, reader, &block, i);

          for (guint j = 0; j < values.count; j++)
            {
              double value;
              const guint thread =
                read_value (self, reader, cs_v4_table_locate (&values, j), &value);

              if (thread != NO_THREAD)
                hashes[thread] += hash_value (id, key, value);
            }
        }
    }
  return cs_reader_check (reader, error);
}

static gboolean
hash_profiles (const CsV4Profiles *profiles, guint64 *hashes, CsProgress *progress, GError **error)
{
  const guint n_threads = cs_thread_list_get_length (profiles->threads);
  g_autoptr (CsV4Scan) scan = cs_v4_scan_new (profiles);

  for (guint i = 0; i < n_threads; i++)
    {
      guint64 hash = 0;
      CsV4Pairs pairs;

      if (!cs_progress_update (progress, i, n_threads, error))
        return FALSE;

      cs_v4_scan_begin (scan, profiles, cs_thread_list_get (profiles->threads, i)->slot);
      while (cs_v4_scan_next_context (scan))
        while (cs_v4_scan_next_pairs (scan, &pairs))
          for (const guint8 *pair = pairs.start; pair < pairs.end; pair += CS_V4_VALUE_SIZE)
            hash += hash_value (scan->id, cs_v4_pair_get_key (pair), cs_v4_pair_get_value (pair));
      hashes[i] = hash;
    }
  return cs_v4_scan_check (scan, error);
}

/* Each thread's checksum, from each of the two files. */
typedef struct
{
  const CsV4Threads *threads;
  CsProgress *progress;
  guint64 *by_context;
  guint64 *by_profile;
} Checksums;

static gboolean
hash_file (guint part, guint n_parts, gpointer user_data, GError **error)
{
  const Checksums *sums = user_data;

  return part == 0 ? hash_contexts (sums->threads, sums->by_context, sums->progress, error)
                   : hash_profiles (sums->threads->database->profiles, sums->by_profile,
                                    sums->progress, error);
}

static gboolean
cs_v4_threads_verify (CsThreadSource *source, CsProgress *progress, GError **error)
{
  const CsV4Threads *self = CS_V4_THREADS (source);
  const CsThreadList *threads = self->database->profiles->threads;
  const guint n_threads = cs_thread_list_get_length (threads);
  g_autofree guint64 *by_context = g_new0 (guint64, n_threads + 1);
  g_autofree guint64 *by_profile = g_new0 (guint64, n_threads + 1);

  cs_progress_begin (progress, _ ("Reading values"));
  if (!cs_bulk_run (2, hash_file, &(Checksums){ self, progress, by_context, by_profile }, error))
    return FALSE;

  for (guint i = 0; i < n_threads; i++)
    if (by_context[i] != by_profile[i])
      {
        g_autofree char *label = cs_thread_list_dup_label (threads, i);

        return cs_fail_in_file (error, CS_ERROR_DAMAGED, cs_file_get_path (self->file),
                                _ ("its values for %s are not those in profile.db, so one of the "
                                   "two is damaged or from another run"),
                                label);
      }
  return TRUE;
}

static gboolean
cs_v4_threads_scan (CsThreadSource *source,
                    const CsScanRequest *request,
                    CsProgress *progress,
                    GError **error)
{
  return cs_v4_read_cells (CS_V4_THREADS (source)->database, request, FALSE, progress, error);
}

static gboolean
cs_v4_threads_is_quick_by_row (CsThreadSource *source)
{
  return TRUE;
}

static CsThreadList *
cs_v4_threads_get_threads (CsThreadSource *source)
{
  return CS_V4_THREADS (source)->database->profiles->threads;
}

static gboolean
cs_v4_threads_has_input (CsThreadSource *source, CsInput input)
{
  return cs_v4_input_is_sum (cs_v4_database_get_input (CS_V4_THREADS (source)->database, input));
}

static void
cs_v4_threads_source_init (CsThreadSourceInterface *iface)
{
  iface->get_threads = cs_v4_threads_get_threads;
  iface->has_input = cs_v4_threads_has_input;
  iface->add_rows = cs_v4_threads_add_rows;
  iface->scan = cs_v4_threads_scan;
  iface->verify = cs_v4_threads_verify;
  iface->is_quick_by_row = cs_v4_threads_is_quick_by_row;
}

static void
cs_v4_threads_finalize (GObject *object)
{
  CsV4Threads *self = CS_V4_THREADS (object);

  g_clear_pointer (&self->database, cs_v4_database_unref);
  g_clear_pointer (&self->file, cs_file_unref);
  g_clear_pointer (&self->threads_by_profile, g_free);
  g_clear_object (&self->warnings);

  G_OBJECT_CLASS (cs_v4_threads_parent_class)->finalize (object);
}

static void
cs_v4_threads_class_init (CsV4ThreadsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_v4_threads_finalize;
}

static void
cs_v4_threads_init (CsV4Threads *self)
{
  self->warnings = cs_warnings_new ();
}

CsV4Threads *
cs_v4_threads_open (CsV4Database *database, const char *path, GError **error)
{
  const CsV4Profiles *profiles = database->profiles;
  g_autoptr (CsReader) reader = cs_v4_open_file (path, CS_V4_CCT, error);
  g_autoptr (CsV4Threads) self = NULL;

  if (reader == NULL)
    return NULL;

  self = g_object_new (CS_TYPE_V4_THREADS, NULL);
  self->database = cs_v4_database_ref (database);
  self->file = cs_file_ref (reader->file);
  self->contexts = cs_v4_read_table (reader, CS_V4_CCT_CONTEXTS, 32);

  self->threads_by_profile = g_new (guint, profiles->table.count);
  for (guint i = 0; i < profiles->table.count; i++)
    self->threads_by_profile[i] = NO_THREAD;
  for (guint i = 0; i < cs_thread_list_get_length (profiles->threads); i++)
    self->threads_by_profile[cs_thread_list_get (profiles->threads, i)->slot] = i;

  return cs_reader_check (reader, error) ? g_steal_pointer (&self) : NULL;
}

CsWarnings *
cs_v4_threads_get_warnings (const CsV4Threads *self)
{
  return self->warnings;
}
