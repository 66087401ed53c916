#pragma once

#include <gtk/gtk.h>

#include "app/cs-page-state.h"

G_BEGIN_DECLS

/* The table of a view's rows and columns, which shows and changes a page's state. */
#define CS_TYPE_TREE_VIEW (cs_tree_view_get_type ())
G_DECLARE_FINAL_TYPE (CsTreeView, cs_tree_view, CS, TREE_VIEW, GtkWidget)

/* It starts with @hot_path, an array of CsRow, expanded and with the selected row in sight. */
GtkWidget *cs_tree_view_new (CsPageState *state, const GArray *hot_path);

/* Expands and marks the hot path from the selected row, and selects its end. */
void cs_tree_view_follow_hot_path (CsTreeView *self);

/* Expands the selected row, centers it and gives it the keyboard. */
void cs_tree_view_open_selected_row (CsTreeView *self);

/* Opens the list of the contexts that the selected row stands for. */
void cs_tree_view_list_contexts (CsTreeView *self);

/* Whether a comparison lists the rows that are below 1% in both runs. */
void cs_tree_view_show_small_rows (CsTreeView *self, gboolean shows_small_rows);

G_END_DECLS
