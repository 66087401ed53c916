#include "analysis/series/cs-run-names.h"

#include <math.h>

#include "model/cs-display-name.h"
#include "rpc/cs-address.h"

#define NUMBER "=?(\\d+(?:[.,]\\d+)?)(?![[:alnum:]])"

char *
cs_run_dup_name (const char *path)
{
  static const char *const usual[] = { "meta.db",   "experiment.xml", "profile.cubex",
                                       "perf.data", "profile.0.0.0",  NULL };
  g_autoptr (CsAddress) address = cs_address_parse (path, NULL);
  g_autofree char *whole = g_canonicalize_filename (address != NULL ? address->path : path, NULL);
  g_autofree char *folder = g_path_get_dirname (whole);
  g_autofree char *own = g_path_get_basename (whole);
  g_autofree char *name = g_path_get_basename (g_strv_contains (usual, own) ? folder : whole);

  return cs_path_dup_display_name (name);
}

double
cs_run_name_get_parameter (const char *name, const char *parameter)
{
  g_autofree char *word = g_regex_escape_string (parameter, -1);
  g_autofree char *pattern = g_strconcat ("(?<![[:alpha:]])", word, NUMBER, NULL);
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *number = NULL;

  if (regex == NULL || !g_regex_match (regex, name, 0, &match))
    return NAN;

  number = g_match_info_fetch (match, 1);
  return g_ascii_strtod (g_strdelimit (number, ",", '.'), NULL);
}

GStrv
cs_run_name_list_parameters (const char *name)
{
  g_autoptr (GRegex) regex = g_regex_new ("\\.(?!r\\d)([A-Za-z]+)" NUMBER, G_REGEX_RAW, 0, NULL);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, name, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *word = g_match_info_fetch (match, 1);

      g_strv_builder_add (names, word);
    }
  return g_strv_builder_end (names);
}
