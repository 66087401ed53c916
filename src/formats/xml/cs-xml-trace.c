#include "formats/xml/cs-xml-trace.h"

#include <glib/gi18n.h>

#include "formats/cs-coverage.h"
#include "formats/cs-hpcrun-trace.h"
#include "formats/cs-trace-files.h"
#include "formats/xml/cs-xml-members.h"
#include "model/cs-error.h"

#define SIGNATURE "HPCRUN-trace______"
#define SHORT_HEADER_SIZE 24
#define HAS_METRIC_IDS 1
#define NANOSECONDS_PER_SECOND 1000000000

/* Trace ids are sparse, but a table is indexed by them. */
#define MAX_ID(n_rows) MIN ((1U << 24) + 64 * (guint64) (n_rows), G_MAXINT32)

typedef struct
{
  GArray *ids; /* of CsXmlTraceId */
  gint64 ticks_per_second;
  CsFileStamp stamp; /* of experiment.xml */
} Offer;

typedef struct
{
  CsTraceFiles *files;
  GArray *threads;
  guint n_damaged;
  GError *first_damage;
} Listing;

static void
listing_init (Listing *self, const CsTraceEncoding *encoding, CsFile *shared)
{
  self->files = cs_trace_files_new (encoding, shared);
  self->threads = g_array_new (FALSE, FALSE, sizeof (CsThread));
}

static void
listing_clear (Listing *self)
{
  g_clear_object (&self->files);
  g_clear_pointer (&self->threads, g_array_unref);
  g_clear_error (&self->first_damage);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Listing, listing_clear)

/* Counts some damage, and gives the place for its message. */
static GError **
note_damage (Listing *self)
{
  return self->n_damaged++ == 0 ? &self->first_damage : NULL;
}

static gboolean
is_below_no_activity (const CsTree *tree, CsRow row)
{
  return g_str_equal (cs_tree_get_scope (tree, row).procedure, "<no activity>");
}

static GArray *
map_ids (const CsTree *tree, const GArray *ids)
{
  GArray *rows = g_array_new (FALSE, TRUE, sizeof (CsRow));

  g_array_append_vals (rows, &tree->n_rows, 1);
  for (guint i = 0; i < ids->len; i++)
    {
      const CsXmlTraceId *entry = &g_array_index (ids, CsXmlTraceId, i);

      if (entry->id > MAX_ID (tree->n_rows))
        continue;

      g_array_set_size (rows, MAX (rows->len, entry->id + 1));
      g_array_index (rows, CsRow, entry->id) =
        is_below_no_activity (tree, entry->row) ? tree->n_rows : entry->row;
    }
  cs_hpcrun_trace_move_to_functions (tree, rows);
  return rows;
}

/* Gives what is wrong with the member, or NULL. @track may have records even so. */
static const char *
read_header (const CsFile *file, const CsXmlMember *member, CsStoredTrack *track)
{
  const guint64 end = MIN (member->end, cs_file_get_size (file));
  const guint64 size = end > member->start ? end - member->start : 0;
  guint8 header[SHORT_HEADER_SIZE + sizeof (guint64)] = { 0 };
  const char *version = (const char *) header + strlen (SIGNATURE);
  guint header_size;

  *track = (CsStoredTrack){ .stride = CS_TRACE_RECORD_SIZE };
  if (size < SHORT_HEADER_SIZE
      || !cs_file_read (file, member->start, header, MIN (size, sizeof header), NULL))
    return _ ("it is cut short");
  if (memcmp (header, SIGNATURE, strlen (SIGNATURE)) != 0)
    return _ ("it does not begin like a trace file");
  if (strncmp (version, "01.00b", 6) != 0 && strncmp (version, "01.01b", 6) != 0)
    return _ ("its version is neither 01.00 nor 01.01");

  header_size = version[4] == '0' ? SHORT_HEADER_SIZE : sizeof header;
  if (header_size > SHORT_HEADER_SIZE && cs_load_be64 (header + SHORT_HEADER_SIZE) & HAS_METRIC_IDS)
    track->stride += sizeof (guint32);
  track->offset = member->start + header_size;
  track->n_records = size > header_size ? (size - header_size) / track->stride : 0;
  return track->offset + track->n_records * track->stride != member->end ? _ ("it is cut short")
                                                                         : NULL;
}

static void
add_member (Listing *self, const CsFile *file, CsXmlMember member)
{
  CsStoredTrack track;
  const char *damage = read_header (file, &member, &track);

  if (damage != NULL)
    cs_fail_in_file (note_damage (self), CS_ERROR_DAMAGED, cs_file_get_path (file), "%s", damage);

  member.thread.slot = self->threads->len;
  cs_trace_files_add (self->files, member.thread.slot, file, &track);
  g_array_append_val (self->threads, member.thread);
}

static void
add_own_file (Listing *self, const char *folder, const char *name, const GRegex *regex)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (CsFile) file = cs_file_open (path, &error);

  if (file == NULL)
    g_propagate_error (note_damage (self), g_steal_pointer (&error));
  else if (!g_regex_match (regex, name, 0, &match))
    cs_fail_in_file (note_damage (self), CS_ERROR_FORMAT, path,
                     _ ("its name is not of the form that says which threads it holds"));
  else
    add_member (self, file,
                (CsXmlMember){ cs_xml_name_get_thread (match), 0, cs_file_get_size (file) });
}

static gboolean
list_own_files (Listing *self, const char *folder, CsProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) names = cs_list_folder (folder);
  g_autoptr (GRegex) regex =
    g_regex_new (CS_XML_THREAD_FIELDS "(?:-\\d+)?\\.hpctrace$", G_REGEX_RAW, 0, NULL);

  cs_progress_begin (progress, _ ("Finding the trace’s files"));
  for (guint i = 0; i < names->len; i++)
    {
      if (!cs_progress_update (progress, i, names->len, error))
        return FALSE;
      if (g_str_has_suffix (g_ptr_array_index (names, i), ".hpctrace"))
        add_own_file (self, folder, g_ptr_array_index (names, i), regex);
    }
  return TRUE;
}

