#pragma once

#include "app/shell/cs-tab-area.h"
#include "app/shell/cs-window.h"

G_BEGIN_DECLS

struct _CsWindow
{
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *title;
  GtkWidget *switcher;
  GMenu *recent_menu;
  GtkWidget *overview_button;
  GtkWidget *timeline_button;
  GtkMenuButton *compare_button;
  GMenu *compare_menu;
  GtkStack *stack;
  GtkWidget *welcome;
  CsTabArea *tabs;

  GSettings *settings;
};

/* The page of the selected tab, or NULL. */
CsPage *cs_window_get_page (CsWindow *self);

void cs_window_install_actions (GtkWidgetClass *widget_class);
void cs_window_add_split_action (CsWindow *self);
void cs_window_update_actions (CsWindow *self);

G_END_DECLS
