#include "cli/cs-arguments.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"
#include "report/colors/cs-procedure-colors.h"

gboolean
cs_parse_count (const char *option,
                const char *text,
                guint min,
                guint max,
                guint *count,
                GError **error)
{
  guint64 number;

  if (text == NULL)
    return TRUE;
  if (!g_ascii_string_to_unsigned (text, 10, min, max, &number, NULL))
    return max == G_MAXUINT
             ? cs_fail (error, CS_ERROR_USAGE, _ ("%s takes a whole number from %u up, not “%s”"),
                        option, min, text)
             : cs_fail (error, CS_ERROR_USAGE,
                        _ ("%s takes a whole number from %u to %u, not “%s”"), option, min, max,
                        text);

  *count = number;
  return TRUE;
}

gboolean
cs_parse_percent (const char *option, const char *text, double *fraction, GError **error)
{
  char *end;
  double percent;

  if (text == NULL)
    return TRUE;

  percent = g_ascii_strtod (text, &end);
  if (end == text || end[*end == '%'] != '\0' || !(percent >= 0 && percent <= 100))
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("%s takes a percentage from 0 to 100, such as 2.5, not “%s”"), option, text);

  *fraction = percent / 100;
  return TRUE;
}

gboolean
cs_parse_time (const char *option, const char *text, gint64 *time, GError **error)
{
  char *end;
  double seconds;

  if (text == NULL)
    return TRUE;

  seconds = g_ascii_strtod (text, &end);
  if (end == text || *end != '\0' || !(seconds >= 0))
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("%s takes seconds since the trace began, such as 2.5, not “%s”"), option,
                    text);

  *time = seconds < cs_time_to_seconds (CS_LATEST_TIME)
            ? llround (seconds * CS_NANOSECONDS_PER_SECOND)
            : CS_LATEST_TIME;
  return TRUE;
}

gboolean
cs_parse_choice (const char *option,
                 const char *text,
                 const char *const *words,
                 guint *choice,
                 GError **error)
{
  g_autofree char *choices = NULL;

  if (text == NULL)
    return TRUE;

  for (guint i = 0; words[i] != NULL; i++)
    if (g_ascii_strcasecmp (text, words[i]) == 0)
      {
        *choice = i;
        return TRUE;
      }

  choices = g_strjoinv (", ", (char **) words);
  return cs_fail (error, CS_ERROR_USAGE, _ ("%s cannot be “%s”; choose from %s"), option, text,
                  choices);
}

gboolean
cs_parse_delimiter (const char *option, const char *text, char *delimiter, GError **error)
{
  static const char *const words[] = { "tab", "comma", "semicolon", "\\t", NULL };
  guint choice = 0;

  if (text == NULL)
    return TRUE;

  if (strlen (text) == 1 && (*text == '\t' || (g_ascii_ispunct (*text) && *text != '"')))
    *delimiter = *text;
  else if (cs_parse_choice (option, text, words, &choice, error))
    *delimiter = "\t,;\t"[choice];
  else
    return FALSE;
  return TRUE;
}

gboolean
cs_parse_level (const char *option, const char *text, CsHotspotLevel *level, GError **error)
{
  static const char *const words[] = { "function", "line", "loop", "file", "module", NULL };
  guint choice = *level;

  if (!cs_parse_choice (option, text, words, &choice, error))
    return FALSE;

  *level = choice;
  return TRUE;
}

gboolean
cs_parse_view_kind (const char *option, const char *text, CsViewKind *kind, GError **error)
{
  static const char *const words[] = { "top-down", "bottom-up", "flat", NULL };
  guint choice = *kind;

  if (!cs_parse_choice (option, text, words, &choice, error))
    return FALSE;

  *kind = choice;
  return TRUE;
}

gboolean
cs_parse_row (const char *option, const char *text, const CsView *view, CsRow *row, GError **error)
{
  guint64 id;

  if (text == NULL)
    return TRUE;

  *row = g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT64, &id, NULL)
           ? cs_view_find_id (view, id)
           : CS_NO_ROW;
  if (*row == CS_NO_ROW)
    return cs_fail (
      error, CS_ERROR_USAGE,
      _ ("%s: no row has the id “%s”; the tree command lists the ids, and the root’s is %u"),
      option, text, (guint) cs_view_get_id (view, CS_ROOT_ROW));
  return TRUE;
}

gboolean
cs_parse_colors (const char *option, char *const *texts, GPtrArray **overrides, GError **error)
{
  *overrides = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_color_override_free);
  for (; texts != NULL && *texts != NULL; texts++)
    {
      g_autofree char *pattern = g_utf8_make_valid (*texts, -1);
      char *sign = strrchr (pattern, '=');
      CsColor color;

      if (sign == NULL || sign == pattern || !cs_color_parse (sign + 1, &color))
        return cs_fail (
          error, CS_ERROR_USAGE,
          _ ("%s takes a pattern and a color, such as MPI_*=red or solve=#3584e4, not “%s”"),
          option, pattern);

      *sign = '\0';
      g_ptr_array_add (*overrides, cs_color_override_new (pattern, color));
    }
  return TRUE;
}