static void
list_merged (Listing *self, const CsTraceEncoding *encoding, const char *folder)
{
  g_autofree char *path = g_build_filename (folder, "experiment.mt", NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (CsFile) file = cs_file_open (path, &error);
  g_autoptr (CsReader) reader = file != NULL ? cs_reader_new (file) : NULL;
  gboolean is_whole = TRUE;
  g_autoptr (GArray) members = reader != NULL ? cs_xml_list_members (reader, &is_whole) : NULL;

  listing_init (self, encoding, file);
  for (guint i = 0; members != NULL && i < members->len; i++)
    add_member (self, file, g_array_index (members, CsXmlMember, i));

  if (cs_trace_files_is_overclaimed (self->files))
    {
      g_array_set_size (self->threads, 0);
      g_clear_error (&self->first_damage);
      self->n_damaged = 0;
      cs_fail_in_file (note_damage (self), CS_ERROR_DAMAGED, path, _ ("its tracks overlap"));
    }

  if (error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    g_propagate_error (note_damage (self), g_steal_pointer (&error));
  else if (!is_whole && self->n_damaged == 0)
    cs_fail_in_file (note_damage (self), CS_ERROR_DAMAGED, path, _ ("it is cut short"));
}

/* An interrupted merge leaves both forms, of which the one with more sound tracks is taken. */
static gint64
rate (const Listing *self)
{
  const gint64 n_sound = MAX ((gint64) self->threads->len - self->n_damaged, 0);

  return n_sound > 0 ? n_sound + 1 : self->n_damaged > 0;
}

static CsTrace *
build_trace (Listing *self, CsTree *tree, CsProgress *progress, GError **error)
{
  g_autoptr (CsThreadList) threads =
    cs_thread_list_new ((gconstpointer) self->threads->data, self->threads->len);
  g_autofree char *warning =
    self->n_damaged == 0
      ? NULL
      : g_strdup_printf (ngettext ("%u track of the trace is damaged: %s",
                                   "%u tracks of the trace are damaged. The first is in %s",
                                   self->n_damaged),
                         self->n_damaged, self->first_damage->message);

  return cs_trace_new (tree, CS_TRACE_SOURCE (self->files), threads, warning, progress, error);
}

/* Threads with files of values are checked one by one. Of any others, the XML's statistics tell
 * only how many there were. */
static void
warn_of_fewer_tracks (const CsExperiment *experiment, const CsTrace *trace)
{
  const GPtrArray *sources = cs_experiment_get_thread_sources (experiment);
  const guint n_threads = cs_experiment_get_info (experiment)->n_threads;
  const guint n_tracks = cs_thread_list_get_length (cs_trace_get_threads (trace));
  const guint n_checked =
    sources->len == 1 ? cs_thread_list_get_length (cs_thread_source_get_threads (sources->pdata[0]))
                      : 0;

  if (n_tracks > 0 && MAX (n_tracks, n_checked) < n_threads)
    cs_warnings_add (cs_trace_get_warnings (trace), CS_WARNING_TRACE,
                     _ ("The trace has only %u of the run’s %u threads. Unless the others were "
                        "never sampled, their *.hpctrace files are missing."),
                     n_tracks, n_threads);
}

static CsTrace *
open_trace (const CsExperiment *experiment, gpointer data, CsProgress *progress, GError **error)
{
  const Offer *offer = data;
  const char *folder = cs_experiment_get_folder (experiment);
  CsTree *tree = cs_experiment_get_tree (experiment);
  g_autoptr (GArray) rows = map_ids (tree, offer->ids);
  CsTraceEncoding encoding = { .is_big_endian = TRUE, .rows = rows };
  g_auto (Listing) own = { 0 };
  g_auto (Listing) merged = { 0 };
  g_autoptr (CsTrace) trace = NULL;

  if (!cs_check_path_unchanged (cs_experiment_get_info (experiment)->path, &offer->stamp, error))
    return NULL;

  if (offer->ticks_per_second <= 0 || NANOSECONDS_PER_SECOND % offer->ticks_per_second != 0)
    {
      cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, cs_experiment_get_info (experiment)->path,
                       _ ("the trace’s unit of time is not a whole number of nanoseconds"));
      return NULL;
    }

  encoding.tick = NANOSECONDS_PER_SECOND / offer->ticks_per_second;
  listing_init (&own, &encoding, NULL);
  list_merged (&merged, &encoding, folder);
  if (!list_own_files (&own, folder, progress, error))
    return NULL;

  trace = build_trace (rate (&merged) > rate (&own) ? &merged : &own, tree, progress, error);
  if (trace == NULL || !cs_warn_of_untraced_threads (experiment, trace, progress, error))
    return NULL;

  warn_of_fewer_tracks (experiment, trace);
  return g_steal_pointer (&trace);
}

static void
free_offer (gpointer data)
{
  g_array_unref (((Offer *) data)->ids);
  g_free (data);
}

void
cs_xml_offer_trace (CsExperiment *experiment, const CsXmlTree *data)
{
  g_autoptr (CsFile) file = cs_file_open (cs_experiment_get_info (experiment)->path, NULL);
  Offer *offer = g_new (Offer, 1);

  *offer = (Offer){ g_array_ref (data->trace_ids), data->header->ticks_per_second };
  if (file != NULL)
    offer->stamp = *cs_file_get_stamp (file);
  cs_experiment_set_trace_opener (experiment, open_trace, offer, free_offer);
}
