#include "analysis/views/cs-merged-rows.h"

#include <string.h>

#include "analysis/views/cs-merging.h"

typedef struct
{
  CsMergedRow row;
  GArray *callers;  /* in bottom-up, where each context's chain has got to, until it goes on */
  GArray *children; /* of CsRow; NULL until they are built */
} Node;

struct _CsMergedRows
{
  CsTree *tree;
  CsViewKind kind;
  CsHotspotLevel level;
  GMutex building; /* held while a level is worked out, which must not keep readers waiting */
  GMutex lock;

  /* By row; NULL for a number that is not in use. Readers take no lock, so a table that is outgrown
   * stays among the tables. */
  Node **nodes; /* atomic */
  guint n_nodes;
  guint capacity;
  GPtrArray *tables;
  GArray *free_rows;
};

static void
free_node (Node *node)
{
  if (node == NULL)
    return;

  cs_context_set_unref (node->row.contexts);
  g_clear_pointer (&node->callers, g_array_unref);
  g_clear_pointer (&node->children, g_array_unref);
  g_free (node);
}

CsMergedRows *
cs_merged_rows_new (CsTree *tree, CsViewKind kind, CsHotspotLevel level)
{
  CsMergedRows *self = g_atomic_rc_box_new0 (CsMergedRows);
  Node *root = g_new0 (Node, 1);

  root->row.key = cs_tree_get_context (tree, CS_ROOT_ROW);
  root->row.contexts = cs_context_set_new (tree, &(CsRow){ CS_ROOT_ROW }, 1);
  root->row.has_children = TRUE;

  self->tree = cs_tree_ref (tree);
  self->kind = kind;
  self->level = level;
  self->n_nodes = self->capacity = CS_MERGED_OTHER_ROW + 1;
  self->nodes = g_new0 (Node *, self->capacity);
  self->nodes[CS_ROOT_ROW] = root;
  self->tables = g_ptr_array_new_with_free_func (g_free);
  self->free_rows = g_array_new (FALSE, FALSE, sizeof (CsRow));
  g_ptr_array_add (self->tables, self->nodes);
  g_mutex_init (&self->building);
  g_mutex_init (&self->lock);
  return self;
}

