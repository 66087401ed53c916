#include "report/cs-filter-words.h"

#include <glib/gi18n.h>

char *
cs_filter_dup_title (const CsFilter *filter)
{
  const CsFilterKind kind = cs_filter_get_kind (filter);
  const char *pattern = cs_filter_get_pattern (filter);
  const char *name = kind == CS_FILTER_LIBRARY ? cs_path_get_base (pattern) : pattern;

  if (kind == CS_FILTER_OWN_CODE)
    return g_strdup (_ ("Own code only"));
  if (kind == CS_FILTER_RECURSION)
    return g_strdup (_ ("Recursion folded"));
  if (cs_filter_get_hiding (filter) == CS_HIDE_BELOW)
    /* Translators: this and the next two describe a filter; %s is a name or a pattern. */
    return g_strdup_printf (_ ("Nothing below %s"), name);
  if (cs_filter_get_hiding (filter) == CS_HIDE_SUBTREE)
    return g_strdup_printf (_ ("Without %s and below"), name);
  return g_strdup_printf (_ ("Without %s"), name);
}

char *
cs_filter_explain_no_match (const CsFilter *filter)
{
  const char *pattern = cs_filter_get_pattern (filter);

  switch (cs_filter_get_kind (filter))
    {
    case CS_FILTER_NAMES:
      return g_strdup_printf (
        _ ("No row matches “%s”. The whole name must match, and * stands for any text."), pattern);
    case CS_FILTER_MODULES:
      return g_strdup_printf (_ ("No module matches “%s”. Its whole path or base name must match, "
                                 "and * stands for any text."),
                              pattern);
    case CS_FILTER_FUNCTION:
    case CS_FILTER_LIBRARY:
      return g_strdup_printf (_ ("This profile does not have “%s”."), pattern);
    case CS_FILTER_OWN_CODE:
      return g_strdup (
        _ ("No function could be recognized as the program’s own code, so all are hidden."));
    case CS_FILTER_RECURSION:
    default:
      return NULL;
    }
}
