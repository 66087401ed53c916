#include "support/cs-test-trace.h"

#include <math.h>

#include "support/cs-sketch-v4-private.h"
#include "support/cs-sketch-v4.h"
#include "support/cs-test-files.h"

#define EPOCH (G_GINT64_CONSTANT (1700000000) * 1000000000)
#define TRACK_SIZE 24
#define ID_NAMES_POINTER 0x28
#define N_RECORDER_ID_NAMES 4

static gboolean
take_record (const char **text, guint64 *nanoseconds, guint32 *id)
{
  char *end;
  const double seconds = g_ascii_strtod (*text, &end);

  if (end == *text)
    return FALSE;

  g_assert_true (*end == '=');
  *nanoseconds = EPOCH + llround (seconds * 1e9);
  *id = g_ascii_strtoull (end + 1, &end, 10);
  *text = end;
  return TRUE;
}

char *
cs_test_write_hpcrun_traced (const char *sketch, const char *tracks)
{
  g_auto (GStrv) texts = g_strsplit (tracks, ";", -1);
  g_autoptr (GByteArray) out = g_byte_array_new ();
  const gsize n_tracks = g_strv_length (texts);
  char *folder = cs_sketch_write (sketch, CS_SKETCH_PLAIN);
  Writer writer = { .folder = folder, .out = out };
  gsize header, array;

  begin_file (&writer, "trce", 1);
  header = reserve (&writer, 32);
  array = put_array (&writer, header, 4, n_tracks, TRACK_SIZE);
  end_section (&writer, 0, header);

  for (gsize i = 0; i < n_tracks; i++)
    {
      const gsize track = array + (n_tracks - 1 - i) * TRACK_SIZE;
      const char *text = texts[i];
      guint64 time;
      guint32 id;

      put (&writer, track, 4, i + 1);
      put (&writer, track + 0x08, 8, out->len);
      while (take_record (&text, &time, &id))
        {
          put (&writer, reserve (&writer, 8), 8, time);
          put (&writer, reserve (&writer, 4), 4, id);
        }
      put (&writer, track + 0x10, 8, out->len);
    }
  end_file (&writer, "trace.db", "trace.db");
  return folder;
}

char *
cs_test_write_traced (const char *sketch, const char *tracks)
{
  char *folder = cs_test_write_hpcrun_traced (sketch, tracks);
  const guint64 names = cs_test_peek (folder, "meta.db", ID_NAMES_POINTER, 8);

  if (strstr (sketch, "stream=") == NULL)
    cs_test_poke (folder, "meta.db", names + 8, 1, N_RECORDER_ID_NAMES);
  return folder;
}

static void
append_big_endian (GByteArray *out, guint width, guint64 value)
{
  const guint64 bytes = GUINT64_TO_BE (value);

  g_byte_array_append (out, (const guint8 *) &bytes + sizeof bytes - width, width);
}

GByteArray *
cs_test_encode_hpctrace (CsTestTraceLayout layout, const char *records)
{
  const gboolean is_old = layout == CS_TEST_TRACE_01_00;
  const char *header = is_old ? "HPCRUN-trace______01.00b" : "HPCRUN-trace______01.01b";
  GByteArray *out =
    g_byte_array_append (g_byte_array_new (), (const guint8 *) header, strlen (header));
  guint64 time;
  guint32 id;

  if (!is_old)
    append_big_endian (out, 8, layout == CS_TEST_TRACE_METRIC_IDS);
  while (take_record (&records, &time, &id))
    {
      append_big_endian (out, 8, is_old ? time / 1000 : time);
      append_big_endian (out, 4, id);
      if (layout == CS_TEST_TRACE_METRIC_IDS)
        append_big_endian (out, 4, 7);
    }
  return out;
}
