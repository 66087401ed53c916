#include "analysis/views/cs-merged-rows.h"

#include "analysis/views/cs-merging.h"

typedef struct
{
  CsMergedRow row;
  GArray *callers; /* in bottom-up, where each context's chain has got to, until it goes on */
  gboolean is_built;
  CsRow first_child;
  guint n_children;
} Node;

struct _CsMergedRows
{
  CsTree *tree;
  CsViewKind kind;
  GMutex lock;
  GPtrArray *nodes;
};

static void
free_node (gpointer data)
{
  Node *node = data;

  cs_context_set_unref (node->row.contexts);
  g_clear_pointer (&node->callers, g_array_unref);
  g_free (node);
}

CsMergedRows *
cs_merged_rows_new (CsTree *tree, CsViewKind kind)
{
  CsMergedRows *self = g_atomic_rc_box_new0 (CsMergedRows);
  Node *root = g_new0 (Node, 1);

  root->row.key = cs_tree_get_context (tree, CS_ROOT_ROW);
  root->row.contexts = cs_context_set_new ();
  cs_context_set_add (root->row.contexts, tree, CS_ROOT_ROW);
  for (CsRow row = 0; row < tree->n_rows && !root->row.has_children; row++)
    root->row.has_children = cs_kind_is_frame (tree->kind[row]);

  self->tree = cs_tree_ref (tree);
  self->kind = kind;
  self->nodes = g_ptr_array_new_with_free_func (free_node);
  g_ptr_array_add (self->nodes, root);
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
  g_ptr_array_unref (self->nodes);
  g_mutex_clear (&self->lock);
}

void
cs_merged_rows_unref (CsMergedRows *self)
{
  g_atomic_rc_box_release_full (self, clear_rows);
}

const CsMergedRow *
cs_merged_rows_get (CsMergedRows *self, CsRow row)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);

  return &((const Node *) g_ptr_array_index (self->nodes, row))->row;
}

static CsRow
get_first_context (const CsMergedRow *row)
{
  return g_array_index (cs_context_set_get_rows (row->contexts, CS_COST_EXCLUSIVE), CsRow, 0);
}

CsScope
cs_merged_rows_get_scope (CsMergedRows *self, CsRow row)
{
  const CsMergedRow *merged = cs_merged_rows_get (self, row);
  const CsKind kind = merged->key.kind;
  CsScope scope;

  if (kind != CS_KIND_MODULE && kind != CS_KIND_FILE)
    return cs_tree_describe (self->tree, &merged->key);

  scope = cs_tree_get_scope (self->tree, get_first_context (merged));
  if (kind == CS_KIND_MODULE)
    return (CsScope){
      kind, *scope.module != '\0' ? scope.module : "<unknown module>", scope.module, "", 0, ""
    };
  return (CsScope){
    kind, *scope.file != '\0' ? scope.file : "<unknown file>", scope.module, scope.file, 0, ""
  };
}

static void
build_children (CsMergedRows *self, CsRow row, Node *node)
{
  g_autoptr (GArray) callers = g_steal_pointer (&node->callers);
  g_autoptr (GArray) groups = NULL;

  if (self->kind == CS_VIEW_BOTTOM_UP)
    groups = cs_merge_callers (self->tree, &node->row, callers);
  else
    groups = cs_merge_flat (self->tree, &node->row);

  node->first_child = self->nodes->len;
  node->n_children = groups->len;
  for (guint i = 0; i < groups->len; i++)
    {
      const CsMergedGroup *group = &g_array_index (groups, CsMergedGroup, i);
      Node *child = g_new (Node, 1);

      *child = (Node){ group->row, group->callers };
      child->row.key.parent = row;
      g_ptr_array_add (self->nodes, child);
    }
}

GArray *
cs_merged_rows_list_children (CsMergedRows *self, CsRow row)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);
  Node *node = g_ptr_array_index (self->nodes, row);
  GArray *children;

  if (!node->is_built && node->row.has_children)
    build_children (self, row, node);
  node->is_built = TRUE;

  children = g_array_sized_new (FALSE, FALSE, sizeof (CsRow), node->n_children);
  for (CsRow child = node->first_child; child < node->first_child + node->n_children; child++)
    g_array_append_val (children, child);
  return children;
}

/* At any one depth, a context is in one row at most. */
guint64
cs_merged_rows_get_id (CsMergedRows *self, CsRow row)
{
  const CsMergedRow *merged = cs_merged_rows_get (self, row);

  return row == CS_ROOT_ROW
           ? 0
           : (guint64) (merged->depth - 1) * self->tree->n_rows + get_first_context (merged);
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
  CsRow frame = context;
  guint depth = CS_FLAT_PROCEDURE_DEPTH;

  for (; frame != CS_NO_ROW && !cs_kind_is_frame (self->tree->kind[frame]);
       frame = self->tree->parent[frame])
    if (self->tree->kind[frame] == CS_KIND_ENTRY || self->tree->kind[frame] == CS_KIND_ROOT)
      return CS_ROOT_ROW;
    else
      depth++;
  return self->kind == CS_VIEW_FLAT ? descend (self, context, depth) : descend (self, frame, 1);
}
