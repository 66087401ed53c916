#include "formats/v4/cs-v4-profiles.h"

#include <glib/gi18n.h>

#include "formats/v4/cs-v4-identities.h"

#define PROFILE_IS_SUMMARY 1
#define ID_IS_PHYSICAL 1
#define ID_SIZE 16
#define MAX_IDS 255

typedef enum
{
  LEVEL_OTHER,
  LEVEL_NODE,
  LEVEL_RANK,
  LEVEL_THREAD,
  LEVEL_GPU_CONTEXT,
  LEVEL_GPU_STREAM,
  N_LEVELS,
} Level;

static void
warn_of_zeros (CsWarnings *warnings)
{
  cs_warnings_add (warnings, CS_WARNING_DAMAGE,
                   _ ("profile.db: a part of the file is blank, so numbers may be wrong. Copy that "
                      "file again, or run hpcprof again."));
}

/* Writers number the levels differently, so they are known by name. */
static void
read_levels (CsReader *meta, Level levels[G_MAXUINT8 + 1])
{
  static const char *const names[] = { "", "NODE", "RANK", "THREAD", "GPUCONTEXT", "GPUSTREAM" };
  const guint64 section = cs_v4_find_section (meta, CS_V4_META_ID_NAMES);
  const CsV4Table table = { cs_reader_le64 (meta, section), cs_reader_byte (meta, section + 0x08),
                            8 };

  for (guint i = 0; i < table.count; i++)
    {
      g_autofree char *name = cs_v4_dup_string (meta, cs_v4_table_locate (&table, i));

      for (Level level = LEVEL_NODE; level < N_LEVELS; level++)
        if (g_str_equal (name, names[level]))
          levels[i] = level;
    }
}

static CsThread
read_identity (CsReader *reader, guint64 tuple, const Level *levels)
{
  const guint n_ids = tuple != 0 ? cs_reader_le16 (reader, tuple) : 0;
  CsThread thread = CS_THREAD_INIT;

  if (n_ids > MAX_IDS)
    cs_reader_fail (reader, _ ("a thread’s identity is too long"));

  for (guint64 i = 0; i < n_ids && reader->error == NULL; i++)
    {
      const guint8 *id = cs_reader_peek (reader, tuple + 8 + i * ID_SIZE, ID_SIZE);
      const Level level = levels[id[0]];
      const gint64 logical = cs_load_le32 (id + 4);

      if (level == LEVEL_NODE)
        thread.node = cs_load_le16 (id + 2) & ID_IS_PHYSICAL
                        ? (gint64) (cs_load_le64 (id + 8) & G_MAXINT64)
                        : logical;
      else if (level == LEVEL_RANK)
        thread.rank = logical;
      else if (level == LEVEL_GPU_CONTEXT)
        thread.gpu_context = logical;
      else if (level == LEVEL_THREAD || level == LEVEL_GPU_STREAM)
        thread.thread = logical;
      thread.is_gpu_stream |= level == LEVEL_GPU_CONTEXT || level == LEVEL_GPU_STREAM;
    }
  return thread;
}

static CsThreadList *
read_threads (CsReader *reader, const CsV4Table *table, CsReader *meta, CsWarnings *warnings)
{
  g_autoptr (GArray) threads = g_array_new (FALSE, FALSE, sizeof (CsThread));
  Level levels[G_MAXUINT8 + 1] = { LEVEL_OTHER };

  read_levels (meta, levels);
  for (guint32 profile = CS_V4_SUMMARY_PROFILE + 1; profile < table->count; profile++)
    {
      const guint64 record = cs_v4_table_locate (table, profile);
      const guint64 tuple = cs_reader_le64 (reader, record + 0x20);
      CsThread thread;

      if (cs_reader_le32 (reader, record + 0x28) & PROFILE_IS_SUMMARY)
        continue;

      if (tuple == 0 || cs_reader_le16 (reader, tuple) == 0)
        warn_of_zeros (warnings);
      thread = read_identity (reader, tuple, levels);
      thread.slot = profile;
      g_array_append_val (threads, thread);
    }
  cs_v4_read_identities (meta, threads, warnings);
  return cs_thread_list_new ((gconstpointer) threads->data, threads->len);
}

