#include "report/flame/cs-flame-search.h"

#include "report/flame/cs-flame-parts.h"

typedef enum
{
  VERDICT_OPEN,
  VERDICT_MATCH,
  VERDICT_OTHER,
} Verdict;

static gboolean
has_own_name (CsKind kind)
{
  return kind != CS_KIND_ROOT && kind != CS_KIND_MODULE && kind != CS_KIND_FILE
         && !cs_kind_is_statement (kind);
}

static Verdict
judge (CsFlameSearch *self, const CsGlob *glob, const char *name)
{
  g_autofree char *folded = g_utf8_casefold (name, -1);

  if (!cs_glob_matches (glob, folded))
    return VERDICT_OTHER;

  g_hash_table_add (self->names, (gpointer) name);
  return VERDICT_MATCH;
}

static void
scan (CsFlameSearch *self, const CsView *top_down, const CsMetric *metric)
{
  const CsTree *tree = cs_experiment_get_tree (cs_view_get_experiment (top_down));
  const gboolean is_inclusive = cs_metric_get_info (metric)->cost == CS_COST_INCLUSIVE;
  g_autofree char *folded = g_utf8_casefold (self->text, -1);
  g_autofree char *pattern = g_strconcat ("*", folded, "*", NULL);
  g_autoptr (CsGlob) glob = cs_glob_new (pattern);
  g_autofree guint8 *verdicts = g_new0 (guint8, cs_symbols_get_n_procedures (tree->symbols));
  CsRow counted_until = 0;

  for (CsRow row = 0; row < tree->n_rows; row++)
    if (has_own_name (tree->kind[row]))
      {
        guint8 *verdict = &verdicts[tree->procedure[row]];

        if (*verdict == VERDICT_OPEN)
          *verdict = judge (self, glob, cs_tree_get_scope (tree, row).procedure);
        if (*verdict == VERDICT_MATCH
            && (is_inclusive ? row >= counted_until : cs_kind_is_frame (tree->kind[row])))
          {
            self->share += cs_view_get_share (top_down, row, metric);
            counted_until = tree->end[row];
          }
      }
}

CsFlameSearch *
cs_flame_search_new (const CsView *view,
                     CsMetric *metric,
                     const char *text,
                     CsProgress *progress,
                     GError **error)
{
  CsExperiment *experiment = cs_view_get_experiment (view);
  CsMetric *inclusive = cs_experiment_find_sum (experiment, metric, CS_COST_INCLUSIVE);
  g_autoptr (CsQuery) query = cs_query_copy (cs_view_get_query (view));
  g_autoptr (CsView) top_down = NULL;
  CsFlameSearch *self;

  if (inclusive != NULL && !cs_flame_is_flat (view))
    metric = inclusive;
  query->kind = CS_VIEW_TOP_DOWN;
  g_ptr_array_set_size (query->metrics, 0);
  cs_query_add_metric (query, metric);
  top_down = cs_view_new_for_query (experiment, query, view, progress, error);
  if (top_down == NULL)
    return NULL;

  self = g_new0 (CsFlameSearch, 1);
  self->text = g_strdup (text);
  self->names = g_hash_table_new (NULL, NULL);
  scan (self, top_down, metric);
  return self;
}

void
cs_flame_search_free (CsFlameSearch *self)
{
  g_free (self->text);
  g_hash_table_unref (self->names);
  g_free (self);
}

gboolean
cs_flame_search_matches (const CsFlameSearch *self, const CsScope *scope)
{
  return has_own_name (scope->kind) && g_hash_table_contains (self->names, scope->procedure);
}
