#include "formats/cs-trace-files.h"

#include "formats/cs-reader.h"

typedef struct
{
  CsStoredTrack stored;
  char *path; /* NULL in the shared file */
  CsFileStamp stamp;
} Track;

struct _CsTraceFiles
{
  GObject parent_instance;

  CsTraceEncoding encoding;
  CsFile *shared;
  GArray *tracks; /* by slot */
  guint64 total_size;
};

static void cs_trace_files_source_init (CsTraceSourceInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsTraceFiles,
                               cs_trace_files,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_TRACE_SOURCE,
                                                      cs_trace_files_source_init))

static const Track *
get_track (CsTraceSource *source, guint32 slot)
{
  return &g_array_index (((CsTraceFiles *) source)->tracks, Track, slot);
}

static const char *
cs_trace_files_get_path (CsTraceSource *source, guint32 slot)
{
  const char *path = get_track (source, slot)->path;

  return path != NULL ? path : cs_file_get_path (CS_TRACE_FILES (source)->shared);
}

static guint64
cs_trace_files_count_records (CsTraceSource *source, guint32 slot)
{
  return get_track (source, slot)->stored.n_records;
}

static gboolean
read_bytes (const CsTraceFiles *self,
            const Track *track,
            guint64 offset,
            void *bytes,
            gsize size,
            GError **error)
{
  g_autoptr (CsFile) file = track->path != NULL ? cs_file_reopen (track->path, &track->stamp, error)
                                                : cs_file_ref (self->shared);

  return file != NULL && cs_file_read (file, offset, bytes, size, error)
         && cs_file_check_unchanged (file, error);
}

/* The bytes lie at the end of the records' own memory, and are used before they are overwritten. */
G_ALWAYS_INLINE static inline void
decode (CsTraceEncoding encoding, const guint8 *bytes, guint stride, CsTraceBatch *batch)
{
  const guint64 latest = CS_LATEST_TIME / encoding.tick;
  const CsRow *rows = (gconstpointer) encoding.rows->data;
  const guint n_ids = encoding.rows->len;
  const gint64 origin = batch->origin;
  const CsTraceRecord *end = batch->records + batch->count;
  gint64 previous = G_MININT64;
  gboolean is_regular = TRUE;

#pragma GCC unroll 4
  for (CsTraceRecord *record = batch->records; record < end; record++, bytes += stride)
    {
      const guint64 ticks = encoding.is_big_endian ? cs_load_be64 (bytes) : cs_load_le64 (bytes);
      const guint32 id =
        encoding.is_big_endian ? cs_load_be32 (bytes + 8) : cs_load_le32 (bytes + 8);
      const gint64 time = (gint64) (MIN (ticks, latest) * encoding.tick) - origin;
      const CsRow row = G_LIKELY (id < n_ids) ? rows[id] : CS_ROOT_ROW;

      if (G_UNLIKELY (time <= previous || row == CS_ROOT_ROW))
        is_regular = FALSE;
      record->time = previous = time;
      record->row = row;
    }
  batch->is_regular = is_regular;
}

static gboolean
cs_trace_files_read (CsTraceSource *source, guint32 slot, CsTraceBatch *batch, GError **error)
{
  const CsTraceFiles *self = CS_TRACE_FILES (source);
  const Track *track = get_track (source, slot);
  const gsize size = (gsize) batch->count * track->stored.stride;
  guint8 *bytes = (guint8 *) (batch->records + batch->count) - size;

  if (!read_bytes (self, track, track->stored.offset + batch->first * track->stored.stride, bytes,
                   size, error))
    return FALSE;

  /* The largest traces are of version 4, whose loop is quicker for knowing its constants. */
  if (!self->encoding.is_big_endian && self->encoding.tick == 1)
    decode ((CsTraceEncoding){ FALSE, 1, self->encoding.rows }, bytes, track->stored.stride, batch);
  else
    decode (self->encoding, bytes, track->stored.stride, batch);
  return TRUE;
}

static void
cs_trace_files_source_init (CsTraceSourceInterface *iface)
{
  iface->get_path = cs_trace_files_get_path;
  iface->count_records = cs_trace_files_count_records;
  iface->read = cs_trace_files_read;
}

static void
cs_trace_files_finalize (GObject *object)
{
  CsTraceFiles *self = CS_TRACE_FILES (object);

  g_clear_pointer (&self->encoding.rows, g_array_unref);
  g_clear_pointer (&self->shared, cs_file_unref);
  g_clear_pointer (&self->tracks, g_array_unref);

  G_OBJECT_CLASS (cs_trace_files_parent_class)->finalize (object);
}

static void
cs_trace_files_class_init (CsTraceFilesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_trace_files_finalize;
}

static void
clear_track (gpointer data)
{
  g_free (((Track *) data)->path);
}

static void
cs_trace_files_init (CsTraceFiles *self)
{
  self->tracks = g_array_new (FALSE, TRUE, sizeof (Track));
  g_array_set_clear_func (self->tracks, clear_track);
}

CsTraceFiles *
cs_trace_files_new (const CsTraceEncoding *encoding, CsFile *shared)
{
  CsTraceFiles *self = g_object_new (CS_TYPE_TRACE_FILES, NULL);

  self->encoding = *encoding;
  g_array_ref (self->encoding.rows);
  self->shared = shared != NULL ? cs_file_ref (shared) : NULL;
  return self;
}

void
cs_trace_files_add (CsTraceFiles *self,
                    guint32 slot,
                    const CsFile *file,
                    const CsStoredTrack *track)
{
  g_return_if_fail (track->stride >= CS_TRACE_RECORD_SIZE
                    && track->stride <= sizeof (CsTraceRecord));

  self->total_size += track->n_records * track->stride;
  g_array_set_size (self->tracks, MAX (self->tracks->len, slot + 1));
  g_array_index (self->tracks, Track, slot) = (Track){
    *track,
    file != self->shared ? g_strdup (cs_file_get_path (file)) : NULL,
    *cs_file_get_stamp (file),
  };
}

gboolean
cs_trace_files_is_overclaimed (const CsTraceFiles *self)
{
  return self->shared != NULL && self->total_size / 2 > cs_file_get_size (self->shared);
}
