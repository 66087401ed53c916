/* The calls pane, the menu of a function, the two switches and the chips. */

#include "../window/tree-driver.h"
#include "app/narrowing/cs-function-menu.h"
#include "app/tree/cs-tree-view.h"
#include "support/cs-test-files.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

/* With 16 in poll, rank 0 has 80 and rank 1 has 20. */
#define PROGRAM(poll)                                                                              \
  "thread rank=0 thread=0\nthread rank=1 thread=0\n"                                               \
  "1 entry main\n"                                                                                 \
  "  2 function main a.c:1 = 1\n"                                                                  \
  "    3 function solve a.c:10 = 2\n"                                                              \
  "      4 function solve a.c:10 = 4\n"                                                            \
  "        5 function MPI_Wait wait.c:1 in=/lib/libmpi.so\n"                                       \
  "          6 line wait.c:2 = 8\n"                                                                \
  "          7 function poll in=/lib/libc.so = " poll "\n"                                         \
  "    8 function qsort in=/lib/libc.so = 39\n"                                                    \
  "      9 function compare a.c:20 = 10\n"                                                         \
  "    10 function MPI_Wait wait.c:1 in=/lib/libmpi.so = 0 20\n"

#define ALL_ROWS "compare;main;MPI_Wait;MPI_Wait;poll;qsort;solve;solve;wait.c: 2"
#define WAIT_CALLS                                                                                 \
  "MPI_Wait|44.0 s · 44.0% of CPU time|Callers|2|solve|24.0 s|54.5%|main|20.0 s|45.5%|"           \
  "Callees|1|Self|28.0 s|63.6%|poll|16.0 s|36.4%"

static GtkWidget *
open_program (const Fixture *fixture)
{
  g_autofree char *path = cs_sketch_write (PROGRAM ("16"), CS_SKETCH_PLAIN);

  return open_tree (fixture, path);
}

static CsView *
get_view (GtkWidget *tree)
{
  return cs_cursor_get_view (get_state (tree)->cursor);
}

static CsScope
get_selected (GtkWidget *tree)
{
  return cs_view_get_scope (get_view (tree), cs_cursor_get_row (get_state (tree)->cursor));
}

static guint64
get_selected_id (GtkWidget *tree)
{
  return cs_view_get_id (get_view (tree), cs_cursor_get_row (get_state (tree)->cursor));
}

static void
select_id (GtkWidget *tree, guint32 id)
{
  cs_cursor_reveal (get_state (tree)->cursor, cs_test_find_row (get_view (tree), id));
  wait_for_view (tree);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (*(const char *const *) a, *(const char *const *) b);
}

/* The names in the filtered tree from main on, sorted, since a comparison has its own order. */
static char *
print_rows (GtkWidget *tree)
{
  const CsTree *rows = cs_experiment_get_tree (cs_view_get_experiment (get_view (tree)));
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  for (CsRow row = 2; row < rows->n_rows; row++)
    {
      const CsScope scope = cs_tree_get_scope (rows, row);

      g_ptr_array_add (names, cs_scope_dup_name (&scope));
    }
  g_ptr_array_sort (names, compare_names);
  g_ptr_array_add (names, NULL);
  return g_strjoinv (";", (char **) names->pdata);
}

static void
select_poll (GtkWidget *tree)
{
  CsRow row = CS_ROOT_ROW;

  while (!g_str_equal (cs_view_get_scope (get_view (tree), row).procedure, "poll"))
    row++;
  cs_cursor_reveal (get_state (tree)->cursor, row);
}

static void
wait_for_calls (const Fixture *fixture, const char *part)
{
  WAIT_UNTIL (find_widget (fixture->window, CS_TYPE_CALLS_PANE) != NULL
              && shows_text (find_widget (fixture->window, CS_TYPE_CALLS_PANE), part));
  wait_for_frame (fixture->window);
}

