#pragma once

#include "app/cs-job.h"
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
  GtkWidget *context_list;
  GtkWidget *parts_popover;
  GtkWidget *column_menu;
  GtkGesture *secondary_click;

  CsPageState *state;
  CsRowModel *rows;
  GtkSingleSelection *selection;
  CsIndentation *indentation;
  CsTreeColumns *columns;
  CsTreeScroller *scroller;
  CsJob *prepare_job;
  gboolean is_relisting;
};

extern const CsJobFuncs cs_tree_view_prepare_funcs;

/* Works out in the background the figures of spread that listed rows lack. */
void cs_tree_view_prepare_rows (CsTreeView *self);

/* Sorts and draws the rows again, once those are known. */
void cs_tree_view_refresh (CsTreeView *self);

void cs_tree_view_toggle (CsTreeView *self, CsRow row);

GtkWidget *cs_tree_view_reveal_selected_row (CsTreeView *self);

void cs_tree_view_add_popovers (CsTreeView *self);
GtkWidget *cs_tree_view_get_open_popover (const CsTreeView *self);
void cs_tree_view_show_parts (CsTreeView *self);
void cs_tree_view_show_column_menu (CsTreeView *self, CsMetric *metric);

/* Opens the selected row's menu at a point of the tree view, or for NULL at that row. */
void cs_tree_view_show_menu (CsTreeView *self, const graphene_point_t *point);

void cs_tree_view_install_actions (GtkWidgetClass *widget_class);

G_END_DECLS
