#include "model/cs-error.h"

GQuark
cs_error_quark (void)
{
  return g_quark_from_static_string ("cs-error-quark");
}

gboolean
cs_fail (GError **error, CsError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (CS_ERROR, code, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
cs_fail_in_file (GError **error, CsError code, const char *path, const char *format, ...)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *bytes = NULL;
  g_autofree char *cause = NULL;
  va_list arguments;

  va_start (arguments, format);
  bytes = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  /* The cause may quote the file, and must still be one line of text. */
  cause = g_utf8_make_valid (bytes, -1);
  return cs_fail (error, code, "%s: %s", name, g_strdelimit (cause, "\r\n", ' '));
}

gboolean
cs_fail_with_errno (GError **error, const char *path, int code)
{
  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), "%s: %s", name, g_strerror (code));
  return FALSE;
}