CsMergedRows *
cs_merged_rows_ref (CsMergedRows *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_rows (gpointer data)
{
  CsMergedRows *self = data;

  cs_tree_unref (self->tree);
  for (CsRow row = 0; row < self->n_nodes; row++)
    free_node (self->nodes[row]);
  g_ptr_array_unref (self->tables);
  g_array_unref (self->free_rows);
  g_mutex_clear (&self->building);
  g_mutex_clear (&self->lock);
}

void
cs_merged_rows_unref (CsMergedRows *self)
{
  g_atomic_rc_box_release_full (self, clear_rows);
}

static Node *
get_node (CsMergedRows *self, CsRow row)
{
  return g_atomic_pointer_get (&self->nodes)[row];
}

const CsMergedRow *
cs_merged_rows_get (CsMergedRows *self, CsRow row)
{
  return &get_node (self, row)->row;
}

CsScope
cs_merged_rows_get_scope (CsMergedRows *self, CsRow row)
{
  const CsMergedRow *merged = cs_merged_rows_get (self, row);
  const CsKind kind = merged->key.kind;
  CsScope scope;

  if (kind != CS_KIND_MODULE && kind != CS_KIND_FILE && !cs_kind_is_statement (kind))
    return cs_tree_describe (self->tree, &merged->key);

  scope = cs_tree_get_scope (self->tree, merged->first_context);
  if (cs_kind_is_statement (kind))
    return scope;
  if (kind == CS_KIND_MODULE)
    return (CsScope){
      kind, *scope.module != '\0' ? scope.module : "<unknown module>", scope.module, "", 0, ""
    };
  return (CsScope){
    kind, *scope.file != '\0' ? scope.file : "<unknown file>", scope.module, scope.file, 0, ""
  };
}

static void
grow_table (CsMergedRows *self)
{
  Node **nodes = g_new0 (Node *, 2 * (gsize) self->capacity);

  memcpy (nodes, self->nodes, self->capacity * sizeof (Node *));
  self->capacity *= 2;
  g_ptr_array_add (self->tables, nodes);
  g_atomic_pointer_set (&self->nodes, nodes);
}

static CsRow
add_node (CsMergedRows *self, const Node *node)
{
  CsRow row;

  if (self->free_rows->len > 0)
    {
      row = g_array_index (self->free_rows, CsRow, self->free_rows->len - 1);
      g_array_set_size (self->free_rows, self->free_rows->len - 1);
    }
  else if ((row = self->n_nodes++) == self->capacity)
    grow_table (self);
  self->nodes[row] = g_memdup2 (node, sizeof *node);
  return row;
}

static void
build_children (CsMergedRows *self, CsRow row, Node *node)
{
  g_autoptr (GMutexLocker) builder G_GNUC_UNUSED = g_mutex_locker_new (&self->building);
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = NULL;
  g_autoptr (GArray) callers = g_steal_pointer (&node->callers);
  g_autoptr (GArray) groups = NULL;

  if (node->children != NULL)
    return;

  if (self->kind == CS_VIEW_BOTTOM_UP)
    groups = cs_merge_callers (self->tree, &node->row, callers);
  else if (self->kind == CS_VIEW_FLAT)
    groups = cs_merge_flat (self->tree, &node->row);
  else
    groups = cs_merge_hotspots (self->tree, &node->row, self->level);

  locker = g_mutex_locker_new (&self->lock);
  node->children = g_array_sized_new (FALSE, FALSE, sizeof (CsRow), groups->len);
  for (guint i = 0; i < groups->len; i++)
    {
      const CsMergedGroup *group = &g_array_index (groups, CsMergedGroup, i);
      Node child = { group->row, group->callers };

      child.row.key.parent = row;
      child.row.first_context =
        g_array_index (cs_context_set_get_rows (child.row.contexts, CS_COST_EXCLUSIVE), CsRow, 0);
      g_array_append_vals (node->children, &(CsRow){ add_node (self, &child) }, 1);
    }
}

GArray *
cs_merged_rows_list_children (CsMergedRows *self, CsRow row)
{
  Node *node = get_node (self, row);
  gboolean is_built;

  g_mutex_lock (&self->lock);
  is_built = node->children != NULL;
  g_mutex_unlock (&self->lock);

  if (!node->row.has_children)
    return g_array_new (FALSE, FALSE, sizeof (CsRow));
  if (!is_built)
    build_children (self, row, node);
  return g_array_copy (node->children);
}

GArray *
cs_merged_rows_drop_descendants (CsMergedRows *self, CsRow row)
{
  Node *top = self->nodes[row];
  GArray *dropped = top->children != NULL ? g_steal_pointer (&top->children)
                                          : g_array_new (FALSE, FALSE, sizeof (CsRow));

  top->row.has_children = FALSE;
  for (guint i = 0; i < dropped->len; i++)
    {
      Node *node = g_steal_pointer (&self->nodes[g_array_index (dropped, CsRow, i)]);

      if (node->children != NULL)
        g_array_append_vals (dropped, node->children->data, node->children->len);
      free_node (node);
    }
  g_array_append_vals (self->free_rows, dropped->data, dropped->len);
  return dropped;
}

/* At any one depth, a context is in one row at most. */
guint64
cs_merged_rows_get_id (CsMergedRows *self, CsRow row)
{
  const CsMergedRow *merged = cs_merged_rows_get (self, row);

  return row == CS_ROOT_ROW
           ? 0
           : (guint64) (merged->depth - 1) * self->tree->n_rows + merged->first_context;
}

static CsRow
find_child_with (CsMergedRows *self, CsRow row, CsRow context)
{
  g_autoptr (GArray) children = cs_merged_rows_list_children (self, row);

  for (guint i = 0; i < children->len; i++)
    if (cs_context_set_contains (
          cs_merged_rows_get (self, g_array_index (children, CsRow, i))->contexts, context))
      return g_array_index (children, CsRow, i);
  return CS_NO_ROW;
}

/* The row at @depth that has @context. Below a procedure, flat follows the top-down tree. */
static CsRow
descend (CsMergedRows *self, CsRow context, guint64 depth)
{
  g_autoptr (GArray) below_frame = g_array_new (FALSE, FALSE, sizeof (CsRow));
  CsRow row = CS_ROOT_ROW;

  for (; self->kind == CS_VIEW_FLAT && depth > CS_FLAT_PROCEDURE_DEPTH && context != CS_ROOT_ROW;
       depth--)
    {
      g_array_append_val (below_frame, context);
      context = self->tree->parent[context];
    }

  for (; depth > 0 && row != CS_NO_ROW; depth--)
    row = find_child_with (self, row, context);
  for (guint i = below_frame->len; i > 0 && row != CS_NO_ROW; i--)
    row = find_child_with (self, row, g_array_index (below_frame, CsRow, i - 1));
  return row;
}

CsRow
cs_merged_rows_find_id (CsMergedRows *self, guint64 id)
{
  const CsRow row =
    id == 0 ? CS_ROOT_ROW : descend (self, id % self->tree->n_rows, id / self->tree->n_rows + 1);

  return row != CS_NO_ROW && cs_merged_rows_get_id (self, row) == id ? row : CS_NO_ROW;
}

CsRow
cs_merged_rows_find_context (CsMergedRows *self, CsRow context)
{
  const guint8 *kinds = self->tree->kind;
  const gboolean lists_statements =
    self->kind == CS_VIEW_HOTSPOTS
    && (self->level == CS_HOTSPOTS_BY_LINE || self->level == CS_HOTSPOTS_BY_LOOP);
  CsRow frame = context;
  guint depth = CS_FLAT_PROCEDURE_DEPTH;

  for (; !cs_kind_is_frame (kinds[frame]); frame = self->tree->parent[frame], depth++)
    {
      const CsRow row = lists_statements ? descend (self, frame, 1) : CS_NO_ROW;

      if (row != CS_NO_ROW || kinds[frame] == CS_KIND_ENTRY || kinds[frame] == CS_KIND_ROOT)
        return row;
    }
  return self->kind == CS_VIEW_FLAT ? descend (self, context, depth) : descend (self, frame, 1);
}
