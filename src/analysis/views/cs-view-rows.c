#include <glib/gi18n.h>

#include "analysis/views/cs-view-private.h"
#include "model/cs-error.h"

/* The helpers here see the rows as they are before flattening. */

static CsRow
get_whole_parent (const CsView *self, CsRow row)
{
  if (row == self->other_row)
    return CS_ROOT_ROW;
  return self->merged != NULL ? cs_merged_rows_get (self->merged, row)->key.parent
                              : self->tree->parent[row];
}

static guint
get_whole_depth (const CsView *self, CsRow row)
{
  guint depth = 0;

  if (row == self->other_row)
    return 1;
  if (self->merged != NULL)
    return cs_merged_rows_get (self->merged, row)->depth;
  if (self->depths != NULL)
    return self->depths[row];

  for (; row != CS_ROOT_ROW; row = self->tree->parent[row])
    depth++;
  return depth;
}

static GArray *
list_whole_children (const CsView *self, CsRow row)
{
  GArray *children;

  if (row == self->other_row)
    return g_array_new (FALSE, FALSE, sizeof (CsRow));
  if (self->merged != NULL)
    return cs_merged_rows_list_children (self->merged, row);

  children = g_array_new (FALSE, FALSE, sizeof (CsRow));
  for (CsRow child = row + 1; child < self->tree->end[row]; child = self->tree->end[child])
    g_array_append_val (children, child);
  return children;
}

GArray *
_cs_view_list_first_level (const CsView *self)
{
  return list_whole_children (self, CS_ROOT_ROW);
}

/* Each step replaces the top rows by their children, and keeps those that have none. */
static GArray *
flatten (const CsView *self)
{
  GArray *rows = _cs_view_list_first_level (self);
  gboolean has_changed = TRUE;

  for (guint step = 0; step < self->query->flattening && has_changed; step++)
    {
      g_autoptr (GArray) above = rows;

      rows = g_array_new (FALSE, FALSE, sizeof (CsRow));
      has_changed = FALSE;
      for (guint i = 0; i < above->len; i++)
        {
          g_autoptr (GArray) children = list_whole_children (self, g_array_index (above, CsRow, i));

          if (children->len == 0)
            g_array_append_val (rows, g_array_index (above, CsRow, i));
          g_array_append_vals (rows, children->data, children->len);
          has_changed |= children->len > 0;
        }
    }
  return rows;
}

static gboolean
needs_depths (const CsQuery *query)
{
  gboolean is_needed = query->flattening > 0;

  for (guint i = 0; i < query->metrics->len; i++)
    is_needed |=
      cs_formula_reads_depth (cs_metric_get_info (g_ptr_array_index (query->metrics, i))->formula);
  return is_needed;
}

gboolean
_cs_view_arrange (CsView *self, const CsView *previous, GError **error)
{
  const CsViewKind kind = self->query->kind;
  const gboolean is_flat = cs_experiment_get_info (self->experiment)->is_flat;

  if (is_flat && kind == CS_VIEW_BOTTOM_UP)
    return cs_fail (error, CS_ERROR_MISSING,
                    _ ("This profile has no call paths, which the bottom-up view needs."));

  if (previous != NULL && previous->merged != NULL && previous->tree == self->tree
      && previous->query->kind == kind
      && (kind != CS_VIEW_HOTSPOTS || previous->query->level == self->query->level))
    self->merged = cs_merged_rows_ref (previous->merged);
  else if (kind == CS_VIEW_HOTSPOTS || (kind != CS_VIEW_TOP_DOWN && !is_flat))
    self->merged =
      cs_merged_rows_new (cs_experiment_get_tree (self->experiment), kind, self->query->level);

  if (self->merged == NULL && needs_depths (self->query))
    {
      self->depths = g_new0 (guint32, self->tree->n_rows);
      for (CsRow row = 1; row < self->tree->n_rows; row++)
        self->depths[row] = self->depths[self->tree->parent[row]] + 1;
    }

  /* This also builds the first level, which goes through the whole tree, ahead of the first frame.
   */
  self->top_rows = flatten (self);
  return TRUE;
}

gboolean
cs_view_has_same_rows (const CsView *self, const CsView *other)
{
  return self->tree == other->tree && self->merged == other->merged;
}

gboolean
cs_view_has_same_narrowing (const CsView *self, const CsView *other)
{
  return cs_experiment_get_original (cs_view_get_experiment (self))
           == cs_experiment_get_original (cs_view_get_experiment (other))
         && self->query->selection == other->query->selection
         && cs_query_has_same_filters (self->query, other->query);
}

