#include "config.h"

#include "app/tree/cs-column-menu.h"
#include "app/tree/cs-tree-view.h"
#include "support/cs-sketch-v4.h"
#include "support/cs-test.h"
#include "tree-driver.h"

#define SUM "CPUTIME (sec): Sum (I)"
#define SELF "CPUTIME (sec): Sum (E)"

static const char sketch[] = "1 entry main\n  2 function f a.c:1 = 1\n    3 function g a.c:5 = 3\n";

static GtkColumnViewColumn *
get_column (GtkWidget *tree, guint index)
{
  g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (
    gtk_column_view_get_columns (find_widget (tree, GTK_TYPE_COLUMN_VIEW)), index);

  return column;
}

/* From the menu of the sorted column. */
static void
choose (GtkWidget *tree, const char *action)
{
  GtkWidget *menu = find_widget (tree, CS_TYPE_COLUMN_MENU);

  gtk_widget_activate_action (tree, "tree.show-column-menu", NULL);
  gtk_popover_popdown (find_widget (menu, GTK_TYPE_POPOVER));
  g_assert_true (gtk_widget_activate_action (menu, action, NULL));
  wait_for_view (tree);
}

static void
rename_column (GtkWidget *tree, const char *title)
{
  GtkWidget *entry;

  choose (tree, "column.rename");
  entry = find_widget (find_widget (tree, CS_TYPE_COLUMN_MENU), GTK_TYPE_ENTRY);
  gtk_editable_set_text (GTK_EDITABLE (entry), title);
  g_signal_emit_by_name (entry, "activate");
  wait_for_view (tree);
}

static void
test_move_and_hide (Fixture *fixture, gconstpointer data)
{
  g_autofree char *folder = cs_sketch_write (sketch, CS_SKETCH_PLAIN);
  GtkWidget *tree = open_tree (fixture, folder);

  assert_row (tree, -1, "*f*|4*|1*");
  choose (tree, "column.move-right");
  cs_assert_text (print_columns (tree), SELF ";" SUM ";");
  assert_row (tree, -1, "*f*|1*|4*");

  /* This is what GTK does at the end of a drag. */
  gtk_column_view_insert_column (find_widget (tree, GTK_TYPE_COLUMN_VIEW), 1, get_column (tree, 2));
  WAIT_UNTIL (g_str_equal (
    cs_metric_get_info (cs_column_set_get_columns (get_state (tree)->columns)->pdata[0])->name,
    SUM));
  wait_for_view (tree);
  assert_row (tree, -1, "*f*|4*|1*");

  choose (tree, "column.hide");
  cs_assert_text (print_columns (open_tree (fixture, folder)), SELF ";");
}

static void
test_title_and_width_return (Fixture *fixture, gconstpointer data)
{
  g_autofree char *folder = cs_sketch_write (sketch, CS_SKETCH_PLAIN);
  GtkWidget *tree = open_tree (fixture, folder);

  rename_column (tree, "<b>Mine</b>");
  gtk_column_view_column_set_fixed_width (get_column (tree, 1), 222);
  wait_for_frame (tree);

  tree = open_tree (fixture, folder);
  g_assert_true (shows_text (tree, "<b>Mine</b>"));
  g_assert_cmpint (gtk_column_view_column_get_fixed_width (get_column (tree, 1)), ==, 222);

  rename_column (tree, "");
  choose (tree, "column.fit-titles");
  tree = open_tree (fixture, folder);
  g_assert_false (shows_text (tree, "Mine"));
  g_assert_cmpint (gtk_column_view_column_get_fixed_width (get_column (tree, 1)), <, 200);
}

static void
test_numbers_stay_whole (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_example (fixture);

  gtk_column_view_column_set_fixed_width (get_column (tree, 1), 5);
  wait_for_frame (tree);
  g_assert_cmpint (gtk_column_view_column_get_fixed_width (get_column (tree, 1)), >, 40);
}

/* This is how a release stores them, which must always be read. */
static void
test_stored_styles (Fixture *fixture, gconstpointer data)
{
  g_autofree char *folder = cs_sketch_write (sketch, CS_SKETCH_PLAIN);
  g_autofree char *path = g_build_filename (folder, "meta.db", NULL);
  g_autofree char *checksum =
    g_compute_checksum_for_string (G_CHECKSUM_MD5, "11 " SUM "\n9 " SELF "\n", -1);
  g_autoptr (GSettings) settings = g_settings_new (APPLICATION_ID);
  GtkWidget *tree;

  g_settings_set_value (
    settings, "profile-column-styles",
    g_variant_new_parsed ("[((%s, %s), {'': (333, ''), %s: (-1, 'Own'), 'gone': (1, 'x')})]", path,
                          checksum, SELF));
  tree = open_tree (fixture, folder);
  g_assert_cmpint (gtk_column_view_column_get_fixed_width (get_column (tree, 0)), ==, 333);
  g_assert_cmpstr (gtk_column_view_column_get_title (get_column (tree, 2)), ==, "Own");
}

static void
test_imbalance_comes_forward (Fixture *fixture, gconstpointer data)
{
  g_autofree char *folder = cs_sketch_write ("metric A\nmetric B\nthread rank=0\nthread rank=1\n1 "
                                             "entry main\n  2 function f a.c:1 = 1 3 / 2 3\n",
                                             CS_SKETCH_PLAIN);
  GtkWidget *tree = open_tree (fixture, folder);
  const GPtrArray *columns;

  click_title (tree, 3);
  act (tree, "profile.imbalance");
  columns = cs_column_set_get_columns (get_state (tree)->columns);
  g_assert_cmpstr (cs_metric_get_info (columns->pdata[0])->quantity, ==, "B");
  g_assert_true (cs_metric_get_info (columns->pdata[1])->spread_of == columns->pdata[0]);
}

static void
test_parts (Fixture *fixture, gconstpointer data)
{
  g_autofree char *folder =
    cs_sketch_write ("metric GINS:STL_ANY\nmetric GINS:STL_IFET\nmetric GINS:STL_GMEM\n"
                     "1 entry main\n  2 function add a.cu:1 = 80 / 20 / 60\n",
                     CS_SKETCH_PLAIN);
  GtkWidget *tree = open_tree (fixture, folder);
  g_autofree char *legend = NULL;

  act (tree, "tree.show-parts");
  legend = dup_texts (find_widget (tree, GTK_TYPE_POPOVER));
  g_assert_true (g_pattern_match_simple ("*|60*75*%*|20*25*%*", legend));
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/arranging/move-and-hide", test_move_and_hide);
  add_window_test ("/arranging/title-and-width-return", test_title_and_width_return);
  add_window_test ("/arranging/numbers-stay-whole", test_numbers_stay_whole);
  add_window_test ("/arranging/stored-styles", test_stored_styles);
  add_window_test ("/arranging/imbalance-comes-forward", test_imbalance_comes_forward);
  add_window_test ("/arranging/parts", test_parts);
  return g_test_run ();
}
