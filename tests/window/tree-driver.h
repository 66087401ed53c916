#pragma once

#include "../state/states.h"
#include "app/state/cs-page-state.h"
#include "driver.h"

G_BEGIN_DECLS

/* These two give the tree, which the others take. */
GtkWidget *open_example (const Fixture *fixture);
GtkWidget *open_tree (const Fixture *fixture, const char *folder);

GtkSingleSelection *get_selection (GtkWidget *tree);
guint count_rows (GtkWidget *tree);

/* The widget of the row that lies @distance below the selected one. */
GtkWidget *get_row (GtkWidget *tree, int distance);

/* @pattern is a glob for the cells' texts. */
void assert_row (GtkWidget *tree, int distance, const char *pattern);

void assert_selection_is_focused_and_visible (GtkWidget *tree);
void click_title (GtkWidget *tree, guint index);
void select_relative (GtkWidget *tree, int distance);

CsPageState *get_state (GtkWidget *tree);
const CsListing *get_listing (GtkWidget *tree);

/* The name of each column's metric, with ";" after it. */
char *print_columns (GtkWidget *tree);

/* Activates an action by its detailed name, and returns when its result is drawn. */
void act (GtkWidget *tree, const char *action);

/* Returns when the requested view and the figures of all its listed rows are drawn. */
void wait_for_view (GtkWidget *tree);

G_END_DECLS
