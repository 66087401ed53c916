#include "analysis/narrowing/cs-number-list.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"

static gboolean
parse_range (const char *text, CsRange *range, GError **error)
{
  g_auto (GStrv) ends = g_strsplit (text, "-", 2);

  if (ends[0] == NULL)
    return cs_fail (error, CS_ERROR_USAGE, _ ("a number is missing; write a list such as 0-3,8"));
  if (!g_ascii_string_to_signed (g_strstrip (ends[0]), 10, 0, G_MAXINT64, &range->first, NULL)
      || !g_ascii_string_to_signed (g_strstrip (ends[ends[1] != NULL]), 10, 0, G_MAXINT64,
                                    &range->last, NULL))
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("“%s” is not a number or range; write a list such as 0-3,8"), text);
  if (range->last < range->first)
    return cs_fail (error, CS_ERROR_USAGE, _ ("the range “%s” runs backwards"), text);
  return TRUE;
}

GArray *
cs_number_list_parse (const char *text, GError **error)
{
  g_autoptr (GArray) list = g_array_new (FALSE, FALSE, sizeof (CsRange));
  g_auto (GStrv) items = g_strsplit (*text != '\0' ? text : " ", ",", 0);

  for (guint i = 0; items[i] != NULL; i++)
    {
      CsRange range;

      if (!parse_range (g_strstrip (items[i]), &range, error))
        return NULL;
      g_array_append_val (list, range);
    }
  return g_steal_pointer (&list);
}

void
cs_number_list_append (GArray *list, gint64 number)
{
  CsRange *last = list->len > 0 ? &g_array_index (list, CsRange, list->len - 1) : NULL;

  if (last != NULL && number <= last->last + 1)
    last->last = number;
  else
    g_array_append_vals (list, &(CsRange){ number, number }, 1);
}

gboolean
cs_number_list_contains (const GArray *list, gint64 number)
{
  for (guint i = 0; i < list->len; i++)
    if (number >= g_array_index (list, CsRange, i).first
        && number <= g_array_index (list, CsRange, i).last)
      return TRUE;
  return FALSE;
}

char *
cs_number_list_to_string (const GArray *list)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < list->len; i++)
    {
      const CsRange *range = &g_array_index (list, CsRange, i);

      g_string_append_printf (text, "%s%" G_GINT64_FORMAT, i > 0 ? "," : "", range->first);
      if (range->last != range->first)
        g_string_append_printf (text, "-%" G_GINT64_FORMAT, range->last);
    }
  return g_string_free (text, FALSE);
}
