#include "formats/v4/cs-v4-costly.h"

#include <glib/gi18n.h>

#include "model/cs-bulk.h"

typedef struct
{
  const CsV4Database *database;
  guint32 profile;
  guint8 costs_by_key[CS_V4_N_KEYS];
  GArray *costs_by_id;
  CsProgress *progress;
} Search;

static gboolean
search_part (guint part, guint n_parts, gpointer user_data, GError **error)
{
  const Search *search = user_data;
  g_autoptr (CsV4Scan) scan = cs_v4_scan_new (search->database->profiles);

  cs_v4_scan_begin (scan, search->database->profiles, search->profile);
  cs_v4_scan_narrow (scan, part, n_parts);
  while (cs_v4_scan_next_context (scan) && scan->id < search->costs_by_id->len)
    {
      guint8 costs = 0;
      CsV4Pairs pairs;

      while (!(costs & CS_V4_HAS_OWN_COST) && cs_v4_scan_next_pairs (scan, &pairs))
        for (const guint8 *pair = pairs.start; pair < pairs.end && !(costs & CS_V4_HAS_OWN_COST);
             pair += CS_V4_VALUE_SIZE)
          if (cs_v4_pair_has_cost (pair))
            costs |= search->costs_by_key[cs_v4_pair_get_key (pair)];

      g_array_index (search->costs_by_id, guint8, scan->id) |= costs;
      if (!cs_v4_scan_report (scan, search->progress, error))
        return FALSE;
    }
  return cs_v4_scan_check (scan, error);
}

static gboolean
search_profile (Search *search, guint32 profile, GError **error)
{
  g_autoptr (CsV4Scan) scan = cs_v4_scan_new (search->database->profiles);
  guint32 last_id;

  cs_v4_scan_begin (scan, search->database->profiles, profile);
  last_id = MIN (cs_v4_scan_get_last_id (scan), search->database->max_id);
  g_array_set_size (search->costs_by_id, MAX (search->costs_by_id->len, last_id + 1));
  search->profile = profile;
  return cs_bulk_run (cs_bulk_count_parts (scan->n_contexts), search_part, search, error);
}

GArray *
cs_v4_find_costly_contexts (const CsV4Database *database, CsProgress *progress, GError **error)
{
  const CsThreadList *threads = database->profiles->threads;
  g_autoptr (GArray) costs = g_array_new (FALSE, TRUE, sizeof (guint8));
  g_autofree Search *search = g_new0 (Search, 1);
  gboolean has_all_sums = TRUE;

  for (guint i = 0; i < database->metrics->len; i++)
    has_all_sums &= cs_v4_metric_has_sums (cs_v4_database_get_metric (database, i));

  for (guint i = 0; i < database->metrics->len; i++)
    for (CsV4Scope scope = 0; scope < CS_V4_N_SCOPES; scope++)
      {
        const CsV4Metric *metric = cs_v4_database_get_metric (database, i);
        const CsV4Key key =
          has_all_sums ? metric->summary_keys[CS_V4_SUM][scope] : metric->thread_keys[scope];

        if (key != CS_V4_NO_KEY)
          search->costs_by_key[key] =
            CS_V4_HAS_ANY_COST | (scope != CS_V4_EXECUTION ? CS_V4_HAS_OWN_COST : 0);
      }

  search->database = database;
  search->costs_by_id = costs;
  search->progress = progress;
  cs_progress_begin (progress, _ ("Finding where the cost is"));
  if (has_all_sums)
    return search_profile (search, CS_V4_SUMMARY_PROFILE, error) ? g_steal_pointer (&costs) : NULL;

  for (guint i = 0; i < cs_thread_list_get_length (threads); i++)
    if (!search_profile (search, cs_thread_list_get (threads, i)->slot, error))
      return NULL;
  return g_steal_pointer (&costs);
}
