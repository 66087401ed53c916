#include "model/cs-error.h"

#include "model/cs-display-name.h"
#include "model/cs-printable.h"

GQuark
cs_error_quark (void)
{
  return g_quark_from_static_string ("cs-error-quark");
}

gboolean
cs_fail (GError **error, CsError code, const char *format, ...)
{
  g_autofree char *message = NULL;
  g_autofree char *printable = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  printable = cs_text_dup_printable (message);
  g_set_error_literal (error, CS_ERROR, code, printable);
  return FALSE;
}

gboolean
cs_fail_in_file (GError **error, CsError code, const char *path, const char *format, ...)
{
  g_autofree char *name = cs_path_dup_display_name (path);
  g_autofree char *cause = NULL;
  va_list arguments;

  va_start (arguments, format);
  cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  /* The cause may quote the file, and must still be one line of text. */
  return cs_fail (error, code, "%s: %s", name, g_strdelimit (cause, "\r\n", ' '));
}

gboolean
cs_fail_with_errno (GError **error, const char *path, int code)
{
  g_autofree char *displayed = cs_path_dup_display_name (path);
  g_autofree char *name = cs_text_dup_printable (displayed);

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), "%s: %s", name, g_strerror (code));
  return FALSE;
}

gboolean
cs_error_is_interruption (const GError *error)
{
  return g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)
         || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_CONNECTED);
}
