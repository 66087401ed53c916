#include "model/cs-trace.h"

#include <glib/gi18n.h>

#define SHORT_STEP 64
#define LONG_STEP 1024

/* A trace of this many records is read in some hundredths of a second. */
#define MAX_EXAMINED_RECORDS (1 << 22)

/* A year. No job runs that long, whereas a time of zeros or of random bytes is further off. */
#define LONGEST_TRACK (G_TIME_SPAN_DAY * 365 * 1000)

struct _CsTrace
{
  GObject parent_instance;

  CsTree *tree;
  CsTraceSource *source;
  CsThreadList *threads;
  CsTrack *tracks;
  guint8 *is_disordered; /* by track; NULL if the trace is too large to examine */
  gint64 origin;
  gint64 length;
  gboolean has_time;

  CsWarnings *warnings;
  gboolean has_fault[CS_N_TRACE_FAULTS]; /* atomic */
};

G_DEFINE_FINAL_TYPE (CsTrace, cs_trace, G_TYPE_OBJECT)

static void
cs_trace_finalize (GObject *object)
{
  CsTrace *self = CS_TRACE (object);

  g_clear_pointer (&self->tree, cs_tree_unref);
  g_clear_object (&self->source);
  g_clear_object (&self->threads);
  g_clear_pointer (&self->tracks, g_free);
  g_clear_pointer (&self->is_disordered, g_free);
  g_clear_object (&self->warnings);

  G_OBJECT_CLASS (cs_trace_parent_class)->finalize (object);
}

static void
cs_trace_class_init (CsTraceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_trace_finalize;
}

static void
cs_trace_init (CsTrace *self)
{
  self->warnings = cs_warnings_new ();
}

static guint32
get_slot (const CsTrace *self, guint track)
{
  return cs_thread_list_get (self->threads, track)->slot;
}

/* A track starts at its first record, unless the next two agree that its time is wrong. */
static gboolean
find_start (CsTrace *self, guint position, GError **error)
{
  CsTrack *track = &self->tracks[position];
  CsTraceRecord head[1 + CS_TRACE_LOOKAHEAD] = { 0 };
  gboolean is_wrong;

  if (!cs_trace_read (self, position, 0, MIN (track->n_records, G_N_ELEMENTS (head)), head, error))
    return FALSE;

  is_wrong = head[1].time < head[2].time && head[2].time - head[1].time <= LONGEST_TRACK
             && (head[0].time > head[2].time || head[1].time - head[0].time > LONGEST_TRACK);
  if (is_wrong)
    cs_trace_note_fault (self, CS_TRACE_FAULT_ORDER, position);
  track->extent.start = head[is_wrong].time;
  return TRUE;
}

/* How many of @records there are up to the last one that is in order. */
static guint
count_to_last_sound (const CsTraceRecord *records, guint count, gint64 start)
{
  gint64 latest = start;
  guint n_kept = 0;

  for (guint i = 0; i < count; i++)
    if (records[i].time >= latest && records[i].time - start <= LONGEST_TRACK
        && !cs_trace_record_is_ahead (records + i, records + count, latest))
      {
        latest = records[i].time;
        n_kept = i + 1;
      }
  return n_kept;
}

/* A track ends at its last record that is in order: a crash can leave anything after it. */
static gboolean
find_end (CsTrace *self, guint position, GError **error)
{
  CsTrack *track = &self->tracks[position];
  CsTraceRecord tail[LONG_STEP];

  track->extent.end = track->extent.start;
  for (guint step = SHORT_STEP, n_kept = 0; n_kept == 0 && track->n_records > 0; step = LONG_STEP)
    {
      const guint count = MIN (track->n_records, step);

      if (!cs_trace_read (self, position, track->n_records - count, count, tail, error))
        return FALSE;

      n_kept = count_to_last_sound (tail, count, track->extent.start);
      track->n_records -= count - n_kept;
      if (n_kept > 0)
        track->extent.end = tail[n_kept - 1].time;
    }
  return TRUE;
}

static gboolean
measure_track (CsTrace *self, guint position, GError **error)
{
  CsTrack *track = &self->tracks[position];
  const guint64 n_stored = cs_trace_source_count_records (self->source, get_slot (self, position));

  track->n_records = n_stored;
  if (n_stored == 0)
    return TRUE;
  if (!find_start (self, position, error) || !find_end (self, position, error))
    return FALSE;
  if (track->n_records == n_stored && (track->extent.end > 0 || n_stored == 1))
    return TRUE;

  /* What is left of a damaged track must not stretch the trace, unless it holds some time. */
  if (track->extent.end == track->extent.start)
    *track = (CsTrack){ 0 };
  cs_trace_note_fault (self, CS_TRACE_FAULT_ORDER, position);
  return TRUE;
}

static gboolean
examine_track (CsTrace *self, guint position, GError **error)
{
  const guint64 n_records = self->tracks[position].n_records;
  CsTraceRecord records[LONG_STEP];

  for (guint64 first = 0; first + 1 < n_records; first += LONG_STEP - 1)
    {
      const guint count = MIN (n_records - first, LONG_STEP);

      if (!cs_trace_read (self, position, first, count, records, error))
        return FALSE;
      for (guint i = 1; i < count; i++)
        self->is_disordered[position] |= records[i].time < records[i - 1].time;
    }
  return TRUE;
}