/* @list is "callers" or "callees". */
static void
click_call (const Fixture *fixture, GtkWidget *tree, const char *list, guint position)
{
  GtkWidget *calls = find_by_id (find_widget (fixture->window, CS_TYPE_CALLS_PANE), list);

  g_signal_emit_by_name (find_widget (calls, GTK_TYPE_LIST_VIEW), "activate", position);
  wait_for_view (tree);
}

/* Activates the item of the function's menu that has @label. */
static void
choose (GtkWidget *tree, const char *label)
{
  GMenuModel *menu = cs_function_menu_get_model ();

  for (int i = 0; i < g_menu_model_get_n_items (menu); i++)
    {
      g_autoptr (GMenuModel) section = g_menu_model_get_item_link (menu, i, G_MENU_LINK_SECTION);

      for (int j = 0; j < g_menu_model_get_n_items (section); j++)
        {
          g_autofree char *text = NULL;
          g_autofree char *action = NULL;
          g_autoptr (GString) plain = NULL;

          g_menu_model_get_item_attribute (section, j, G_MENU_ATTRIBUTE_LABEL, "s", &text);
          g_menu_model_get_item_attribute (section, j, G_MENU_ATTRIBUTE_ACTION, "s", &action);
          plain = g_string_new (text);
          g_string_replace (plain, "_", "", 0);
          if (g_str_equal (plain->str, label))
            {
              act (tree, action);
              return;
            }
        }
    }
  g_error ("There is no item “%s”", label);
}

static gpointer
find_button (GtkWidget *top, const char *label)
{
  g_autoptr (GPtrArray) buttons = list_widgets (top, GTK_TYPE_BUTTON);

  for (guint i = 0; i < buttons->len; i++)
    if (shows_text (buttons->pdata[i], label))
      return buttons->pdata[i];
  g_error ("There is no button “%s”", label);
}

static void
click (const Fixture *fixture, GtkWidget *tree, const char *label)
{
  g_signal_emit_by_name (find_button (fixture->window, label), "clicked");
  wait_for_view (tree);
}

static gboolean
is_on (const Fixture *fixture, const char *label)
{
  return gtk_toggle_button_get_active (find_button (fixture->window, label));
}

static char *
print_chips (const Fixture *fixture)
{
  GtkWidget *chips = find_widget (fixture->window, CS_TYPE_FILTER_CHIPS);

  return chips != NULL ? dup_texts (chips) : g_strdup ("");
}

static void
test_values (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_program (fixture);
  CsViewLoader *loader = get_state (tree)->loader;
  g_autoptr (CsThreadSelection) rank_1 =
    cs_thread_selection_new_from_lists (cs_view_loader_get_profile (loader), 0, "1", NULL, NULL);

  select_id (tree, 5);
  choose (tree, "Callers and Callees");
  wait_for_calls (fixture, WAIT_CALLS);

  select_id (tree, 4);
  wait_for_calls (fixture, "Callers|1|main|30.0 s|100.0%|Callees|1|Self|6.00 s|20.0%|MPI_Wait|24");

  /* A line stands for its function. */
  select_id (tree, 6);
  wait_for_calls (fixture, WAIT_CALLS);

  act (tree, "profile.own-code");
  wait_for_calls (fixture, "Callees|0|Self|44.0 s|100.0%");
  cs_view_loader_choose_threads (loader, rank_1);
  wait_for_calls (fixture, "20.0 s · 100.0% of CPU time|Callers|1|main|20.0 s|100.0%|");
}

static void
test_moving (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_program (fixture);

  select_id (tree, 5);
  act (tree, "profile.details::calls");
  wait_for_calls (fixture, WAIT_CALLS);

  click_call (fixture, tree, "callees", 0);
  g_assert_cmpuint (get_selected_id (tree), ==, 5);
  click_call (fixture, tree, "callers", 0);
  g_assert_cmpuint (get_selected_id (tree), ==, 4);
  wait_for_calls (fixture, "solve|30.0 s · ");

  act (tree, "profile.back");
  g_assert_cmpuint (get_selected_id (tree), ==, 5);
  wait_for_calls (fixture, WAIT_CALLS);
  click_call (fixture, tree, "callees", 1);
  g_assert_cmpuint (get_selected_id (tree), ==, 7);

  /* Of main's two ways to MPI_Wait, only one is a call of its own. */
  select_id (tree, 2);
  wait_for_calls (fixture, "qsort|49.0 s|49.0%|solve|30.0 s|30.0%|MPI_Wait|20.0 s");
  click_call (fixture, tree, "callees", 3);
  g_assert_cmpuint (get_selected_id (tree), ==, 10);
}

