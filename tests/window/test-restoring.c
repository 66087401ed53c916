#include "config.h"

#include "analysis/cs-derived-metric.h"
#include "app/flame/cs-flame-page.h"
#include "app/threads/cs-thread-pane.h"
#include "app/tree/cs-tree-view.h"
#include "app/widgets/cs-notice.h"
#include "support/cs-sketch-v4.h"
#include "support/cs-test.h"
#include "tree-driver.h"

#define SUM "CPUTIME (sec): Sum (I)"
#define SELF "CPUTIME (sec): Sum (E)"

static const char sketch[] =
  "thread rank=0\nthread rank=1\n1 entry main\n  2 function f a.c:1 = 1 3\n";

static void
reset_columns (const Fixture *fixture, GtkWidget *tree)
{
  g_autoptr (GPtrArray) buttons = NULL;

  gtk_widget_activate_action (tree, "win.choose-columns", NULL);
  buttons = list_widgets (find_widget (fixture->window, CS_TYPE_COLUMN_CHOOSER), GTK_TYPE_BUTTON);
  g_signal_emit_by_name (buttons->pdata[buttons->len - 1], "clicked");
  wait_for_view (tree);
}

static void
test_columns (Fixture *fixture, gconstpointer data)
{
  g_autofree char *folder = cs_sketch_write (sketch, CS_SKETCH_PLAIN);
  g_autofree char *other = cs_sketch_write (sketch, CS_SKETCH_PLAIN);
  GtkWidget *tree = open_tree (fixture, folder);
  CsPageState *state = get_state (tree);
  g_autoptr (CsMetric) twice =
    cs_derive_metric (cs_view_loader_get_profile (state->loader), NULL,
                      &(CsDerivation){ "Twice", "2 * {cputime}", CS_DISPLAY_PERCENT }, NULL, NULL);

  cs_column_set_request (state->columns, cs_column_set_get_columns (state->columns)->pdata[1],
                         FALSE);
  show_formula (state, twice);
  cs_column_set_request (state->columns,
                         cs_column_set_get_figure (state->columns, twice, CS_FIGURE_MAX), TRUE);
  wait_for_view (tree);

  cs_assert_text (print_columns (open_tree (fixture, other)), SUM ";" SELF ";");
  tree = open_tree (fixture, folder);
  cs_assert_text (print_columns (tree), "Twice;Twice max;" SUM ";");
  assert_row (tree, 0, "*8*%|6*%*");

  reset_columns (fixture, tree);
  tree = open_tree (fixture, folder);
  cs_assert_text (print_columns (tree), SUM ";" SELF ";");
  g_assert_cmpuint (cs_column_set_get_formulas (get_state (tree)->columns)->len, ==, 1);
}

static void
store (const char *folder, const char *checksum)
{
  g_autofree char *path = g_build_filename (folder, "meta.db", NULL);
  g_autoptr (GSettings) settings = g_settings_new (APPLICATION_ID);

  g_settings_set_value (
    settings, "profile-columns",
    g_variant_new_parsed (
      "[((%s, %s),"
      "  [(@u 20, 'CPI', '{cycles} / 2', 'number'), (22, 'Half', '{cputime} / 2', 'number'),"
      "   (21, 'Tenfold', '10 * $22', 'number')],"
      "  [('CPI', ''), ('gone', ''), ('Tenfold', ''), ('Half', 'max'), ('Half', 'odd')])]",
      path, checksum));
}

/* This is how a release stores them, which must always be read. */
static void
test_stored_columns (Fixture *fixture, gconstpointer data)
{
  g_autofree char *folder = cs_sketch_write (sketch, CS_SKETCH_PLAIN);
  g_autofree char *checksum =
    g_compute_checksum_for_string (G_CHECKSUM_MD5, "11 " SUM "\n9 " SELF "\n", -1);
  GtkWidget *tree;

  store (folder, checksum);
  tree = open_tree (fixture, folder);
  cs_assert_text (print_columns (tree), "Tenfold;Half max;");
  assert_row (tree, 0, "*|20*|1.5*");
  g_assert_true (shows_text (find_widget (fixture->window, CS_TYPE_NOTICE), "{cycles} / 2"));

  store (folder, "that of other metrics");
  cs_assert_text (print_columns (open_tree (fixture, folder)), SUM ";" SELF ";");
}

static void
test_place (Fixture *fixture, gconstpointer data)
{
  g_autofree char *folder = cs_sketch_write (sketch, CS_SKETCH_PLAIN);
  GtkWidget *tree = open_tree (fixture, folder);
  CsViewLoader *loader = get_state (tree)->loader;
  g_autoptr (CsThreadSelection) rank =
    cs_thread_selection_new_from_lists (cs_view_loader_get_profile (loader), 0, "1", NULL, NULL);

  cs_view_loader_choose_threads (loader, rank);
  wait_for_view (tree);
  act (tree, "profile.page::flame");

  open_and_wait (fixture, folder);
  WAIT_UNTIL (shows_text (fixture->window, "Showing only rank 1"));
  g_assert_nonnull (find_widget (fixture->window, CS_TYPE_FLAME_PAGE));

  gtk_widget_activate_action (fixture->window, "profile.back", NULL);
  WAIT_UNTIL (!shows_text (fixture->window, "Showing only rank 1"));
  g_assert_nonnull (find_widget (fixture->window, CS_TYPE_TREE_VIEW));
}

static GtkPaned *
find_side (const Fixture *fixture)
{
  return GTK_PANED (
    gtk_widget_get_ancestor (find_widget (fixture->window, CS_TYPE_THREAD_PANE), GTK_TYPE_PANED));
}

static void
test_divider (Fixture *fixture, gconstpointer data)
{
  int position;

  open_example (fixture);
  position = gtk_paned_get_position (find_side (fixture)) + 40;
  gtk_paned_set_position (find_side (fixture), position);
  wait_for_frame (fixture->window);
  open_example (fixture);
  g_assert_cmpint (gtk_paned_get_position (find_side (fixture)), ==, position);
}

static void
test_text_size (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_example (fixture);
  const int before = gtk_widget_get_height (get_row (tree, 0));

  gtk_widget_activate_action (tree, "app.text-size", "i", 200);
  wait_for_frame (tree);
  g_assert_cmpint (gtk_widget_get_height (get_row (tree, 0)), >, before);
  gtk_widget_activate_action (tree, "app.text-size", "i", 100);
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/restoring/columns", test_columns);
  add_window_test ("/restoring/stored-columns", test_stored_columns);
  add_window_test ("/restoring/place", test_place);
  add_window_test ("/restoring/divider", test_divider);
  add_window_test ("/restoring/text-size", test_text_size);
  return g_test_run ();
}
