#include "app/page/cs-profile-view.h"
#include "app/shell/cs-window.h"
#include "app/source/cs-side-chooser.h"
#include "app/source/cs-source-pane.h"
#include "app/source/cs-source-view.h"
#include "formats/cs-open.h"
#include "support/cs-sketch-v4.h"
#include "window/driver.h"

/* In Dev the file is in another folder, its lines have moved, and it has one more function. */
static const char *const sketches[CS_N_SIDES] = {
  "1 entry main\n"
  "  2 function main /old/app.c:10\n"
  "    3 line /old/app.c:11\n"
  "      4 function solve /old/app.c:20\n"
  "        5 line /old/app.c:21 = 3\n"
  "    6 line /old/app.c:12\n"
  "      7 function step /old/app.c:30\n"
  "        8 line /old/app.c:31 = 1\n"
  "          9 function solve /old/app.c:20\n"
  "            10 line /old/app.c:21 = 2\n",
  "1 entry main\n"
  "  2 function main /new/app.c:110\n"
  "    3 line /new/app.c:111\n"
  "      4 function solve /new/app.c:120\n"
  "        5 line /new/app.c:121 = 7\n"
  "    6 line /new/app.c:112\n"
  "      7 function step /new/app.c:130\n"
  "        8 line /new/app.c:131 = 1\n"
  "          9 function solve /new/app.c:120\n"
  "            10 line /new/app.c:121 = 5\n"
  "    11 line /new/app.c:113\n"
  "      12 function fresh /new/app.c:140\n"
  "        13 line /new/app.c:141 = 90\n",
};

static CsComparison *
new_comparison (void)
{
  g_autofree char *ref_path = cs_sketch_write (sketches[CS_SIDE_REF], CS_SKETCH_PLAIN);
  g_autofree char *dev_path = cs_sketch_write (sketches[CS_SIDE_DEV], CS_SKETCH_PLAIN);
  g_autoptr (CsExperiment) ref = cs_open_experiment (ref_path, NULL, NULL);
  g_autoptr (CsExperiment) dev = cs_open_experiment (dev_path, NULL, NULL);
  CsPairing pairing = { { ref, dev } };

  g_assert_true (cs_pairing_choose_metrics (&pairing, NULL));
  return cs_comparison_new (&pairing, FALSE, NULL, NULL);
}

static CsView *
new_view (CsExperiment *experiment, CsViewKind kind, const CsMetric *metric, const CsView *previous)
{
  g_autoptr (CsQuery) query = cs_query_new ();

  query->kind = kind;
  cs_query_add_metric (query, metric);
  return cs_view_new_for_query (experiment, query, previous, NULL, NULL);
}

static void
assert_own_row (CsComparison *comparison, CsView *view, CsRow row, CsSide side)
{
  const CsPairing *pairing = cs_comparison_get_pairing (comparison);
  const double cost = cs_view_get_value (view, row, cs_view_get_metrics (view)->pdata[0]);
  gpointer request = cs_side_request_new (comparison, view, row, side, NULL);
  g_autoptr (CsSideRow) found = cs_side_request_run (request, NULL, NULL);
  g_autoptr (CsView) own = new_view (pairing->experiments[side], cs_view_get_query (view)->kind,
                                     pairing->metrics[side], found->view);
  CsScope scope;

  cs_side_request_free (request);
  g_assert_cmpint (found->row == CS_NO_ROW, ==, cost == 0);
  if (found->row == CS_NO_ROW)
    return;

  scope = cs_view_get_scope (own, found->row);
  g_assert_cmpint (scope.kind, ==, cs_view_get_scope (view, row).kind);
  g_assert_cmpuint (cs_view_get_depth (own, found->row), ==, cs_view_get_depth (view, row));
  g_assert_cmpfloat (cs_view_get_value (own, found->row, pairing->metrics[side]), ==, cost);
  if (scope.line > 0)
    g_assert_cmpint (scope.line > 100, ==, side == CS_SIDE_DEV);
}

static void
assert_own_rows (CsComparison *comparison, CsViewKind kind, CsSide side)
{
  const CsMetric *metric = cs_comparison_get_metric (
    comparison, side == CS_SIDE_REF ? CS_COMPARED_REF : CS_COMPARED_DEV, CS_COST_INCLUSIVE);
  g_autoptr (CsView) view =
    new_view (cs_comparison_get_experiment (comparison), kind, metric, NULL);
  g_autoptr (GArray) rows = cs_view_list_children (view, CS_ROOT_ROW);

  for (guint i = 0; i < rows->len; i++)
    {
      g_autoptr (GArray) children = cs_view_list_children (view, g_array_index (rows, CsRow, i));

      assert_own_row (comparison, view, g_array_index (rows, CsRow, i), side);
      g_array_append_vals (rows, children->data, children->len);
    }
  g_assert_cmpuint (rows->len, >, 6);
}

static void
test_own_rows (void)
{
  g_autoptr (CsComparison) comparison = new_comparison ();

  for (CsViewKind kind = CS_VIEW_TOP_DOWN; kind <= CS_VIEW_FLAT; kind++)
    for (CsSide side = 0; side < CS_N_SIDES; side++)
      assert_own_rows (comparison, kind, side);
}

static gboolean
names_file (GtkWidget *pane, const char *path)
{
  return g_strcmp0 (gtk_widget_get_tooltip_text (find_by_id (pane, "name_label")), path) == 0;
}

