#include "model/cs-printable.h"

#include <string.h>

gboolean
cs_char_is_control (gunichar c)
{
  GUnicodeType type;

  if (c < 0x80)
    return g_ascii_iscntrl (c);

  type = g_unichar_type (c);
  return type == G_UNICODE_CONTROL || type == G_UNICODE_FORMAT || type == G_UNICODE_LINE_SEPARATOR
         || type == G_UNICODE_PARAGRAPH_SEPARATOR;
}

static char *
dup_escaped (const char *text, const char *kept)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *printable = g_string_sized_new (strlen (valid));

  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char (at))
    {
      const gunichar c = g_utf8_get_char (at);

      if (!cs_char_is_control (c) || strchr (kept, *at) != NULL)
        g_string_append_unichar (printable, c);
      else if (c > G_MAXUINT16)
        g_string_append_printf (printable, "\\U%08x", c);
      else
        g_string_append_printf (printable, c < 0x80 ? "\\x%02x" : "\\u%04x", c);
    }
  return g_string_free (printable, FALSE);
}

char *
cs_text_dup_printable (const char *text)
{
  return dup_escaped (text, "");
}

char *
cs_text_dup_printable_lines (const char *text)
{
  return dup_escaped (text, "\t\n\f\r");
}
