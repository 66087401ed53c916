#include "config.h"

#include "analysis/cs-derived-metric.h"
#include "analysis/trace/cs-trace-position.h"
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

static GStrv
load_released_settings (GSettings *settings, const char *profile)
{
  static const char group[] = "io/github/callscope/Callscope";
  g_autoptr (GKeyFile) file = g_key_file_new ();
  GStrv keys;

  g_assert_true (g_key_file_load_from_file (
    file, g_test_get_filename (G_TEST_DIST, "window", "released-settings.ini", NULL), 0, NULL));
  keys = g_key_file_get_keys (file, group, NULL, NULL);
  for (GStrv key = keys; *key != NULL; key++)
    {
      g_autoptr (GVariant) current = g_settings_get_value (settings, *key);
      g_autoptr (GString) text =
        g_string_new (cs_test_keep (g_key_file_get_value (file, group, *key, NULL)));
      g_autoptr (GVariant) value = NULL;

      g_string_replace (text, "PROFILE", profile, 0);
      value = g_variant_parse (g_variant_get_type (current), text->str, NULL, NULL, NULL);
      g_assert_true (g_settings_set_value (settings, *key, value));
    }
  return keys;
}

static void
assert_released_position (GSettings *settings, CsExperiment *profile)
{
  g_autoptr (CsTrace) trace = cs_experiment_load_trace (profile, NULL, NULL);
  g_autofree char *fingerprint = cs_trace_dup_fingerprint (trace);
  g_autoptr (GVariant) all = g_settings_get_value (settings, "trace-positions");
  g_autoptr (GVariant) stored = NULL;
  g_autoptr (CsTracePosition) position = NULL;
  g_autoptr (GArray) tracks = NULL;

  g_variant_get_child (all, 0, "(ss@a{sv})", NULL, NULL, &stored);
  position = cs_trace_position_parse (stored, trace, fingerprint, NULL);
  g_assert_nonnull (position);
  g_assert_cmpint (position->range.start, ==, 2130661004);
  g_assert_cmpuint (position->depth, ==, 4);
  tracks = cs_trace_position_choose_tracks (position, trace, NULL);
  g_assert_cmpuint (tracks->len, ==, 16);
}

static void
test_released_settings (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = g_canonicalize_filename (
    cs_test_keep (dup_example_path ("../heat-16x4-realtime/meta.db")), NULL);
  g_autoptr (GSettings) settings = g_settings_new (APPLICATION_ID);
  g_auto (GStrv) keys = load_released_settings (settings, path);
  const CsPageState *state = get_state (open_tree (fixture, path));
  const CsColumnStyles *styles = cs_column_set_get_styles (state->columns);
  const GPtrArray *columns = cs_column_set_get_columns (state->columns);
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < columns->len; i++)
    g_string_append_printf (found, "%s|%s|%d\n", cs_metric_get_info (columns->pdata[i])->name,
                            cs_column_styles_get_title (styles, columns->pdata[i]),
                            cs_column_styles_get_width (styles, columns->pdata[i]));
  g_assert_cmpstr (found->str, ==,
                   "REALTIME (sec): Sum (I)|Wall|-1\n"
                   "REALTIME (sec): Sum (I) imbalance|Skew|-1\n"
                   "REALTIME (sec): Sum (I) lost||-1\n"
                   "REALTIME (sec): Sum (E)|Own wall|-1\n"
                   "half||116\n"
                   "mine||-1\n");
  assert_released_position (settings, cs_view_loader_get_profile (state->loader));

  for (GStrv key = keys; *key != NULL; key++)
    g_settings_reset (settings, *key);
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
  add_window_test ("/restoring/released-settings", test_released_settings);
  return g_test_run ();
}
