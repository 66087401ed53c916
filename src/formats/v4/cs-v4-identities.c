#include "formats/v4/cs-v4-identities.h"

#include <glib/gi18n.h>

#include "formats/v4/cs-v4-header.h"
#include "model/cs-error.h"
#include "model/cs-thread-list.h"

#define MAX_LINE_SIZE 2048

static gboolean
begins_strings_with (CsReader *meta, const char *bytes, gsize size)
{
  const guint64 start = cs_v4_find_section (meta, CS_V4_META_STRINGS);

  return cs_file_holds (meta->file, start, 1, size)
         && memcmp (cs_reader_peek (meta, start, size), bytes, size) == 0;
}

static gboolean
has_mark (CsReader *meta)
{
  return begins_strings_with (meta, CS_V4_MAKER_MARK, sizeof CS_V4_MAKER_MARK);
}

/* Version 0.1 left no mark, but always began with the same strings, and named four kinds of thread
 * identifier where hpcprof names eight. */
gboolean
cs_v4_is_recorded_by_callscope (CsReader *meta)
{
  static const char first_strings[] = "unknown entry\0main thread\0application thread";

  return has_mark (meta)
         || (begins_strings_with (meta, first_strings, sizeof first_strings)
             && cs_reader_byte (meta, cs_v4_find_section (meta, CS_V4_META_ID_NAMES) + 0x08) == 4);
}

gboolean
cs_v4_is_written_by_callscope (CsReader *meta)
{
  return cs_v4_is_recorded_by_callscope (meta)
         || begins_strings_with (meta, CS_V4_ANALYZER_MARK, sizeof CS_V4_ANALYZER_MARK);
}

static GQuark
parse_text (const char *field)
{
  g_autofree char *bytes = g_uri_unescape_string (field, NULL);
  g_autofree char *text = g_utf8_make_valid (bytes != NULL ? bytes : field, -1);

  return *text != '\0' ? g_quark_from_string (text) : 0;
}

static gboolean
parse_thread (const char *line, CsThread *thread)
{
  g_auto (GStrv) fields = g_strsplit (line, "\t", -1);
  gint64 numbers[CS_IDENTITY_HOST];

  if (g_strv_length (fields) != CS_N_IDENTITY_FIELDS)
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    if (!g_ascii_string_to_signed (fields[i], 10, G_MININT64, G_MAXINT64, &numbers[i], NULL))
      return FALSE;

  thread->process = numbers[CS_IDENTITY_PROCESS];
  thread->is_in_team = numbers[CS_IDENTITY_IS_IN_TEAM] != 0;
  thread->is_helper = numbers[CS_IDENTITY_IS_HELPER] != 0 && !thread->is_in_team;
  thread->lifetime = (CsTimeRange){ numbers[CS_IDENTITY_START], numbers[CS_IDENTITY_END] };
  thread->host = parse_text (fields[CS_IDENTITY_HOST]);
  thread->program = parse_text (fields[CS_IDENTITY_PROGRAM]);
  thread->name = parse_text (fields[CS_IDENTITY_NAME]);
  return numbers[CS_IDENTITY_RANK] == thread->rank && numbers[CS_IDENTITY_THREAD] == thread->thread;
}

static gboolean
fail_as_foreign (const char *path, GError **error)
{
  return cs_fail_in_file (error, CS_ERROR_DAMAGED, path,
                          _ ("the file is damaged, or from another run"));
}

static gboolean
read_file (const char *path, GArray *threads, GError **error)
{
  g_autoptr (CsFile) file = cs_file_open (path, error);
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  if (file == NULL)
    return FALSE;
  if (cs_file_get_size (file) > (threads->len + (guint64) 1) * MAX_LINE_SIZE)
    return fail_as_foreign (path, error);

  text = g_malloc0 (cs_file_get_size (file) + 1);
  if (!cs_file_read (file, 0, text, cs_file_get_size (file), error))
    return FALSE;
  if (!g_str_has_prefix (text, CS_IDENTITIES_SIGNATURE))
    return fail_as_foreign (path, error);
  if (g_ascii_strtoull (text + strlen (CS_IDENTITIES_SIGNATURE), NULL, 10) > CS_IDENTITIES_VERSION)
    return cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, path,
                            _ ("the file needs a newer Callscope"));

  lines = g_strsplit_set (text, "\n", -1);
  if (g_strv_length (lines) != threads->len + 2)
    return fail_as_foreign (path, error);
  for (guint i = 0; i < threads->len; i++)
    if (!parse_thread (g_strdelimit (lines[i + 1], "\r", '\0'),
                       &g_array_index (threads, CsThread, i)))
      return fail_as_foreign (path, error);
  return TRUE;
}

void
cs_v4_read_identities (CsReader *meta, GArray *threads, CsWarnings *warnings)
{
  g_autofree char *folder = g_path_get_dirname (cs_file_get_path (meta->file));
  g_autofree char *path = g_build_filename (folder, CS_IDENTITIES_FILE, NULL);
  g_autoptr (GArray) completed = NULL;
  g_autoptr (GError) error = NULL;
  gboolean has_ranks = FALSE;

  if (!has_mark (meta))
    return;

  completed = g_array_copy (threads);
  if (!read_file (path, completed, &error))
    {
      cs_warnings_add (warnings,
                       error->domain == CS_ERROR && error->code == CS_ERROR_DAMAGED
                         ? CS_WARNING_DAMAGE
                         : CS_WARNING_NOTE,
                       _ ("%s. Without it, threads have no names, and means may count the wrong "
                          "threads. Copy that file again."),
                       error->message);
      return;
    }

  for (guint i = 0; i < threads->len; i++)
    has_ranks |= g_array_index (threads, CsThread, i).rank != CS_UNKNOWN_ID;
  for (guint i = 0; i < threads->len; i++)
    {
      CsThread *thread = &g_array_index (threads, CsThread, i);

      *thread = g_array_index (completed, CsThread, i);
      thread->is_auxiliary = has_ranks && thread->rank == CS_UNKNOWN_ID;
    }
}
