#include "model/cs-tree-builder.h"

#define FIRST_SLOT_BITS 8

struct _CsTreeBuilder
{
  GArray *nodes; /* of CsContext */

  /* An open hash table, since a GHashTable would need an allocation for each key. */
  CsNode *slots;
  guint slot_bits;
};

CsTreeBuilder *
cs_tree_builder_new (void)
{
  CsTreeBuilder *self = g_new (CsTreeBuilder, 1);

  *self = (CsTreeBuilder){ g_array_set_size (g_array_new (FALSE, TRUE, sizeof (CsContext)), 1),
                           g_new0 (CsNode, 1U << FIRST_SLOT_BITS), FIRST_SLOT_BITS };
  return self;
}

void
cs_tree_builder_free (CsTreeBuilder *self)
{
  g_array_unref (self->nodes);
  g_free (self->slots);
  g_free (self);
}

guint
cs_tree_builder_get_n_nodes (const CsTreeBuilder *self)
{
  return self->nodes->len;
}

const CsContext *
cs_tree_builder_get (const CsTreeBuilder *self, CsNode node)
{
  return &g_array_index (self->nodes, CsContext, node);
}

/* That of the equal node, or else the free one for it. */
static CsNode *
find_slot (const CsTreeBuilder *self, const CsContext *context)
{
  const guint64 golden = G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  const guint64 key = (guint64) context->parent << 32 | cs_context_hash (context);
  const gsize mask = ((gsize) 1 << self->slot_bits) - 1;

  for (gsize i = key * golden >> (64 - self->slot_bits);; i = (i + 1) & mask)
    {
      const CsContext *other = cs_tree_builder_get (self, self->slots[i]);

      if (self->slots[i] == 0
          || (other->parent == context->parent && cs_context_equal (other, context)))
        return &self->slots[i];
    }
}

static void
grow (CsTreeBuilder *self)
{
  const gsize n_before = (gsize) 1 << self->slot_bits++;
  g_autofree CsNode *before = self->slots;

  self->slots = g_new0 (CsNode, 2 * n_before);
  for (gsize i = 0; i < n_before; i++)
    if (before[i] != 0)
      *find_slot (self, cs_tree_builder_get (self, before[i])) = before[i];
}

CsNode
cs_tree_builder_add_distinct (CsTreeBuilder *self, const CsContext *context)
{
  return g_array_append_vals (self->nodes, context, 1)->len - 1;
}

CsNode
cs_tree_builder_add (CsTreeBuilder *self, const CsContext *context)
{
  CsNode *slot;

  if (self->nodes->len >> (self->slot_bits - 1) > 0)
    grow (self);

  slot = find_slot (self, context);
  if (*slot == 0)
    *slot = cs_tree_builder_add_distinct (self, context);
  return *slot;
}

CsRow *
cs_tree_builder_fill (const CsTreeBuilder *self, CsTree *tree)
{
  const CsContext *nodes = (gconstpointer) self->nodes->data;
  const guint n_nodes = self->nodes->len;
  g_autofree guint32 *n_below = g_new0 (guint32, n_nodes);
  g_autofree CsRow *next_free = g_new (CsRow, n_nodes);
  g_autofree CsNode *nodes_by_row = g_new0 (CsNode, n_nodes);
  CsRow *rows = g_new0 (CsRow, n_nodes);

  for (CsNode node = n_nodes - 1; node > 0; node--)
    n_below[nodes[node].parent] += n_below[node] + 1;

  next_free[0] = 1;
  for (CsNode node = 1; node < n_nodes; node++)
    {
      rows[node] = next_free[nodes[node].parent];
      next_free[nodes[node].parent] += n_below[node] + 1;
      next_free[node] = rows[node] + 1;
      nodes_by_row[rows[node]] = node;
    }

  for (CsRow row = 1; row < n_nodes; row++)
    {
      CsContext context = nodes[nodes_by_row[row]];

      context.id = row;
      context.parent = rows[context.parent];
      cs_tree_append (tree, &context);
    }
  cs_tree_finish (tree);
  return rows;
}
