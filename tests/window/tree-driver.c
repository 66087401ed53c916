#include "tree-driver.h"

#include "app/page/cs-profile-view.h"
#include "app/tree/cs-name-cell.h"
#include "app/tree/cs-tree-view.h"
#include "app/widgets/cs-slot-list.h"

GtkWidget *
open_example (const Fixture *fixture)
{
  g_autofree char *path = dup_example_path (NULL);

  open_and_wait (fixture, path);
  return find_widget (fixture->window, CS_TYPE_TREE_VIEW);
}

GtkSingleSelection *
get_selection (GtkWidget *tree)
{
  return GTK_SINGLE_SELECTION (
    gtk_column_view_get_model (find_widget (tree, GTK_TYPE_COLUMN_VIEW)));
}

guint
count_rows (GtkWidget *tree)
{
  GListModel *slots = gtk_single_selection_get_model (get_selection (tree));

  WAIT_UNTIL (!cs_slot_list_is_changing (CS_SLOT_LIST (slots)));
  return g_list_model_get_n_items (slots);
}

GtkWidget *
get_row (GtkWidget *tree, int distance)
{
  const guint position = gtk_single_selection_get_selected (get_selection (tree)) + distance;
  const CsRow row = cs_listing_get (get_listing (tree), position).row;
  g_autoptr (GPtrArray) cells = list_widgets (tree, CS_TYPE_NAME_CELL);

  for (guint i = 0; i < cells->len; i++)
    if (cs_table_cell_get_entry (g_ptr_array_index (cells, i)).row == row)
      return gtk_widget_get_parent (gtk_widget_get_parent (g_ptr_array_index (cells, i)));
  g_assert_not_reached ();
}

void
assert_row (GtkWidget *tree, int distance, const char *pattern)
{
  g_autofree char *texts = NULL;

  wait_for_frame (tree);
  texts = dup_texts (get_row (tree, distance));
  if (!g_pattern_match_simple (pattern, texts))
    g_error ("The row shows “%s”, not “%s”", texts, pattern);
}

void
assert_selection_is_focused_and_visible (GtkWidget *tree)
{
  graphene_rect_t bounds;

  wait_for_frame (tree);
  g_assert_true (gtk_widget_is_focus (get_row (tree, 0)));
  g_assert_true (gtk_widget_compute_bounds (get_row (tree, 0), tree, &bounds));
  g_assert_cmpfloat (bounds.origin.y, >, 0);
  g_assert_cmpfloat (bounds.origin.y + bounds.size.height, <=, gtk_widget_get_height (tree));
}

void
click_title (GtkWidget *tree, guint index)
{
  GtkColumnView *table = find_widget (tree, GTK_TYPE_COLUMN_VIEW);
  g_autoptr (GtkColumnViewColumn) column =
    g_list_model_get_item (gtk_column_view_get_columns (table), index);

  gtk_column_view_sort_by_column (table, column, GTK_SORT_ASCENDING);
}

void
select_relative (GtkWidget *tree, int distance)
{
  GtkSingleSelection *selection = get_selection (tree);

  gtk_single_selection_set_selected (selection,
                                     gtk_single_selection_get_selected (selection) + distance);
}

CsPageState *
get_state (GtkWidget *tree)
{
  return cs_profile_view_get_state (
    CS_PROFILE_VIEW (gtk_widget_get_ancestor (tree, CS_TYPE_PROFILE_VIEW)));
}

void
wait_for_view (GtkWidget *tree)
{
  WAIT_UNTIL (!is_loading (get_state (tree)));
  wait_for_frame (tree);
  WAIT_UNTIL (!shows_text (tree, "|…|"));
  wait_for_frame (tree);
}

void
act (GtkWidget *tree, const char *action)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  g_assert_true (g_action_parse_detailed_name (action, &name, &target, NULL));
  g_assert_true (gtk_widget_activate_action_variant (tree, name, target));
  wait_for_view (tree);
}

GtkWidget *
open_tree (const Fixture *fixture, const char *folder)
{
  GtkWidget *tree;

  open_and_wait (fixture, folder);
  tree = find_widget (fixture->window, CS_TYPE_TREE_VIEW);
  wait_for_view (tree);
  return tree;
}

char *
print_columns (GtkWidget *tree)
{
  const GPtrArray *columns = cs_column_set_get_columns (get_state (tree)->columns);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < columns->len; i++)
    g_string_append_printf (text, "%s;", cs_metric_get_info (columns->pdata[i])->name);
  return g_string_free (text, FALSE);
}

const CsListing *
get_listing (GtkWidget *tree)
{
  return cs_row_list_get_listing (get_state (tree)->rows);
}
