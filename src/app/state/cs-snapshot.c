#include "app/state/cs-snapshot.h"

/* There a row's number lasts, and it is quicker to find than its id. */
static gboolean
has_tree_rows (const CsView *view)
{
  const CsViewKind kind = cs_view_get_query (view)->kind;

  return kind == CS_VIEW_TOP_DOWN
         || (kind == CS_VIEW_FLAT
             && cs_experiment_get_info (cs_view_get_experiment (view))->is_flat);
}

static guint32
hash_scope (CsScope scope)
{
  const guint32 parts[] = { scope.kind, g_str_hash (scope.procedure), g_str_hash (scope.file),
                            scope.line, scope.call_line };
  guint32 hash = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    hash = 31 * hash + parts[i];
  return hash;
}

CsBookmark
cs_view_get_bookmark (const CsView *view, CsRow row)
{
  return (CsBookmark){ has_tree_rows (view) ? row : cs_view_get_id (view, row),
                       hash_scope (cs_view_get_scope (view, row)) };
}

static CsRow
find_tree_row (const CsView *view, guint64 address)
{
  if (address >= cs_experiment_get_tree (cs_view_get_experiment (view))->n_rows)
    return address == cs_view_get_other_row (view) ? (CsRow) address : CS_NO_ROW;
  return cs_view_find_context (view, address) == address ? (CsRow) address : CS_NO_ROW;
}

CsRow
cs_view_find_bookmark (const CsView *view, CsBookmark bookmark)
{
  const CsRow row = has_tree_rows (view) ? find_tree_row (view, bookmark.address)
                                         : cs_view_find_id (view, bookmark.address);

  return row != CS_NO_ROW && hash_scope (cs_view_get_scope (view, row)) == bookmark.check
           ? row
           : CS_NO_ROW;
}

CsSnapshot *
cs_snapshot_copy (const CsSnapshot *self)
{
  CsSnapshot *copy = g_memdup2 (self, sizeof *self);

  copy->query = cs_query_copy (self->query);
  copy->sorted = g_strdup (self->sorted);
  if (copy->profile_threads != NULL)
    g_object_ref (copy->profile_threads);
  if (copy->visible_area != NULL)
    g_variant_ref (copy->visible_area);
  return copy;
}

void
cs_snapshot_free (CsSnapshot *self)
{
  g_clear_pointer (&self->query, cs_query_free);
  g_clear_object (&self->profile_threads);
  g_clear_pointer (&self->visible_area, g_variant_unref);
  g_free (self->sorted);
  g_free (self);
}

static gboolean
has_same_time (const CsQuery *a, const CsQuery *b)
{
  return a->has_range == b->has_range
         && (!a->has_range || (a->range.start == b->range.start && a->range.end == b->range.end));
}

CsSnapshotParts
cs_snapshot_compare_query (const CsSnapshot *self, const CsQuery *query)
{
  const CsQuery *own = self->query;
  CsSnapshotParts parts = 0;

  if (own->kind != query->kind || own->level != query->level || own->flattening != query->flattening
      || !cs_query_has_same_filters (own, query))
    parts |= CS_SNAPSHOT_VIEW;
  if (!has_same_time (own, query) || !cs_thread_selection_equal (own->selection, query->selection)
      || own->spread.grouping != query->spread.grouping
      || own->spread.coverage != query->spread.coverage
      || own->spread.experiment_group != query->spread.experiment_group)
    parts |= CS_SNAPSHOT_NARROWING;
  return parts;
}

static gboolean
bookmarks_equal (CsBookmark a, CsBookmark b)
{
  return a.address == b.address && a.check == b.check;
}

CsSnapshotParts
cs_snapshot_compare (const CsSnapshot *self, const CsSnapshot *other)
{
  CsSnapshotParts parts = cs_snapshot_compare_query (self, other->query);

  if (self->page != other->page)
    parts |= CS_SNAPSHOT_PAGE;
  if (!cs_thread_selection_equal (self->profile_threads, other->profile_threads))
    parts |= CS_SNAPSHOT_NARROWING;
  if (g_strcmp0 (self->sorted, other->sorted) != 0 || self->is_ascending != other->is_ascending)
    parts |= CS_SNAPSHOT_ORDER;
  if (!bookmarks_equal (self->zoom, other->zoom))
    parts |= CS_SNAPSHOT_ZOOM;
  if (!bookmarks_equal (self->row, other->row))
    parts |= CS_SNAPSHOT_SELECTION;
  if (self->visible_area != NULL && other->visible_area != NULL
      && !g_variant_equal (self->visible_area, other->visible_area))
    parts |= CS_SNAPSHOT_VISIBLE_AREA;
  return parts;
}
