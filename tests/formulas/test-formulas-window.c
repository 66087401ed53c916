#include "../state/states.h"
#include "../window/driver.h"
#include "app/formulas/cs-formula-editor.h"
#include "app/formulas/cs-formula-window.h"
#include "app/page/cs-profile-view.h"
#include "app/search/cs-search-bar.h"
#include "support/cs-test-files.h"
#include "support/cs-test.h"

static CsPageState *
open_example (const Fixture *fixture)
{
  g_autofree char *path = dup_example_path (NULL);

  open_and_wait (fixture, path);
  return cs_profile_view_get_state (find_widget (fixture->window, CS_TYPE_PROFILE_VIEW));
}

static GtkWidget *
get_row (GtkWidget *field)
{
  return gtk_widget_get_ancestor (field, GTK_TYPE_LIST_BOX_ROW);
}

static void
test_editor (Fixture *fixture, gconstpointer data)
{
  CsPageState *state = open_example (fixture);
  GtkWidget *editor = cs_formula_editor_new (state, NULL);
  GtkWindow *window = g_object_new (GTK_TYPE_WINDOW, "child", editor, NULL);
  g_autoptr (GPtrArray) entries = NULL;

  gtk_window_present (window);
  wait_for_frame (editor);
  entries = list_widgets (editor, GTK_TYPE_ENTRY);
  gtk_editable_set_text (entries->pdata[0], "{Half}");
  g_assert_true (shows_text (get_row (entries->pdata[0]), "cannot hold braces"));
  gtk_editable_set_text (entries->pdata[0], "Half");
  gtk_editable_set_text (entries->pdata[1], "{absent} / 2");
  g_signal_emit_by_name (entries->pdata[1], "activate");
  g_assert_true (shows_text (get_row (entries->pdata[1]), "there is no column “absent”"));
  g_assert_cmpstr (gtk_editable_get_text (entries->pdata[1]), ==, "{absent} / 2");
  g_assert_cmpuint (cs_column_set_get_formulas (state->columns)->len, ==, 0);

  gtk_editable_set_text (entries->pdata[1], "{cputime} / total({cputime}) * 42");
  g_assert_true (shows_text (editor, "whole run: 42"));
  g_signal_emit_by_name (entries->pdata[1], "activate");
  WAIT_UNTIL (!is_loading (state));
  g_assert_cmpstr (cs_metric_get_info (cs_cursor_get_order (state->cursor)->metric)->name, ==,
                   "Half");
  gtk_window_destroy (window);
}

static void
test_search (Fixture *fixture, gconstpointer data)
{
  CsPageState *state = open_example (fixture);
  GtkWidget *bar = find_widget (fixture->window, CS_TYPE_SEARCH_BAR);
  GtkEditable *entry;

  cs_search_bar_begin (CS_SEARCH_BAR (bar));
  wait_for_frame (bar);
  entry = find_widget (bar, GTK_TYPE_SEARCH_ENTRY);
  gtk_editable_set_text (entry, "APPLY_TORCH");
  WAIT_UNTIL (shows_text (bar, " of "));
  g_assert_cmpstr (
    cs_view_get_scope (cs_cursor_get_view (state->cursor), cs_cursor_get_row (state->cursor))
      .procedure,
    ==, "apply_torches");
  gtk_editable_set_text (entry, "absent");
  WAIT_UNTIL (shows_text (bar, "No matches"));
}

static GtkWidget *
open_formulas (const Fixture *fixture)
{
  GtkWindow *window = cs_formula_window_new (
    GTK_WINDOW (fixture->window),
    cs_profile_view_get_state (find_widget (fixture->window, CS_TYPE_PROFILE_VIEW)));

  gtk_window_present (window);
  wait_for_frame (GTK_WIDGET (window));
  return GTK_WIDGET (window);
}

/* The row may be about to get the focus, and the next formula needs the same peak. */
static void
test_peak (Fixture *fixture, gconstpointer data)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autoptr (GPtrArray) rows = NULL;
  GtkWidget *window;
  GtkWidget *last;

  cs_test_write (
    folder, "rank_000000.json",
    "{\"threads\":{\"0\":{\"regions\":{\"0\":{\"name\":\"a\",\"parent_region_id\":\"-1\","
    "\"PAPI_TOT_CYC\":\"10\",\"PAPI_FP_OPS\":\"5\"}}}}}");
  open_and_wait (fixture, folder);
  window = open_formulas (fixture);
  rows = list_widgets (window, ADW_TYPE_ACTION_ROW);
  last = g_object_ref (rows->pdata[rows->len - 1]);
  gtk_spin_button_set_value (find_widget (window, GTK_TYPE_SPIN_BUTTON), 37);
  g_assert_true (gtk_widget_get_mapped (last));
  g_assert_true (shows_text (last, "37 *"));
  g_object_unref (last);
  gtk_window_destroy (GTK_WINDOW (window));

  window = open_formulas (fixture);
  g_assert_true (shows_text (window, "37 *"));
  gtk_window_destroy (GTK_WINDOW (window));
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/window/formula-editor", test_editor);
  add_window_test ("/window/search", test_search);
  add_window_test ("/window/peak", test_peak);
  return g_test_run ();
}
