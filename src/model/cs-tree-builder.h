#pragma once

#include "model/cs-tree.h"

G_BEGIN_DECLS

/* A context's number in the order of adding, so that a parent's is below its children's. The root
 * is 0. */
typedef guint32 CsNode;

/* Collects contexts in any order, and merges equal children of one parent. */
typedef struct _CsTreeBuilder CsTreeBuilder;

CsTreeBuilder *cs_tree_builder_new (void);
void cs_tree_builder_free (CsTreeBuilder *self);

/* Adds @context, whose parent is a CsNode. Its id is ignored when looking for an equal node. */
CsNode cs_tree_builder_add (CsTreeBuilder *self, const CsContext *context);

/* Adds a new node, even if there is an equal one. Nothing is merged into it later. */
CsNode cs_tree_builder_add_distinct (CsTreeBuilder *self, const CsContext *context);

guint cs_tree_builder_get_n_nodes (const CsTreeBuilder *self);

/* The context of @node, valid until the next node is added. */
const CsContext *cs_tree_builder_get (const CsTreeBuilder *self, CsNode node);

/* Adds the nodes to @tree, which must have only its root, and finishes that tree. Siblings keep
 * their order. Returns the row of each node. */
CsRow *cs_tree_builder_fill (const CsTreeBuilder *self, CsTree *tree);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsTreeBuilder, cs_tree_builder_free)

G_END_DECLS