static gboolean
are_lists_stacked (const Fixture *fixture)
{
  GtkWidget *pane = find_widget (fixture->window, CS_TYPE_CALLS_PANE);

  return gtk_widget_get_width (find_by_id (pane, "callers")) == gtk_widget_get_width (pane);
}

static void
test_narrow_pane (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_program (fixture);
  GtkPaned *paned = GTK_PANED (gtk_widget_get_ancestor (tree, GTK_TYPE_PANED));

  act (tree, "profile.details::calls");
  wait_for_calls (fixture, "Callers");
  gtk_paned_set_position (paned, gtk_widget_get_width (GTK_WIDGET (paned)) - 400);
  WAIT_UNTIL (are_lists_stacked (fixture));
  gtk_paned_set_position (paned, gtk_widget_get_width (GTK_WIDGET (paned)) - 640);
  WAIT_UNTIL (!are_lists_stacked (fixture));
}

static void
test_menu_moves (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_program (fixture);

  select_id (tree, 5);
  choose (tree, "Focus");
  g_assert_cmpuint (cs_cursor_get_zoom (get_state (tree)->cursor), ==,
                    cs_test_find_row (get_view (tree), 5));

  choose (tree, "Show Callers in Bottom-Up");
  g_assert_cmpint (cs_view_get_kind (get_view (tree)), ==, CS_VIEW_BOTTOM_UP);
  g_assert_cmpstr (get_selected (tree).procedure, ==, "MPI_Wait");

  /* The pane keeps to that view. */
  choose (tree, "Callers and Callees");
  wait_for_calls (fixture, WAIT_CALLS);
  click_call (fixture, tree, "callers", 0);
  g_assert_cmpint (cs_view_get_kind (get_view (tree)), ==, CS_VIEW_BOTTOM_UP);
  g_assert_cmpstr (get_selected (tree).procedure, ==, "solve");
}

static void
test_menu_filters (Fixture *fixture, gconstpointer data)
{
  static const struct
  {
    guint32 id;
    const char *item;
    const char *chip;
    const char *rows;
  } cases[] = {
    { 6, "Hide This Function", "Without MPI_Wait", "compare;main;poll;qsort;solve;solve" },
    { 7, "Hide Its Library", "Without libc.so",
      "compare;main;MPI_Wait;MPI_Wait;solve;solve;wait.c: 2" },
    { 4, "Fold What It Calls", "Nothing below solve", "compare;main;MPI_Wait;qsort;solve" },
    { 4, "Fold Recursion", "Recursion folded",
      "compare;main;MPI_Wait;MPI_Wait;poll;qsort;solve;wait.c: 2" },
  };
  GtkWidget *tree = open_program (fixture);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      select_id (tree, cases[i].id);
      choose (tree, cases[i].item);
      cs_assert_text (print_rows (tree), cases[i].rows);
      cs_assert_text (print_chips (fixture), cases[i].chip);

      click (fixture, tree, cases[i].chip);
      cs_assert_text (print_rows (tree), ALL_ROWS);
      cs_assert_text (print_chips (fixture), "");
    }

  select_id (tree, 1);
  choose (tree, "Hide This Function");
  choose (tree, "Hide Its Library");
  cs_assert_text (print_chips (fixture), "");
}

