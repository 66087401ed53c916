#include "formats/cs-text-file.h"

#include <glib/gi18n.h>
#include <libxml/encoding.h>

#include "model/cs-error.h"

#define LONGEST_MARK 4

/* NULL unless @bytes begin with the mark of another encoding than UTF-8. */
static const char *
get_encoding (const char *bytes, gsize size)
{
  const xmlCharEncoding encoding =
    xmlDetectCharEncoding ((const guchar *) bytes, (int) MIN (size, LONGEST_MARK));

  if (encoding == XML_CHAR_ENCODING_UTF16LE)
    return "UTF-16LE";
  return encoding == XML_CHAR_ENCODING_UTF16BE ? "UTF-16BE" : NULL;
}

static gboolean
convert (char **bytes, gsize *size)
{
  const char *encoding = get_encoding (*bytes, *size);
  g_autofree char *original = NULL;
  gsize n_read; /* asking for it allows the last character to be cut off */

  if (encoding == NULL)
    return TRUE;

  original = *bytes;
  *bytes = g_convert (original, (gssize) *size, "UTF-8", encoding, &n_read, size, NULL);
  return *bytes != NULL;
}

GInputStream *
cs_text_file_open_stream (const CsFile *file, GError **error)
{
  const gsize size = MIN (LONGEST_MARK, cs_file_get_size (file));
  g_autoptr (GInputStream) stream = cs_file_open_stream (file);
  g_autoptr (GCharsetConverter) converter = NULL;
  char mark[LONGEST_MARK];

  if (!cs_file_read (file, 0, mark, size, error))
    return NULL;
  if (get_encoding (mark, size) == NULL)
    return g_steal_pointer (&stream);

  converter = g_charset_converter_new ("UTF-8", get_encoding (mark, size), error);
  return converter != NULL ? g_converter_input_stream_new (stream, G_CONVERTER (converter)) : NULL;
}

char *
cs_text_file_read_start (const CsFile *file, gsize size, GError **error)
{
  g_autofree char *text = g_malloc0 (size + 1);

  if (!cs_file_read (file, 0, text, size, error))
    return NULL;

  if (!convert (&text, &size))
    {
      cs_fail_in_file (error, CS_ERROR_DAMAGED, cs_file_get_path (file),
                       _ ("the file is damaged: some bytes are not valid in its text encoding"));
      return NULL;
    }
  if (strlen (text) < size)
    {
      cs_fail_in_file (error, CS_ERROR_FORMAT, cs_file_get_path (file),
                       _ ("not a profile, or damaged: there are zero bytes in the text"));
      return NULL;
    }

  if (g_str_has_prefix (text, CS_BYTE_ORDER_MARK))
    memmove (text, text + strlen (CS_BYTE_ORDER_MARK), size + 1 - strlen (CS_BYTE_ORDER_MARK));
  return g_utf8_make_valid (text, -1);
}

char *
cs_text_file_read (const char *path, guint64 max_size, GError **error)
{
  g_autoptr (CsFile) file = cs_file_open (path, error);
  g_autofree char *limit = NULL;

  if (file == NULL)
    return NULL;
  if (cs_file_get_size (file) <= max_size)
    return cs_text_file_read_start (file, cs_file_get_size (file), error);

  limit = g_format_size_full (max_size, G_FORMAT_SIZE_IEC_UNITS);
  cs_fail_in_file (error, CS_ERROR_LIMIT, path, _ ("larger than %s"), limit);
  return NULL;
}
