#pragma once

#include "app/widgets/cs-pane.h"

G_BEGIN_DECLS

/* The table of a view's rows and columns. It has the actions "tree.*". */
#define CS_TYPE_TREE_VIEW (cs_tree_view_get_type ())
G_DECLARE_FINAL_TYPE (CsTreeView, cs_tree_view, CS, TREE_VIEW, CsPane)

/* Opens the list of the contexts that the selected row stands for. */
void cs_tree_view_list_contexts (CsTreeView *self);

G_END_DECLS