static void
assert_switches (const Fixture *fixture, GtkWidget *tree)
{
  click (fixture, tree, "Own Code");
  click (fixture, tree, "Fold Recursion");
  cs_assert_text (print_rows (tree), "compare;main;MPI_Wait;MPI_Wait;solve");
  cs_assert_text (print_chips (fixture), "Own code only|Recursion folded");

  click (fixture, tree, "Recursion folded");
  cs_assert_text (print_rows (tree), "compare;main;MPI_Wait;MPI_Wait;solve;solve");
  g_assert_true (is_on (fixture, "Own Code") && !is_on (fixture, "Fold Recursion"));

  act (tree, "profile.back");
  g_assert_true (is_on (fixture, "Fold Recursion"));
  click (fixture, tree, "Own Code");
  cs_assert_text (print_chips (fixture), "Recursion folded");

  click (fixture, tree, "Remove All");
  cs_assert_text (print_rows (tree), ALL_ROWS);
  g_assert_false (is_on (fixture, "Fold Recursion"));
}

static void
test_switches (Fixture *fixture, gconstpointer data)
{
  assert_switches (fixture, open_program (fixture));
}

/* GTK would give such a key to the label and to the switch by turns. */
static void
test_keys_are_no_mnemonics (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GPtrArray) labels = NULL;

  open_program (fixture);
  labels = list_widgets (fixture->window, GTK_TYPE_LABEL);
  for (guint i = 0; i < labels->len; i++)
    {
      const guint key = gtk_label_get_mnemonic_keyval (labels->pdata[i]);

      if (key == GDK_KEY_o || key == GDK_KEY_f)
        g_error ("“%s” takes the key of a switch", gtk_label_get_label (labels->pdata[i]));
    }
}

static void
test_comparison (Fixture *fixture, gconstpointer data)
{
  g_autofree char *slower = cs_sketch_write (PROGRAM ("40"), CS_SKETCH_PLAIN);
  AdwTabView *tabs;
  GtkWidget *tree;

  open_program (fixture);
  g_assert_true (gtk_widget_activate_action (fixture->window, "win.compare", "s", slower));
  tabs = find_widget (fixture->window, ADW_TYPE_TAB_VIEW);
  WAIT_UNTIL (!adw_tab_page_get_loading (adw_tab_view_get_selected_page (tabs)));
  wait_for_frame (fixture->window);
  tree = find_widget (fixture->window, CS_TYPE_TREE_VIEW);
  act (tree, "profile.view::top-down");
  assert_switches (fixture, tree);

  select_poll (tree);
  choose (tree, "Callers and Callees");
  wait_for_calls (fixture, "poll|16.0 s → 40.0 s");
  click_call (fixture, tree, "callers", 0);
  wait_for_calls (fixture,
                  "MPI_Wait|44.0 s → 68.0 s · +24.0 s|Callers|2|solve|+24.0 s|+100%|main|");
  wait_for_calls (fixture, "poll|+24.0 s|+150%");

  choose (tree, "Fold What It Calls");
  cs_assert_text (print_chips (fixture), "Nothing below MPI_Wait");
  wait_for_calls (fixture, "Callees|0|Self|+24.0 s|+54.5%");
}

static void
test_list_has_no_calls (Fixture *fixture, gconstpointer data)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "list.csv", NULL);

  cs_test_write (folder, "list.csv", "Function,CPU Time,Module\nf,1.5,app\n");
  act (open_tree (fixture, path), "profile.details::calls");
  wait_for_calls (fixture, "This profile has no call paths");
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/calls/values", test_values);
  add_window_test ("/calls/moving", test_moving);
  add_window_test ("/calls/narrow-pane", test_narrow_pane);
  add_window_test ("/calls/menu-moves", test_menu_moves);
  add_window_test ("/calls/menu-filters", test_menu_filters);
  add_window_test ("/calls/switches", test_switches);
  add_window_test ("/calls/keys-are-no-mnemonics", test_keys_are_no_mnemonics);
  add_window_test ("/calls/comparison", test_comparison);
  add_window_test ("/calls/list-has-no-calls", test_list_has_no_calls);
  return g_test_run ();
}
