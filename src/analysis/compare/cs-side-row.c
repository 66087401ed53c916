#include "analysis/compare/cs-side-row.h"

#include "analysis/compare/cs-identity.h"

typedef struct
{
  CsComparison *comparison;
  CsView *view;
  CsRow row;
  CsSide side;
  CsView *previous;
} Request;

gpointer
cs_side_request_new (CsComparison *comparison,
                     CsView *view,
                     CsRow row,
                     CsSide side,
                     CsView *previous)
{
  Request *request = g_new (Request, 1);

  *request = (Request){ g_object_ref (comparison), g_object_ref (view), row, side };
  g_set_object (&request->previous, previous);
  return request;
}

void
cs_side_request_free (gpointer data)
{
  Request *request = data;

  g_object_unref (request->comparison);
  g_object_unref (request->view);
  g_clear_object (&request->previous);
  g_free (request);
}

static CsRow
find_child_with (const CsView *view, CsRow row, CsRow context)
{
  g_autoptr (GArray) children = cs_view_list_children (view, row);

  for (guint i = 0; i < children->len; i++)
    {
      const CsRow child = g_array_index (children, CsRow, i);
      g_autoptr (CsContextSet) contexts = cs_view_list_contexts (view, child);

      if (cs_context_set_contains (contexts, context))
        return child;
    }
  return CS_NO_ROW;
}

static char *
dup_identity (const CsView *view, CsRow row)
{
  const CsScope scope = cs_view_get_scope (view, row);

  return cs_scope_dup_identity (&scope);
}

/* It lies deeper than in the comparison if filters have hidden callers there. */
static CsRow
find_caller_row (const Request *request, const CsView *own, CsRow context)
{
  const guint depth = cs_view_get_depth (request->view, request->row);
  g_autofree char *requested = dup_identity (request->view, request->row);
  CsRow row = cs_view_find_context (own, context);

  for (; row != CS_NO_ROW && depth > 1; row = find_child_with (own, row, context))
    {
      g_autofree char *identity = dup_identity (own, row);

      if (cs_view_get_depth (own, row) >= depth && g_str_equal (identity, requested))
        break;
    }
  return row;
}

/* A frame is in four flat rows: its module, its file, its function, and the call in its caller. */
static CsRow
find_flat_row (const Request *request, const CsView *own, CsRow context)
{
  const CsTree *tree = cs_experiment_get_tree (cs_view_get_experiment (own));
  const CsKind kind = cs_view_get_scope (request->view, request->row).kind;
  g_autoptr (CsContextSet) contexts = cs_view_list_contexts (request->view, request->row);
  const CsRow first =
    g_array_index (cs_context_set_get_rows (contexts, CS_COST_EXCLUSIVE), CsRow, 0);
  CsRow row = cs_view_find_context (own, context);

  if (kind == CS_KIND_MODULE || kind == CS_KIND_FILE)
    while (row != CS_NO_ROW && cs_view_get_scope (own, row).kind != kind)
      row = cs_view_get_parent (own, row);
  else if (cs_view_find_context (request->view, first) != request->row)
    row = find_child_with (own, cs_view_find_context (own, tree->parent[context]), context);
  return row;
}

static CsRow
find_own_row (const Request *request, const CsExperiment *run, const CsView *own)
{
  const CsTree *matched = cs_experiment_get_tree (run);
  const CsTree *whole = cs_experiment_get_tree (cs_view_get_experiment (own));
  const CsViewKind kind = cs_view_get_query (own)->kind;
  CsRow context = cs_comparison_find_side_context (request->comparison, request->view, request->row,
                                                   request->side);

  /* Rows may have been hidden from a run to match it. */
  if (context != CS_NO_ROW && matched != whole)
    context = cs_tree_find_id (whole, matched->id[context]);

  if (context == CS_NO_ROW || kind == CS_VIEW_TOP_DOWN || cs_experiment_get_info (run)->is_flat)
    return context;
  return kind == CS_VIEW_FLAT ? find_flat_row (request, own, context)
                              : find_caller_row (request, own, context);
}

gpointer
cs_side_request_run (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;
  CsExperiment *run = cs_comparison_get_pairing (request->comparison)->experiments[request->side];
  g_autoptr (CsQuery) query = cs_query_new ();
  g_autoptr (CsSideRow) found = g_new0 (CsSideRow, 1);

  query->kind = cs_view_get_query (request->view)->kind;
  g_set_object (&query->selection,
                cs_comparison_get_pairing (request->comparison)->selections[request->side]);
  found->view = cs_view_new_for_query (cs_experiment_get_original (run), query, request->previous,
                                       progress, error);
  if (found->view == NULL)
    return NULL;

  found->row = find_own_row (request, run, found->view);
  return g_steal_pointer (&found);
}

void
cs_side_row_free (CsSideRow *self)
{
  g_clear_object (&self->view);
  g_free (self);
}
