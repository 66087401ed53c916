#include "measure/recording/cs-raw-process.h"

#include "measure/recording/cs-raw-file.h"

typedef struct
{
  CsRawProcess *process;
  GPtrArray *threads; /* in the order in which they came */
  GHashTable *threads_by_number;
  GArray *starts; /* the time of each program's, since exec ends all other threads */
  gint64 end;
} Reading;

static gboolean
record_cb (guint32 number, const CsRawRecord *record, gpointer user_data)
{
  Reading *self = user_data;
  CsRawThread *thread = g_hash_table_lookup (self->threads_by_number, GUINT_TO_POINTER (number));

  if (thread == NULL)
    {
      thread = cs_raw_thread_new (self->process, number);
      g_ptr_array_add (self->threads, thread);
      g_hash_table_insert (self->threads_by_number, GUINT_TO_POINTER (number), thread);
    }
  if (number == 0 && record->type == CS_RAW_START)
    g_array_append_vals (self->starts, &record->moment.time, 1);
  if (!cs_raw_thread_add (thread, record))
    return FALSE;

  self->end = MAX (self->end, cs_raw_thread_get_last_time (thread));
  return TRUE;
}

static void
end_thread_cb (gpointer thread, gpointer user_data)
{
  const Reading *self = user_data;
  gint64 end = self->end;

  for (guint i = self->starts->len;
       i > 0 && g_array_index (self->starts, gint64, i - 1) > cs_raw_thread_get_last_time (thread);
       i--)
    end = g_array_index (self->starts, gint64, i - 1);
  cs_raw_thread_end (thread, end);
}

gboolean
cs_raw_process_read (CsRawProcess *self, const char *path, GArray *recorded, GError **error)
{
  const CsRawHeader *header = self->header;
  g_autoptr (GPtrArray) threads = g_ptr_array_new ();
  g_autoptr (GHashTable) threads_by_number = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) starts = g_array_new (FALSE, FALSE, sizeof (gint64));
  Reading reading = { self, threads, threads_by_number, starts,
                      header->end_time != 0 ? header->end_time : header->seen_time };
  const gboolean is_whole = cs_raw_file_read_records (path, header, record_cb, &reading, error);

  /* Where samples were lost, nothing is known of the rest. */
  if (is_whole && header->write_error == 0)
    g_ptr_array_foreach (threads, end_thread_cb, &reading);
  for (guint i = 0; i < threads->len; i++)
    {
      const CsRecordedThread thread = cs_raw_thread_finish (threads->pdata[i]);

      g_array_append_val (recorded, thread);
    }
  return is_whole;
}