/* An id that no other row of the view has. */
static guint64
get_other_id (const CsView *self)
{
  guint64 id = self->tree->n_rows;

  for (CsRow row = 0; self->merged == NULL && row < self->tree->n_rows; row++)
    id = MAX (id, (guint64) self->tree->id[row] + 1);
  return id;
}

guint64
cs_view_get_id (const CsView *self, CsRow row)
{
  if (row == self->other_row)
    return get_other_id (self);
  return self->merged != NULL ? cs_merged_rows_get_id (self->merged, row) : self->tree->id[row];
}

/* Views with the same rows can differ in these: one that is flattened away, and <other>. */
static gboolean
is_absent (const CsView *self, CsRow row)
{
  if (row == self->other_row)
    return !self->has_other;
  return row != CS_ROOT_ROW && self->query->flattening > 0
         && get_whole_depth (self, row) <= self->query->flattening
         && cs_view_has_children (self, row);
}

CsRow
cs_view_find_id (const CsView *self, guint64 id)
{
  CsRow row = CS_NO_ROW;

  if (self->has_other && id == get_other_id (self))
    row = self->other_row;
  else if (self->merged != NULL)
    row = cs_merged_rows_find_id (self->merged, id);
  else if (id <= G_MAXUINT32)
    row = cs_tree_find_id (self->tree, id);
  return row != CS_NO_ROW && !is_absent (self, row) ? row : CS_NO_ROW;
}

CsScope
cs_view_get_scope (const CsView *self, CsRow row)
{
  if (row == self->other_row)
    return (CsScope){ CS_KIND_OTHER, "<other>", "", "", 0, "" };
  return self->merged != NULL ? cs_merged_rows_get_scope (self->merged, row)
                              : cs_tree_get_scope (self->tree, row);
}

CsRow
cs_view_get_parent (const CsView *self, CsRow row)
{
  const CsRow parent = get_whole_parent (self, row);

  return parent != CS_NO_ROW && is_absent (self, parent) ? CS_ROOT_ROW : parent;
}

/* An absent row counts as the root. */
guint
cs_view_get_depth (const CsView *self, CsRow row)
{
  const guint depth = get_whole_depth (self, row);

  if (depth > self->query->flattening && row != self->other_row)
    return depth - self->query->flattening;
  return row != CS_ROOT_ROW && !is_absent (self, row);
}

gboolean
cs_view_has_children (const CsView *self, CsRow row)
{
  if (row == CS_ROOT_ROW || row == self->other_row)
    return row == CS_ROOT_ROW && self->top_rows->len > 0;
  return self->merged != NULL ? cs_merged_rows_get (self->merged, row)->has_children
                              : self->tree->end[row] > row + 1;
}

GArray *
cs_view_list_children (const CsView *self, CsRow row)
{
  return row == CS_ROOT_ROW ? g_array_copy (self->top_rows) : list_whole_children (self, row);
}

CsContextSet *
cs_view_list_contexts (const CsView *self, CsRow row)
{
  if (row == self->other_row)
    return cs_context_set_new (self->tree, NULL, 0);
  return self->merged != NULL
           ? cs_context_set_ref (cs_merged_rows_get (self->merged, row)->contexts)
           : cs_context_set_new (self->tree, &row, 1);
}

CsContextSet *
cs_view_join_contexts (const CsView *self, const GArray *rows)
{
  g_autoptr (GPtrArray) sets =
    g_ptr_array_new_full (rows->len, (GDestroyNotify) cs_context_set_unref);

  for (guint i = 0; i < rows->len; i++)
    g_ptr_array_add (sets, cs_view_list_contexts (self, g_array_index (rows, CsRow, i)));
  return cs_context_set_new_union (self->tree, sets);
}

CsRow
cs_view_get_other_row (const CsView *self)
{
  return self->has_other ? self->other_row : CS_NO_ROW;
}

CsContextSet *
cs_view_list_covered_contexts (const CsView *self)
{
  g_autoptr (GArray) rows = _cs_view_list_first_level (self);

  return cs_view_join_contexts (self, rows);
}

void
cs_view_drop_descendants (CsView *self, CsRow row)
{
  g_autoptr (GArray) dropped = NULL;

  g_return_if_fail (self->query->kind == CS_VIEW_BOTTOM_UP && row != CS_ROOT_ROW);

  dropped = cs_merged_rows_drop_descendants (self->merged, row);
  _cs_view_forget_sums (self, dropped);
  _cs_view_forget_spreads (self, dropped);
}

CsRow
cs_view_find_context (const CsView *self, CsRow context)
{
  const CsRow row =
    self->merged != NULL ? cs_merged_rows_find_context (self->merged, context) : context;

  return row != CS_NO_ROW && !is_absent (self, row) ? row : CS_ROOT_ROW;
}
