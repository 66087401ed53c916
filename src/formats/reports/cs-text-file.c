#include "formats/reports/cs-text-file.h"

#include <glib/gi18n.h>
#include <libxml/encoding.h>

#include "model/cs-error.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define LONGEST_MARK 4

/* Replaces @bytes with UTF-8 if they begin with the mark of another encoding. */
static gboolean
convert (char **bytes, gsize *size)
{
  const xmlCharEncoding encoding =
    xmlDetectCharEncoding ((const guchar *) *bytes, (int) MIN (*size, LONGEST_MARK));
  g_autofree char *original = NULL;
  gsize n_read; /* asking for it allows the last character to be cut off */

  if (encoding != XML_CHAR_ENCODING_UTF16LE && encoding != XML_CHAR_ENCODING_UTF16BE)
    return TRUE;

  original = *bytes;
  *bytes = g_convert (original, (gssize) *size, "UTF-8",
                      encoding == XML_CHAR_ENCODING_UTF16LE ? "UTF-16LE" : "UTF-16BE", &n_read,
                      size, NULL);
  return *bytes != NULL;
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
                       _ ("the file is damaged: some bytes are no text in its encoding"));
      return NULL;
    }
  if (strlen (text) < size)
    {
      cs_fail_in_file (error, CS_ERROR_FORMAT, cs_file_get_path (file),
                       _ ("not a profile, or damaged: there are zero bytes in the text"));
      return NULL;
    }

  if (g_str_has_prefix (text, BYTE_ORDER_MARK))
    memmove (text, text + strlen (BYTE_ORDER_MARK), size + 1 - strlen (BYTE_ORDER_MARK));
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
