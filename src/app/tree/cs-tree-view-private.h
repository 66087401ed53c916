#pragma once

#include "app/tree/cs-tree-columns.h"
#include "app/tree/cs-tree-scroller.h"
#include "app/tree/cs-tree-view.h"

G_BEGIN_DECLS

struct _CsTreeView
{
  GtkWidget parent_instance;

  GtkWidget *scrolled_window;
  GtkColumnView *table;
  GtkWidget *menu;

  CsPageState *state;
  CsRowModel *rows;
  GtkSingleSelection *selection;
  CsIndentation *indentation;
  CsTreeColumns *columns;
  CsTreeScroller *scroller;
  gboolean is_relisting;
};

void cs_tree_view_toggle (CsTreeView *self, CsRow row);

/* Opens the selected row's menu at a point of the tree view, or for NULL at that row. */
void cs_tree_view_show_menu (CsTreeView *self, const graphene_point_t *point);

void cs_tree_view_install_actions (GtkWidgetClass *widget_class);

G_END_DECLS