/* Only reading a whole track shows that a run of its records is out of order. */
static gboolean
examine_if_small (CsTrace *self, GError **error)
{
  const guint n_tracks = cs_thread_list_get_length (self->threads);
  guint64 n_records = 0;

  for (guint track = 0; track < n_tracks; track++)
    n_records += self->tracks[track].n_records;
  if (n_records > MAX_EXAMINED_RECORDS)
    return TRUE;

  self->is_disordered = g_new0 (guint8, n_tracks);
  for (guint track = 0; track < n_tracks; track++)
    if (!examine_track (self, track, error))
      return FALSE;
  return TRUE;
}

static void
count_from_earliest (CsTrace *self)
{
  const CsTrack *end = self->tracks + cs_thread_list_get_length (self->threads);

  self->origin = CS_LATEST_TIME;
  for (const CsTrack *track = self->tracks; track < end; track++)
    if (track->n_records > 0)
      self->origin = MIN (self->origin, track->extent.start);

  for (CsTrack *track = self->tracks; track < end; track++)
    if (track->n_records > 0)
      {
        track->extent.start -= self->origin;
        track->extent.end -= self->origin;
        self->length = MAX (self->length, track->extent.end);
        self->has_time |= track->extent.end > track->extent.start;
      }
}

CsTrace *
cs_trace_new_measured (CsTree *tree, CsThreadList *threads, const CsTrack *tracks)
{
  CsTrace *self = g_object_new (CS_TYPE_TRACE, NULL);

  self->tree = cs_tree_ref (tree);
  self->threads = g_object_ref (threads);
  self->tracks = g_memdup2 (tracks, cs_thread_list_get_length (threads) * sizeof *tracks);
  count_from_earliest (self);
  return self;
}

CsTrace *
cs_trace_new (CsTree *tree,
              CsTraceSource *source,
              CsThreadList *threads,
              const char *damage,
              CsProgress *progress,
              GError **error)
{
  g_autoptr (CsTrace) self = g_object_new (CS_TYPE_TRACE, NULL);
  const guint n_tracks = cs_thread_list_get_length (threads);

  self->tree = cs_tree_ref (tree);
  self->source = g_object_ref (source);
  self->threads = g_object_ref (threads);
  self->tracks = g_new0 (CsTrack, n_tracks + 1);
  if (damage != NULL)
    cs_warnings_add (self->warnings, CS_WARNING_DAMAGE | CS_WARNING_TRACE, "%s", damage);

  cs_progress_begin (progress, _ ("Opening the trace"));
  for (guint track = 0; track < n_tracks; track++)
    if (!cs_progress_update (progress, track, n_tracks, error)
        || !measure_track (self, track, error))
      return NULL;
  if (!examine_if_small (self, error))
    return NULL;

  count_from_earliest (self);
  return g_steal_pointer (&self);
}

CsTree *
cs_trace_get_tree (const CsTrace *self)
{
  return self->tree;
}

CsThreadList *
cs_trace_get_threads (const CsTrace *self)
{
  return self->threads;
}

const CsTrack *
cs_trace_get_track (const CsTrace *self, guint track)
{
  return &self->tracks[track];
}

gboolean
cs_trace_is_disordered (const CsTrace *self, guint track)
{
  return self->is_disordered != NULL && self->is_disordered[track];
}

CsTimeRange
cs_trace_get_extent (const CsTrace *self)
{
  return (CsTimeRange){ 0, self->length };
}

gboolean
cs_trace_is_empty (const CsTrace *self)
{
  return !self->has_time;
}

CsRow
cs_trace_get_idle_row (const CsTrace *self)
{
  return self->tree->n_rows;
}

gboolean
cs_trace_read (const CsTrace *self,
               guint track,
               guint64 first,
               guint count,
               CsTraceRecord *records,
               GError **error)
{
  return cs_trace_read_batch (self, track, &(CsTraceBatch){ records, first, count }, error);
}

gboolean
cs_trace_read_batch (const CsTrace *self, guint track, CsTraceBatch *batch, GError **error)
{
  g_return_val_if_fail (self->source != NULL, FALSE);

  batch->origin = self->origin;
  return cs_trace_source_read (self->source, get_slot (self, track), batch, error);
}

static void
warn_of_fault (const CsTrace *self, CsTraceFault fault, guint track)
{
  g_autofree char *label = cs_thread_list_dup_label (self->threads, track);
  g_autofree char *file =
    g_filename_display_basename (cs_trace_source_get_path (self->source, get_slot (self, track)));

  cs_warnings_add (
    self->warnings, CS_WARNING_DAMAGE | CS_WARNING_TRACE,
    fault == CS_TRACE_FAULT_ORDER
      ? _ ("%s: time runs backwards or leaps ahead, as on %s. Records that are out of order are "
           "left out.")
      : _ ("%s: records name contexts that the call tree lacks, as on %s. Their time is listed as "
           "<unknown context>."),
    file, label);
}

void
cs_trace_note_fault (CsTrace *self, CsTraceFault fault, guint track)
{
  if (g_atomic_int_compare_and_exchange (&self->has_fault[fault], FALSE, TRUE))
    warn_of_fault (self, fault, track);
}

CsWarnings *
cs_trace_get_warnings (const CsTrace *self)
{
  return self->warnings;
}
