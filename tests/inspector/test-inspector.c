#include "../window/tree-driver.h"
#include "app/inspector/cs-sheet-row.h"
#include "support/cs-sketch-v4.h"
#include "support/cs-test.h"

#define SUMS "first: Sum (I);first: Sum (E);second: Sum (I);second: Sum (E);"

static const char sketch[] = "metric first\nmetric second\nmetric third\n"
                             "thread rank=0\nthread rank=1\n"
                             "1 entry main\n"
                             "  2 function f a.c:1 = 1 1 / 2 2 / 1 3\n"
                             "    3 function g a.c:5 = 9 9 / 1 1 / 1 5\n";

static gboolean
has_line (const Fixture *fixture, const char *pattern)
{
  g_autoptr (GPtrArray) rows = list_widgets (fixture->window, CS_TYPE_SHEET_ROW);
  gboolean is_found = FALSE;

  for (guint i = 0; i < rows->len; i++)
    {
      g_autofree char *text = cs_sheet_row_dup_text (rows->pdata[i]);

      is_found |= g_pattern_match_simple (pattern, text);
    }
  return is_found;
}

static GtkWidget *
get_inspector (const Fixture *fixture)
{
  return find_widget (fixture->window, g_type_from_name ("CsInspector"));
}

static GtkWidget *
inspect (const Fixture *fixture)
{
  g_autofree char *folder = cs_sketch_write (sketch, CS_SKETCH_PLAIN);
  GtkWidget *tree = open_tree (fixture, folder);

  act (tree, "profile.details::metrics");
  WAIT_UNTIL (has_line (fixture, "third, Total 6, Self 6, Share 60.0%, Imbalance 1.67×"));
  return tree;
}

static void
test_follows_the_page (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = inspect (fixture);
  const CsPageState *state = get_state (tree);
  g_autoptr (CsThreadSelection) rank = cs_thread_selection_new_from_lists (
    cs_view_loader_get_profile (state->loader), 0, "1", NULL, NULL);

  select_relative (tree, -1);
  WAIT_UNTIL (has_line (fixture, "third, Total 10, Self 4, Share 100.0%, Imbalance 1.60×"));
  g_assert_cmpstr (gtk_label_get_text (find_by_id (get_inspector (fixture), "name_label")), ==,
                   "f");

  cs_view_loader_choose_threads (state->loader, rank);
  WAIT_UNTIL (has_line (fixture, "third, Total 8, Self 3, Share 100.0%"));
  act (tree, "profile.back");
  WAIT_UNTIL (has_line (fixture, "third, Total 10, *"));
}

static void
test_makes_columns (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = inspect (fixture);
  GtkWidget *entry = find_widget (get_inspector (fixture), GTK_TYPE_SEARCH_ENTRY);
  GtkWidget *list = find_widget (get_inspector (fixture), GTK_TYPE_LIST_VIEW);

  gtk_editable_set_text (GTK_EDITABLE (entry), "THI");
  g_assert_false (has_line (fixture, "first*"));
  g_signal_emit_by_name (entry, "activate");
  wait_for_view (tree);
  cs_assert_text (print_columns (tree), SUMS "third: Sum (I);");
  g_assert_true (has_line (fixture, "third*shown as a column"));

  g_signal_emit_by_name (list, "activate", 1);
  wait_for_view (tree);
  cs_assert_text (print_columns (tree), SUMS);

  gtk_editable_set_text (GTK_EDITABLE (entry), "fourth");
  g_assert_true (shows_text (get_inspector (fixture), "No metric matches."));
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/inspector/follows-the-page", test_follows_the_page);
  add_window_test ("/inspector/makes-columns", test_makes_columns);
  return g_test_run ();
}
