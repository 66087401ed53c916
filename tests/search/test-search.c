#include "analysis/search/cs-search.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

static const char sketch[] = "1 entry main\n  2 function Solve a.c:1\n    3 line a.c:2 = 1\n"
                             "  4 function other a.c:5\n    5 line a.c:6 = 2\n"
                             "  6 function resolve a.c:8\n    7 line a.c:9 = 3\n";

/* The matches, and the one that @step leads to from the row "other". */
static char *
search (const char *text, guint32 top, gboolean is_ascending, CsSearchStep step)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (sketch);
  g_autoptr (CsView) view = cs_test_new_view (experiment, "cputime");
  const CsSearch request = { text,
                             cs_test_find_row (view, top),
                             { cs_test_find_metric (experiment, "cputime"), is_ascending },
                             cs_test_find_row (view, 4) };
  g_autoptr (CsMatches) matches = cs_view_search (view, &request, NULL, NULL);
  g_autofree char *ids = cs_test_print_ids (view, matches->rows);
  const CsRow row = cs_matches_step (matches, step);

  return g_strdup_printf ("%s > %u", ids,
                          row != CS_NO_ROW ? (guint) cs_view_get_id (view, row) : 0);
}

static void
test_matches (void)
{
  cs_assert_text (search ("SOLVE", 1, FALSE, CS_SEARCH_NEXT), "6 2 > 2");
  cs_assert_text (search ("solve", 1, TRUE, CS_SEARCH_PREVIOUS), "2 6 > 2");
  cs_assert_text (search ("s?lv*", 1, TRUE, CS_SEARCH_NEXT), "2 > 2");
  cs_assert_text (search ("o", 6, FALSE, CS_SEARCH_HERE), "6 > 6");
  cs_assert_text (search ("a.c", 1, FALSE, CS_SEARCH_HERE), "7 5 3 > 5");
  cs_assert_text (search ("/solve$|^oth/", 1, FALSE, CS_SEARCH_NEXT), "6 4 > 6");
  cs_assert_text (search ("absent", 1, FALSE, CS_SEARCH_NEXT), " > 0");
}

static void
test_move (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (sketch);
  g_autoptr (CsView) view = cs_test_new_view (experiment, "cputime");
  const CsSearch request = {
    "solve", CS_ROOT_ROW, { cs_test_find_metric (experiment, "cputime"), FALSE }, CS_ROOT_ROW
  };
  g_autoptr (CsMatches) matches = cs_view_search (view, &request, NULL, NULL);

  g_assert_true (cs_matches_move_to (matches, cs_test_find_row (view, 2)));
  g_assert_cmpuint (matches->n_before, ==, 1);
  g_assert_cmpuint (cs_matches_step (matches, CS_SEARCH_NEXT), ==, cs_test_find_row (view, 6));
  g_assert_false (cs_matches_move_to (matches, cs_test_find_row (view, 4)));
  g_assert_false (matches->is_at_match);
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/search/matches", test_matches);
  g_test_add_func ("/search/move", test_move);
  return g_test_run ();
}
