#include "config.h"

#include "cli/cs-tree-request.h"

#include <glib/gi18n.h>

#define TEXT_MIN_SHARE 0.01

void
cs_tree_request_clear (CsTreeRequest *self)
{
  char *const texts[] = { self->view,     self->sort, self->depth, self->root,   self->min_percent,
                          self->hot_path, self->path, self->where, self->flatten };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (texts[i]);
  g_clear_pointer (&self->pattern, cs_path_pattern_free);
  g_clear_object (&self->condition);
}

void
cs_tree_request_offer (CsTreeRequest *self, CsInvocation *invocation)
{
  const GOptionEntry entries[] = {
    CS_TEXT_OPTION ("view", &self->view, N_ ("VIEW"), N_ ("top-down (default), bottom-up or flat")),
    CS_TEXT_OPTION ("sort", &self->sort, N_ ("COL"),
                    N_ ("Sort by this column instead of the first")),
    CS_TEXT_OPTION ("depth", &self->depth, "N", N_ ("Stop below this depth")),
    CS_TEXT_OPTION ("root", &self->root, N_ ("ID"), N_ ("Start at this row")),
    CS_TEXT_OPTION (
      "min-percent", &self->min_percent, "P",
      N_ ("Leave out subtrees below this percentage of the total (1 in text, else 0)")),
    CS_TEXT_OPTION (
      "hot-path", &self->hot_path, "[P]",
      N_ ("Follow the largest child while it has this percentage of its parent (50)")),
    CS_TEXT_OPTION ("path", &self->path, N_ ("GLOBS"),
                    N_ ("Keep the rows whose names from the top match, as in 'a;**;b*'")),
    CS_TEXT_OPTION ("where", &self->where, N_ ("FORMULA"),
                    N_ ("Keep the rows for which this is true")),
    CS_FLAG_OPTION ("frames", &invocation->query->is_frames_only, N_ ("Leave out loops and lines")),
    CS_TEXT_OPTION ("flatten", &self->flatten, "N",
                    N_ ("Replace the top rows by their children, N times")),
    G_OPTION_ENTRY_NULL,
  };

  cs_invocation_imply_value (invocation, "--hot-path", "50");
  g_option_context_add_main_entries (invocation->options, entries, GETTEXT_PACKAGE);
}

gboolean
cs_tree_request_parse (CsTreeRequest *self, CsInvocation *invocation, GError **error)
{
  CsQuery *query = invocation->query;
  CsWalkOptions *walk = &self->walk;

  if (!cs_parse_view_kind ("--view", self->view, &query->kind, error)
      || (self->path != NULL && (self->pattern = cs_path_pattern_new (self->path, error)) == NULL))
    return FALSE;

  walk->start = CS_ROOT_ROW;
  walk->path = self->pattern;
  walk->gives_folds = walk->folds_chains = invocation->is_for_people;
  walk->drops_rows = TRUE;
  walk->max_depth = query->kind == CS_VIEW_BOTTOM_UP && self->hot_path == NULL ? 1 : G_MAXUINT;
  walk->min_share = invocation->is_for_people && self->hot_path == NULL ? TEXT_MIN_SHARE : 0;
  return cs_parse_count ("--depth", self->depth, 0, G_MAXUINT, &walk->max_depth, error)
         && cs_parse_count ("--flatten", self->flatten, 0, G_MAXUINT, &query->flattening, error)
         && cs_parse_percent ("--min-percent", self->min_percent, &walk->min_share, error)
         && cs_parse_percent ("--hot-path", self->hot_path, &walk->hot_path_threshold, error);
}

gboolean
cs_tree_request_resolve (CsTreeRequest *self,
                         const CsInvocation *invocation,
                         CsMetric *sorted,
                         GError **error)
{
  if (self->sort != NULL
      && (sorted = cs_invocation_find_column (invocation, self->sort, error)) == NULL)
    return FALSE;

  self->walk.order = (CsOrder){ sorted, .is_ascending = sorted == NULL };
  if (self->where == NULL)
    return TRUE;

  self->condition = cs_parse_formula ("--where", "--where", self->where, invocation->experiment,
                                      invocation->derived, error);
  self->walk.condition = self->condition;
  return self->condition != NULL;
}

gboolean
cs_tree_request_load (CsTreeRequest *self,
                      CsInvocation *invocation,
                      const GPtrArray *columns,
                      GError **error)
{
  CsQuery *query = invocation->query;
  CsWalkOptions *walk = &self->walk;

  for (guint i = 0; i < columns->len; i++)
    cs_query_add_metric (query, g_ptr_array_index (columns, i));
  cs_query_add_metric (query, walk->order.metric);
  cs_query_add_metric (query, walk->share_metric);
  cs_query_add_metric (query, walk->hot_path_metric);
  cs_query_add_metric (query, walk->condition);

  if (!cs_invocation_load_view (invocation, error)
      || !cs_parse_row ("--root", self->root, invocation->view, &walk->start, error))
    return FALSE;

  /* Formulas count depth as the depth column does. */
  query->depth_origin = cs_view_get_depth (invocation->view, walk->start);
  if (query->depth_origin > 0 && !cs_invocation_load_view (invocation, error))
    return FALSE;
  return cs_view_prepare_walk (invocation->view, walk, invocation->progress, error);
}
