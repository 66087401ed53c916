#include "formats/v4/cs-v4-threads.h"

#include <glib/gi18n.h>

#include "formats/v4/cs-v4-cells.h"

#define VALUE_SIZE 12
#define INDEX_ENTRY_SIZE 10
#define NO_THREAD G_MAXUINT

struct _CsV4Threads
{
  GObject parent_instance;

  CsV4Database *database;
  CsFile *file;
  CsV4Table contexts;
  guint *threads_by_profile;
};

/* What is added and what is taken away are kept apart, so that they can cancel exactly. */
typedef struct
{
  const CsV4Threads *threads;
  const CsV4Key *keys;
  CsReader *reader;
  double *added;
  double *taken;
} Gathering;

static void cs_v4_threads_source_init (CsThreadSourceInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsV4Threads,
                               cs_v4_threads,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_THREAD_SOURCE,
                                                      cs_v4_threads_source_init))

/* The values that one context has under @key, one for each thread that has any. */
static CsV4Table
find_values (const CsV4Threads *self, CsReader *reader, guint32 id, CsV4Key key)
{
  const guint8 *record;
  guint64 n_values;
  guint64 values;
  CsV4Table index;

  if (id >= self->contexts.count)
    return (CsV4Table){ 0 };

  record = cs_reader_peek (reader, cs_v4_table_locate (&self->contexts, id), 0x20);
  n_values = cs_load_le64 (record);
  values = cs_load_le64 (record + 0x08);
  index =
    (CsV4Table){ cs_load_le64 (record + 0x18), cs_load_le16 (record + 0x10), INDEX_ENTRY_SIZE };
  cs_reader_expect_array (reader, values, n_values, VALUE_SIZE, 0);

  for (guint i = 0; i < index.count && reader->error == NULL; i++)
    if (cs_reader_le16 (reader, cs_v4_table_locate (&index, i)) == key)
      {
        const guint64 first = cs_reader_le64 (reader, cs_v4_table_locate (&index, i) + 2);
        const guint64 end = i + 1 < index.count
                              ? cs_reader_le64 (reader, cs_v4_table_locate (&index, i + 1) + 2)
                              : n_values;

        if (first <= end && end <= n_values && end - first <= self->database->profiles->table.count)
          return (CsV4Table){ values + first * VALUE_SIZE, end - first, VALUE_SIZE };
        cs_reader_fail (reader, _ ("the index of a context is out of order"));
      }
  return (CsV4Table){ 0 };
}

static void
gather (const Gathering *gathering, CsRow row, CsV4Scope scope, int weight)
{
  const CsV4Threads *self = gathering->threads;
  double *sums = weight > 0 ? gathering->added : gathering->taken;
  CsV4Table values;

  if (weight == 0)
    return;

  values =
    find_values (self, gathering->reader, self->database->tree->id[row], gathering->keys[scope]);
  for (guint i = 0; i < values.count; i++)
    {
      const guint8 *pair =
        cs_reader_peek (gathering->reader, cs_v4_table_locate (&values, i), VALUE_SIZE);
      const guint32 profile = cs_load_le32 (pair);

      if (profile >= self->database->profiles->table.count)
        cs_reader_fail (gathering->reader, _ ("it names a thread that profile.db does not have"));
      else if (self->threads_by_profile[profile] != NO_THREAD)
        sums[self->threads_by_profile[profile]] +=
          cs_value_from_stored (cs_double_from_bits (cs_load_le64 (pair + 4)));
    }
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

  /* The stored per-thread "lex_aware" wrongly includes the loops inside a loop. */
  if (tree->kind[row] == CS_KIND_LOOP && gathering->keys[CS_V4_LEX_AWARE] != CS_V4_NO_KEY)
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
  const Gathering gathering = {
    self, cs_v4_database_get_metric (self->database, input->metric)->thread_keys, reader, added,
    taken
  };
  gboolean is_known = TRUE;

  for (guint i = 0; i < rows->len; i++)
    {
      const CsRow row = g_array_index (rows, CsRow, i);

      if (!cs_progress_update (progress, i, rows->len, error))
        return FALSE;

      if (input->cost == CS_COST_INCLUSIVE)
        gather_inclusive (&gathering, row);
      else
        gather_exclusive (&gathering, row);
      is_known &= gathering.keys[CS_V4_FUNCTION] != CS_V4_NO_KEY
                  || !(self->database->row_flags[row] & CS_V4_ROW_SPLIT);
    }

  for (guint i = 0; i < n_threads; i++)
    values[i] += is_known ? cs_value_add (added[i], -taken[i]) : NAN;
  return cs_reader_check (reader, error);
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
  iface->is_quick_by_row = cs_v4_threads_is_quick_by_row;
}

static void
cs_v4_threads_finalize (GObject *object)
{
  CsV4Threads *self = CS_V4_THREADS (object);

  g_clear_pointer (&self->database, cs_v4_database_unref);
  g_clear_pointer (&self->file, cs_file_unref);
  g_clear_pointer (&self->threads_by_profile, g_free);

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
