#include "model/cs-metric-names.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/cs-error.h"

#define MAX_CHOICES 12

/* From worst to best. */
typedef enum
{
  MATCH_NONE,
  MATCH_ONLY_EXCLUSIVE, /* a bare name, for a quantity that may have no inclusive column */
  MATCH_SHORTENED,
  MATCH_WHOLE_QUANTITY,
  MATCH_FOLDED,
  MATCH_EXACT,
} Match;

char *
cs_quantity_dup_bare_name (const char *quantity)
{
  char *bare = cs_unit_strip_from_name (quantity);
  char *thread = strstr (bare, ".[");

  if (thread != NULL)
    *thread = '\0';
  return bare;
}

/* Case and spaces make no difference. */
static char *
fold (const char *name)
{
  g_autofree char *lower = g_utf8_casefold (name, -1);
  GString *folded = g_string_new (lower);

  g_string_replace (folded, " ", "", 0);
  return g_string_free (folded, FALSE);
}

static Match
match_spelling (const CsMetricInfo *info,
                const char *quantity,
                const char *requested,
                Match quality)
{
  g_autofree char *stem = fold (quantity);
  g_autofree char *statistic = fold (cs_statistic_get_name (info->statistic));
  g_autofree char *cost = fold (cs_cost_get_suffix (info->cost));
  const char *rest;

  if (!g_str_has_prefix (requested, stem))
    return MATCH_NONE;

  rest = requested + strlen (stem);
  if (*rest == ':' && g_str_has_prefix (rest + 1, statistic))
    rest += 1 + strlen (statistic);
  else if (info->statistic != CS_STATISTIC_SUM && info->statistic != CS_STATISTIC_OTHER)
    return MATCH_NONE;

  if (*rest == '\0')
    return info->cost == CS_COST_INCLUSIVE ? quality : MATCH_ONLY_EXCLUSIVE;
  return g_str_equal (rest, cost) ? quality : MATCH_NONE;
}

static Match
match_metric (const CsMetricInfo *info, const char *name, const char *requested)
{
  g_autofree char *folded = fold (info->name);
  g_autofree char *unitless = cs_unit_strip_from_name (info->quantity);
  g_autofree char *bare = cs_quantity_dup_bare_name (info->quantity);
  const char *const spellings[] = { info->quantity, info->alias, unitless, bare };
  Match best = MATCH_NONE;

  if (g_str_equal (info->name, name))
    return MATCH_EXACT;
  if (g_str_equal (folded, requested))
    return MATCH_FOLDED;

  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    if (spellings[i] != NULL)
      {
        const Match match = match_spelling (info, spellings[i], requested,
                                            i == 0 ? MATCH_WHOLE_QUANTITY : MATCH_SHORTENED);

        best = MAX (best, match);
      }
  return best;
}

static char *
list_names (const GPtrArray *metrics)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < MIN (metrics->len, MAX_CHOICES); i++)
    g_string_append_printf (list, "%s“%s”", i > 0 ? ", " : "",
                            cs_metric_get_info (g_ptr_array_index (metrics, i))->name);
  if (metrics->len > MAX_CHOICES)
    g_string_append (list, ", …");
  return g_string_free (list, FALSE);
}

static void
report_unknown (const GPtrArray *metrics, const char *name, GError **error)
{
  g_autoptr (GPtrArray) useful = g_ptr_array_new ();
  g_autofree char *choices = NULL;

  for (guint i = 0; i < metrics->len; i++)
    {
      CsMetric *metric = g_ptr_array_index (metrics, i);

      if (!cs_metric_is_empty (metric)
          && cs_metric_get_info (metric)->visibility == CS_VISIBILITY_SHOWN)
        g_ptr_array_add (useful, metric);
    }

  choices = list_names (useful->len > 0 ? useful : metrics);
  if (metrics->len == 0)
    cs_fail (error, CS_ERROR_USAGE, _ ("there is no column “%s”: the profile has no metrics"),
             name);
  else
    cs_fail (error, CS_ERROR_USAGE, _ ("there is no column “%s”; choose from %s"), name, choices);
}

CsMetric *
cs_metrics_find (const GPtrArray *metrics, const char *name, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *requested = fold (valid);
  g_autoptr (GPtrArray) found = g_ptr_array_new ();
  g_autofree char *choices = NULL;
  Match best = MATCH_ONLY_EXCLUSIVE;

  for (guint i = 0; i < metrics->len; i++)
    {
      CsMetric *metric = g_ptr_array_index (metrics, i);
      const Match match = match_metric (cs_metric_get_info (metric), valid, requested);

      if (match > best)
        g_ptr_array_set_size (found, 0);
      if (match >= best)
        g_ptr_array_add (found, metric);
      best = MAX (best, match);
    }

  if (found->len == 1)
    return g_ptr_array_index (found, 0);

  choices = list_names (found);
  if (found->len == 0)
    report_unknown (metrics, valid, error);
  else
    cs_fail (error, CS_ERROR_USAGE, _ ("“%s” could be any of %s"), valid, choices);
  return NULL;
}
