#include "formats/reports/cs-text-file.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

char *
cs_text_file_read (const char *path, guint64 max_size, GError **error)
{
  g_autoptr (CsFile) file = cs_file_open (path, error);
  g_autofree char *text = NULL;
  const char *end;
  guint line = 1;
  gsize size;

  if (file == NULL)
    return NULL;

  size = cs_file_get_size (file);
  if (size > max_size)
    {
      g_autofree char *limit = g_format_size_full (max_size, G_FORMAT_SIZE_IEC_UNITS);

      cs_fail_in_file (error, CS_ERROR_LIMIT, path, _ ("larger than %s"), limit);
      return NULL;
    }

  text = g_malloc0 (size + 1);
  if (!cs_file_read (file, 0, text, size, error))
    return NULL;

  if (!g_utf8_validate_len (text, size, &end))
    {
      for (const char *at = text; at < end; at++)
        line += *at == '\n';
      cs_fail_in_file (error, CS_ERROR_FORMAT, path,
                       _ ("line %u is not UTF-8 text; save the file as UTF-8"), line);
      return NULL;
    }

  if (g_str_has_prefix (text, BYTE_ORDER_MARK))
    memmove (text, text + strlen (BYTE_ORDER_MARK), size + 1 - strlen (BYTE_ORDER_MARK));
  return g_steal_pointer (&text);
}