CsV4Profiles *
cs_v4_profiles_open (const char *path, CsReader *meta, GError **error)
{
  g_autoptr (CsReader) reader = cs_v4_open_file (path, CS_V4_PROFILES, error);
  g_autoptr (CsV4Profiles) self = NULL;

  if (reader == NULL)
    return NULL;

  self = g_new (CsV4Profiles, 1);
  self->file = cs_file_ref (reader->file);
  self->table = cs_v4_read_table (reader, CS_V4_PROFILES_BLOCKS, 44);
  self->warnings = cs_warnings_new ();
  self->threads = read_threads (reader, &self->table, meta, self->warnings);
  if (self->table.count == 0)
    cs_reader_fail (reader, _ ("it has no summary of the threads"));

  if (!cs_reader_check (meta, error) || !cs_reader_check (reader, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
cs_v4_profiles_free (CsV4Profiles *self)
{
  cs_file_unref (self->file);
  g_object_unref (self->threads);
  g_object_unref (self->warnings);
  g_free (self);
}

CsV4Scan *
cs_v4_scan_new (const CsV4Profiles *profiles)
{
  CsV4Scan *self = g_new0 (CsV4Scan, 1);

  self->warnings = profiles->warnings;
  self->table_reader = cs_reader_new (profiles->file);
  self->index_reader = cs_reader_new_sequential (profiles->file);
  self->value_reader = cs_reader_new_sequential (profiles->file);
  return self;
}

void
cs_v4_scan_free (CsV4Scan *self)
{
  cs_reader_free (self->table_reader);
  cs_reader_free (self->index_reader);
  cs_reader_free (self->value_reader);
  g_free (self);
}

void
cs_v4_scan_begin (CsV4Scan *self, const CsV4Profiles *profiles, guint32 profile)
{
  const guint8 *record =
    cs_reader_peek (self->table_reader, cs_v4_table_locate (&profiles->table, profile), 0x20);

  self->n_values = cs_load_le64 (record);
  self->values = cs_load_le64 (record + 0x08);
  self->n_contexts = cs_load_le32 (record + 0x10);
  self->index = cs_load_le64 (record + 0x18);
  self->position = self->first_position = 0;
  self->next_value = self->end_value = 0;

  if (!cs_reader_expect_array (self->index_reader, self->index, self->n_contexts,
                               CS_V4_INDEX_ENTRY_SIZE, 0)
      || !cs_reader_expect_array (self->value_reader, self->values, self->n_values,
                                  CS_V4_VALUE_SIZE, 0))
    self->n_contexts = 0;
  self->end_position = self->n_contexts;
}

static guint32
get_id_before (CsV4Scan *self, guint32 position)
{
  return position > 0 ? cs_reader_le32 (
           self->index_reader, self->index + (guint64) (position - 1) * CS_V4_INDEX_ENTRY_SIZE)
                      : 0;
}

guint32
cs_v4_scan_get_last_id (CsV4Scan *self)
{
  return get_id_before (self, self->n_contexts);
}

/* Goes on from the first context whose id is at least @id. */
static void
seek (CsV4Scan *self, guint32 id)
{
  guint32 end = self->n_contexts;

  for (self->position = 0; self->position < end;)
    {
      const guint32 middle = self->position + (end - self->position) / 2;

      if (get_id_before (self, middle + 1) < id)
        self->position = middle + 1;
      else
        end = middle;
    }
  self->id = get_id_before (self, self->position);
}

double
cs_v4_scan_find_value (CsV4Scan *self, guint32 id, CsV4Key key)
{
  double sum = 0;
  CsV4Pairs pairs;

  seek (self, id);
  if (cs_v4_scan_next_context (self) && self->id == id)
    while (cs_v4_scan_next_pairs (self, &pairs))
      for (const guint8 *pair = pairs.start; pair < pairs.end; pair += CS_V4_VALUE_SIZE)
        sum += cs_v4_pair_get_key (pair) == key ? cs_v4_pair_get_value (pair) : 0;
  return sum;
}

void
cs_v4_scan_narrow (CsV4Scan *self, guint part, guint n_parts)
{
  self->position = self->first_position = (guint64) self->n_contexts * part / n_parts;
  self->end_position = (guint64) self->n_contexts * (part + 1) / n_parts;
  self->id = get_id_before (self, self->position);
}

gboolean
cs_v4_scan_fail (CsV4Scan *self)
{
  self->end_position = 0;
  return cs_reader_fail (self->index_reader, _ ("the index of a profile is out of order"));
}

/* A failed read gives zeros too, and has an error of its own. */
void
cs_v4_scan_warn_of_zeros (const CsV4Scan *self)
{
  if (self->value_reader->error == NULL)
    warn_of_zeros (self->warnings);
}

gboolean
cs_v4_scan_check (const CsV4Scan *self, GError **error)
{
  return cs_reader_check (self->table_reader, error) && cs_reader_check (self->index_reader, error)
         && cs_reader_check (self->value_reader, error);
}
