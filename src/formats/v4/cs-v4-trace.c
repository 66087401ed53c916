#include "formats/v4/cs-v4-trace.h"

#include <glib/gi18n.h>

#include "formats/cs-hpcrun-trace.h"
#include "formats/cs-trace-files.h"

#define TRACK_SIZE 24

typedef struct
{
  CsReader *reader;
  CsTraceFiles *files;
  guint8 *awaits_track; /* by profile */
  guint32 n_profiles;
  guint n_cut;
  guint n_strays;
  gboolean lacks_footer;
} Listing;

static GArray *
map_ids (const CsV4Database *database)
{
  const guint n_ids = MAX (database->rows_by_id->len, 1);
  GArray *rows = g_array_set_size (g_array_new (FALSE, FALSE, sizeof (CsRow)), n_ids);

  g_array_index (rows, CsRow, 0) = database->tree->n_rows;
  for (guint32 id = 1; id < n_ids; id++)
    g_array_index (rows, CsRow, id) =
      g_array_index (database->rows_by_id, CsRow, id) & ~CS_V4_LEFT_OUT;
  return rows;
}

static void
add_track (Listing *self, guint64 record, guint64 data_end)
{
  const guint32 profile = cs_reader_le32 (self->reader, record);
  const guint64 start = cs_reader_le64 (self->reader, record + 0x08);
  const guint64 end = cs_reader_le64 (self->reader, record + 0x10);
  const guint64 size = MIN (end, data_end) > start ? MIN (end, data_end) - start : 0;

  if (profile >= self->n_profiles || !self->awaits_track[profile])
    {
      self->n_strays++;
      return;
    }

  self->awaits_track[profile] = FALSE;
  self->n_cut += size != end - start || size % CS_TRACE_RECORD_SIZE != 0;
  cs_trace_files_add (self->files, profile, self->reader->file,
                      &(CsStoredTrack){ start, size / CS_TRACE_RECORD_SIZE, CS_TRACE_RECORD_SIZE });
}

static CsThreadList *
list_tracks (Listing *self, const CsThreadList *threads)
{
  const CsV4Table table = cs_v4_read_table (self->reader, CS_V4_TRACE_TRACKS, TRACK_SIZE);
  const guint64 data_end = cs_v4_find_footer (self->reader, CS_V4_TRACE);
  g_autoptr (GArray) traced = g_array_new (FALSE, FALSE, sizeof (guint));

  self->lacks_footer = data_end == cs_file_get_size (self->reader->file);
  for (guint i = 0; i < cs_thread_list_get_length (threads); i++)
    self->awaits_track[cs_thread_list_get (threads, i)->slot] = TRUE;
  for (guint32 i = 0; i < table.count; i++)
    add_track (self, cs_v4_table_locate (&table, i), data_end);

  if (cs_trace_files_is_overclaimed (self->files))
    cs_reader_fail (self->reader, _ ("its tracks overlap"));

  for (guint i = 0; i < cs_thread_list_get_length (threads); i++)
    if (!self->awaits_track[cs_thread_list_get (threads, i)->slot])
      g_array_append_val (traced, i);
  return cs_thread_list_pick (threads, traced);
}

static char *
dup_warning (const Listing *self)
{
  g_autoptr (GString) text = g_string_new ("trace.db:");

  if (self->lacks_footer && self->n_cut == 0)
    g_string_append (g_string_append_c (text, ' '), _ ("The file is cut short."));
  if (self->n_cut > 0)
    g_string_append_printf (
      g_string_append_c (text, ' '),
      ngettext ("%u track is cut short.", "%u tracks are cut short.", self->n_cut), self->n_cut);
  if (self->n_strays > 0)
    g_string_append_printf (g_string_append_c (text, ' '),
                            ngettext ("%u track belongs to no thread of profile.db, and is left "
                                      "out. The files may be from different runs.",
                                      "%u tracks belong to no thread of profile.db, and are left "
                                      "out. The files may be from different runs.",
                                      self->n_strays),
                            self->n_strays);
  return self->lacks_footer || self->n_cut > 0 || self->n_strays > 0 ? g_strdup (text->str) : NULL;
}

static CsTrace *
open_trace (const CsExperiment *experiment, gpointer data, CsProgress *progress, GError **error)
{
  const CsV4Database *database = data;
  const CsFile *profiles = database->profiles->file;
  g_autofree char *path =
    g_build_filename (cs_experiment_get_folder (experiment), "trace.db", NULL);
  g_autoptr (CsReader) reader = cs_v4_open_file (path, CS_V4_TRACE, error);
  g_autoptr (GArray) rows = map_ids (database);
  g_autofree guint8 *awaits_track = g_new0 (guint8, database->profiles->table.count);
  g_autoptr (CsTraceFiles) files = NULL;
  g_autoptr (CsThreadList) threads = NULL;
  g_autofree char *warning = NULL;
  Listing listing;

  if (reader == NULL
      || !cs_check_path_unchanged (cs_file_get_path (profiles), cs_file_get_stamp (profiles),
                                   error))
    return NULL;

  if (!cs_experiment_get_info (experiment)->is_trace_exact)
    cs_hpcrun_trace_move_to_functions (database->tree, rows);
  files = cs_trace_files_new (&(CsTraceEncoding){ .tick = 1, .rows = rows }, reader->file);
  listing = (Listing){ reader, files, awaits_track, database->profiles->table.count };
  threads = list_tracks (&listing, database->profiles->threads);
  if (!cs_reader_check (reader, error))
    return NULL;

  warning = dup_warning (&listing);
  return cs_trace_new (database->tree, CS_TRACE_SOURCE (files), threads, warning, progress, error);
}

void
cs_v4_offer_trace (CsExperiment *experiment, CsV4Database *database)
{
  cs_experiment_set_trace_opener (experiment, open_trace, cs_v4_database_ref (database),
                                  (GDestroyNotify) cs_v4_database_unref);
}
