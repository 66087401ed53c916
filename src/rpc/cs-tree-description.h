#pragma once

#include "model/cs-tree.h"
#include "rpc/cs-packing.h"

G_BEGIN_DECLS

/* Describes a tree with its symbols. Rows, strings and procedures keep their numbers. */
#define CS_TREE_TYPE "(ayayayayayayayayay)"

GVariant *cs_tree_describe_whole (const CsTree *tree);
CsTree *cs_tree_new_from_description (GVariant *description, GError **error);

G_END_DECLS
