#pragma once

#include "app/cs-page-state.h"
#include "app/tree/cs-indentation.h"

G_BEGIN_DECLS

/* Keeps the columns of a table and the sort arrow in its header in step with a page's state. */
#define CS_TYPE_TREE_COLUMNS (cs_tree_columns_get_type ())
G_DECLARE_FINAL_TYPE (CsTreeColumns, cs_tree_columns, CS, TREE_COLUMNS, GObject)

/* The caller keeps the arguments alive for as long as the result. */
CsTreeColumns *cs_tree_columns_new (GtkColumnView *table,
                                    CsPageState *state,
                                    CsRowModel *rows,
                                    CsIndentation *indentation);

/* Call these before and after the rows get the state's new view, so that no cell ever asks a view
 * for a metric that it lacks. */
void cs_tree_columns_remove_old (CsTreeColumns *self);
void cs_tree_columns_add_new (CsTreeColumns *self);

/* Call after each layout: it makes room for names, and scrolls to a column just added or sorted by.
 */
void cs_tree_columns_settle (CsTreeColumns *self);

int cs_tree_columns_get_name_width (const CsTreeColumns *self);

/* Narrows or widens each column of values to what its cells need, whatever its title. */
void cs_tree_columns_fit_values (CsTreeColumns *self);

/* A NULL metric, here and below, is the column of names. */
CsMetric *cs_tree_columns_get_sorted (const CsTreeColumns *self);

GtkWidget *cs_tree_columns_get_title (const CsTreeColumns *self, const CsMetric *metric);

/* Whether @widget is or lies in a title, and if so of which column. */
gboolean
cs_tree_columns_find_title (const CsTreeColumns *self, GtkWidget *widget, CsMetric **metric);

/* Sorts by the column that lies @distance after the sorted one, going round at the ends. */
void cs_tree_columns_move_sort (CsTreeColumns *self, int distance);

void cs_tree_columns_reverse_sort (CsTreeColumns *self);

G_END_DECLS
