#include "measure/hpcrun/cs-hpcrun-trace-file.h"

#include <glib/gi18n.h>

#include "formats/cs-reader.h"
#include "model/cs-compare.h"
#include "model/cs-error.h"

#define SIGNATURE "HPCRUN-trace______"
#define START_SIZE 24
#define RECORD_SIZE 12
#define BATCH_SIZE 65536

enum
{
  HAS_METRIC_IDS = 1 << 0,
  NAMES_FRAMES = 1 << 2,
};

typedef struct
{
  gint64 time;
  guint32 id;
} Record;

typedef struct
{
  CsReader *reader;
  guint64 flags;
  guint64 start;
  guint stride;
  guint64 n_records;
} File;

static gboolean
read_header (File *self, GError **error)
{
  const guint64 size = cs_file_get_size (self->reader->file);
  char start[START_SIZE + 1] = { 0 };
  gboolean has_flags;

  memcpy (start, cs_reader_peek (self->reader, 0, START_SIZE), START_SIZE);
  has_flags = g_str_equal (start, SIGNATURE "01.01b");
  if (!has_flags && !g_str_equal (start, SIGNATURE "01.00b"))
    cs_reader_fail (self->reader, _ ("it is not a trace of a version that Callscope knows"));

  self->flags = has_flags ? cs_reader_be64 (self->reader, START_SIZE) : 0;
  self->start = START_SIZE + has_flags * sizeof self->flags;
  self->stride = RECORD_SIZE + ((self->flags & HAS_METRIC_IDS) != 0 ? sizeof (guint32) : 0);
  self->n_records = (size - self->start) / self->stride;
  return cs_reader_check (self->reader, error);
}

static Record
read_record (const File *self, guint64 position)
{
  const guint8 *bytes =
    cs_reader_peek (self->reader, self->start + position * self->stride, RECORD_SIZE);

  return (Record){ cs_hpcrun_convert_time (cs_load_be64 (bytes)),
                   cs_load_be32 (bytes + sizeof (guint64)) };
}

static gboolean
is_in_order (const File *self)
{
  gint64 last = 0;

  for (guint64 i = 0; i < self->n_records; i++)
    {
      const gint64 time = read_record (self, i).time;

      if (time < last)
        return FALSE;
      last = time;
    }
  return TRUE;
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return CS_COMPARE (((const Record *) a)->time, ((const Record *) b)->time);
}

gboolean
cs_hpcrun_store_trace (const char *path,
                       const CsHpcrunProfile *profile,
                       CsHpcrunContexts *contexts,
                       CsStoredThread *thread,
                       GCancellable *cancellable,
                       GError **error)
{
  g_autoptr (CsFile) opened = cs_file_open (path, error);
  g_autoptr (CsReader) reader = opened != NULL ? cs_reader_new_sequential (opened) : NULL;
  g_autoptr (GArray) batch = g_array_new (FALSE, FALSE, sizeof (Record));
  File file = { reader };
  gboolean was_idle = FALSE;
  gboolean is_sorted;

  if (opened == NULL || !read_header (&file, error))
    return FALSE;

  /* Only a trace that must be sorted is held in memory whole. */
  is_sorted = is_in_order (&file);
  for (guint64 next = 0; next < file.n_records;)
    {
      g_array_set_size (batch, 0);
      for (; next < file.n_records && (!is_sorted || batch->len < BATCH_SIZE); next++)
        g_array_append_vals (batch, (Record[]){ read_record (&file, next) }, 1);
      if (!cs_reader_check (reader, error)
          || g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      if (!is_sorted)
        g_array_sort (batch, compare_times);

      for (guint i = 0; i < batch->len; i++)
        {
          const Record *record = &g_array_index (batch, Record, i);
          const guint32 node = GPOINTER_TO_UINT (
            g_hash_table_lookup (profile->node_positions, GUINT_TO_POINTER (record->id)));
          const CsHpcrunChain chain =
            node != 0 ? cs_hpcrun_contexts_find (contexts, node - 1) : (CsHpcrunChain){ 0 };
          const CsNode context = (file.flags & NAMES_FRAMES) != 0 ? chain.frame : chain.last;

          if (node == 0 || (was_idle && context == CS_DRAFT_ROOT))
            continue;

          was_idle = context == CS_DRAFT_ROOT;
          cs_stored_thread_add_cost (thread, (CsDraftCost){ context });
          cs_stored_thread_add_moment (thread, record->time, context);
        }
    }
  return file.start + file.n_records * file.stride == cs_file_get_size (opened)
         || cs_fail_in_file (error, CS_ERROR_DAMAGED, path, _ ("the file is cut short"));
}