static void
test_choice (Fixture *fixture, gconstpointer data)
{
  g_autofree char *ref_path = cs_sketch_write (sketches[CS_SIDE_REF], CS_SKETCH_PLAIN);
  g_autofree char *dev_path = cs_sketch_write (sketches[CS_SIDE_DEV], CS_SKETCH_PLAIN);
  g_autoptr (GFile) ref = g_file_new_for_path (ref_path);
  g_autoptr (GFile) dev = g_file_new_for_path (dev_path);
  GtkWidget *pane;
  CsPageState *state;

  cs_window_compare (CS_WINDOW (fixture->window), ref, dev);
  WAIT_UNTIL ((pane = find_widget (fixture->window, CS_TYPE_SOURCE_PANE)) != NULL);
  WAIT_UNTIL (names_file (pane, "/new/app.c"));

  /* The hot path ends in the new function. */
  gtk_toggle_button_set_active (
    find_widget (find_widget (pane, CS_TYPE_SIDE_CHOOSER), GTK_TYPE_TOGGLE_BUTTON), TRUE);
  WAIT_UNTIL (shows_text (pane, "Only the other run has this row."));

  state = cs_profile_view_get_state (find_widget (fixture->window, CS_TYPE_PROFILE_VIEW));
  cs_cursor_select (state->cursor, CS_ROOT_ROW + 2);
  WAIT_UNTIL (names_file (pane, "/old/app.c"));
}

static gboolean
has_cost (const CsSourceView *text, guint32 line)
{
  g_autofree char *description =
    cs_cost_gutter_describe_line (cs_source_view_get_costs (text, 0), line);

  return description != NULL;
}

static GFile *
write_run (const char *sketch, const char *source)
{
  g_autofree char *folder = cs_sketch_write (sketch, CS_SKETCH_PLAIN);
  g_autofree char *copies = g_build_filename (folder, "src", NULL);
  g_autofree char *path = g_build_filename (copies, "a.c", NULL);

  g_assert_no_errno (g_mkdir_with_parents (copies, 0700));
  g_assert_true (g_file_set_contents (path, source, -1, NULL));
  return g_file_new_for_path (folder);
}

/* The runs have different files of one name. */
static void
test_costs_of_another_run (Fixture *fixture, gconstpointer data)
{
  static const char *const runs[CS_N_SIDES] = {
    "1 entry main\n  2 function main src/a.c:1\n    3 line src/a.c:2 = 3\n",
    "1 entry main\n  2 function early src/a.c:1 = 1\n  3 function main src/a.c:3\n    4 line "
    "src/a.c:4 = 9\n",
  };
  g_autoptr (GFile) ref = write_run (runs[CS_SIDE_REF], "1\n2\n");
  g_autoptr (GFile) dev = write_run (runs[CS_SIDE_DEV], "1\n2\n3\n4\n");
  GtkWidget *pane;
  GtkToggleButton *ref_button;
  CsSourceView *text;
  CsCursor *cursor;

  cs_window_compare (CS_WINDOW (fixture->window), ref, dev);
  WAIT_UNTIL ((pane = find_widget (fixture->window, CS_TYPE_SOURCE_PANE)) != NULL);
  text = find_by_id (pane, "source_view");
  cursor = cs_profile_view_get_state (find_widget (fixture->window, CS_TYPE_PROFILE_VIEW))->cursor;
  WAIT_UNTIL (has_cost (text, 4));

  /* Ref, which has no such context, is chosen but not yet on show. */
  ref_button = find_widget (find_widget (pane, CS_TYPE_SIDE_CHOOSER), GTK_TYPE_TOGGLE_BUTTON);
  gtk_toggle_button_set_active (ref_button, TRUE);
  gtk_widget_activate_action (pane, "source.show-rows", NULL);
  gtk_toggle_button_set_active (
    GTK_TOGGLE_BUTTON (gtk_widget_get_next_sibling (GTK_WIDGET (ref_button))), TRUE);
  WAIT_UNTIL (cs_view_get_scope (cs_cursor_get_view (cursor), cs_cursor_get_row (cursor)).kind
              == CS_KIND_LINE);

  cs_cursor_select (cursor,
                    cs_view_get_parent (cs_cursor_get_view (cursor), cs_cursor_get_row (cursor)));
  gtk_toggle_button_set_active (ref_button, TRUE);
  WAIT_UNTIL (has_cost (text, 2));
  g_assert_false (has_cost (text, 4));
  g_assert_cmpint (gtk_text_buffer_get_line_count (gtk_text_view_get_buffer (GTK_TEXT_VIEW (text))),
                   ==, 2);
}

static void
test_vanished_row (Fixture *fixture, gconstpointer data)
{
  g_autofree char *ref_path = cs_sketch_write (sketches[CS_SIDE_DEV], CS_SKETCH_PLAIN);
  g_autofree char *dev_path = cs_sketch_write (sketches[CS_SIDE_REF], CS_SKETCH_PLAIN);
  g_autoptr (GFile) ref = g_file_new_for_path (ref_path);
  g_autoptr (GFile) dev = g_file_new_for_path (dev_path);
  GtkWidget *pane;

  cs_window_compare (CS_WINDOW (fixture->window), ref, dev);
  WAIT_UNTIL ((pane = find_widget (fixture->window, CS_TYPE_SOURCE_PANE)) != NULL);
  WAIT_UNTIL (names_file (pane, "/new/app.c"));

  cs_cursor_select (
    cs_profile_view_get_state (find_widget (fixture->window, CS_TYPE_PROFILE_VIEW))->cursor,
    CS_ROOT_ROW + 2);
  WAIT_UNTIL (names_file (pane, "/old/app.c"));
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  g_test_add_func ("/source-pane/compared/own-rows", test_own_rows);
  add_window_test ("/source-pane/compared/choice", test_choice);
  add_window_test ("/source-pane/compared/costs-of-another-run", test_costs_of_another_run);
  add_window_test ("/source-pane/compared/vanished-row", test_vanished_row);
  return g_test_run ();
}
