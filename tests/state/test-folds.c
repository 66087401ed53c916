#include "states.h"
#include "support/cs-sketch-v4.h"
#include "support/cs-test.h"

/* From b to d, rows only pass down what is left of 1000. */
static const char sketch[] = "1 entry main\n"
                             "  2 function main a.c:1\n"
                             "    3 function big a.c:2 = 2000\n"
                             "    4 function tiny a.c:3 = 3\n"
                             "    5 function tinier a.c:4 = 2\n"
                             "    6 function a a.c:5\n"
                             "      7 function b a.c:6\n"
                             "        8 function c a.c:7 = 1\n"
                             "          9 function aside a.c:8 = 2\n"
                             "          10 function d a.c:9\n"
                             "            11 function e a.c:10\n"
                             "              12 line a.c:11 = 997\n";

#define OPENING "Total=3005 <program root>=3005 main=3005 big=2000 "

static CsPageState *
open_sketch (void)
{
  g_autofree char *folder = cs_sketch_write (sketch, CS_SKETCH_PLAIN);

  return open_state (folder);
}

static char *
print_rows (const CsPageState *state, guint column)
{
  const CsListing *listing = cs_row_list_get_listing (state->rows);
  const CsMetric *metric = g_ptr_array_index (cs_column_set_get_columns (state->columns), column);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < listing->entries->len; i++)
    {
      const CsRow row = cs_listing_get (listing, i).row;
      const CsFold *fold = cs_listing_get_fold (listing, row);

      if (fold != NULL)
        g_string_append_printf (text, "%s%u", cs_fold_get_chain (fold) != NULL ? "via" : "more",
                                cs_fold_get_n_rows (fold));
      else
        g_string_append (text, cs_view_get_scope (listing->outline.view, row).procedure);
      g_string_append_printf (text, "=%g ", cs_listing_get_value (listing, row, metric));
    }
  return g_string_free (text, FALSE);
}

static CsRow
find (const CsPageState *state, guint id)
{
  return cs_view_find_id (cs_cursor_get_view (state->cursor), id);
}

static void
test_folds_open (void)
{
  g_autoptr (CsPageState) state = open_sketch ();
  g_autofree char *self_costs = NULL;

  cs_assert_text (print_rows (state, 0), OPENING "a=1000 more2=5 ");
  cs_row_list_toggle (state->rows, find (state, 6));
  cs_assert_text (print_rows (state, 0), OPENING "a=1000 via3=1000 e=997 more2=5 ");
  self_costs = print_rows (state, 1);
  g_assert_true (g_str_has_suffix (self_costs, " a=0 via3=3 e=997 more2=5 "));

  cs_row_list_toggle (state->rows, find (state, 6) | CS_FOLD_BIT);
  cs_row_list_toggle (state->rows, find (state, 2) | CS_FOLD_BIT);
  cs_assert_text (print_rows (state, 0),
                  OPENING "a=1000 b=1000 c=1000 d=997 e=997 aside=2 tiny=3 tinier=2 ");
}

static void
test_selection_leaves_folds (void)
{
  g_autoptr (CsPageState) state = open_sketch ();

  cs_cursor_select (state->cursor, find (state, 9));
  cs_assert_text (print_rows (state, 0), OPENING "a=1000 b=1000 c=1000 d=997 aside=2 more2=5 ");
}

static void
test_expand_and_collapse_all (void)
{
  g_autoptr (CsPageState) state = open_sketch ();

  cs_row_list_expand_all (state->rows);
  cs_assert_text (print_rows (state, 0), OPENING "a=1000 via3=1000 e=997 e=997 more2=5 ");
  cs_row_list_toggle (state->rows, find (state, 6));
  cs_assert_text (print_rows (state, 0), OPENING "a=1000 more2=5 ");
  cs_row_list_collapse_all (state->rows);
  cs_assert_text (print_rows (state, 0), "Total=3005 <program root>=3005 ");
}

static void
test_only_matches (void)
{
  g_autoptr (CsPageState) state = open_sketch ();
  const CsSearch search = { "tin", CS_ROOT_ROW, *cs_cursor_get_order (state->cursor), CS_NO_ROW };
  g_autoptr (CsMatches) matches =
    cs_view_search (cs_cursor_get_view (state->cursor), &search, NULL, NULL);

  cs_cursor_select (state->cursor, CS_ROOT_ROW);
  cs_row_list_set_matches (state->rows, matches);
  cs_assert_text (print_rows (state, 0),
                  "Total=3005 <program root>=3005 main=3005 tiny=3 tinier=2 ");
  cs_row_list_set_matches (state->rows, NULL);
  cs_assert_text (print_rows (state, 0), OPENING "a=1000 more2=5 ");
}

/* The entries right below an expanded row have the cost of all its children. */
static void
assert_nothing_is_lost (const CsListing *listing, const CsMetric *metric)
{
  const CsView *view = listing->outline.view;
  g_autofree double *sums = g_new0 (double, listing->entries->len);

  for (guint i = 1; i < listing->entries->len; i++)
    sums[cs_listing_find_parent (listing, i)] +=
      cs_listing_get_value (listing, cs_listing_get (listing, i).row, metric);

  for (guint i = 0; i < listing->entries->len; i++)
    {
      const CsRow row = cs_listing_get (listing, i).row;
      g_autoptr (GArray) children =
        cs_outline_is_expanded (&listing->outline, row) ? cs_view_list_children (view, row) : NULL;

      for (guint j = 0; children != NULL && j < children->len; j++)
        sums[i] -= cs_view_get_value (view, g_array_index (children, CsRow, j), metric);
      if (!cs_row_is_fold (row))
        g_assert_cmpfloat_with_epsilon (sums[i], 0, 1e-9);
    }
}

static void
test_random_moves (void)
{
  g_autoptr (CsPageState) state = open_example_state ("heat-16x4");
  g_autoptr (GRand) random = g_rand_new_with_seed (14);
  const CsMetric *metric = cs_cursor_get_metric (state->cursor);
  const CsTree *tree = cs_experiment_get_tree (cs_view_loader_get_profile (state->loader));

  for (guint step = 0; step < 300; step++)
    {
      const CsListing *listing = cs_row_list_get_listing (state->rows);

      if (step % 50 == 0)
        cs_row_list_collapse_all (state->rows);
      else if (step % 50 == 25)
        cs_row_list_expand_all (state->rows);
      else if (step % 7 == 0)
        cs_row_list_follow_hot_path (state->rows);
      else if (g_rand_boolean (random))
        cs_cursor_select (state->cursor, g_rand_int (random) % tree->n_rows);
      else
        cs_row_list_toggle (
          state->rows, cs_listing_get (listing, g_rand_int (random) % listing->entries->len).row);

      wait_until_loaded (state);
      listing = cs_row_list_get_listing (state->rows);
      g_assert_cmpuint (cs_listing_find (listing, cs_cursor_get_row (state->cursor)), !=,
                        CS_NO_POSITION);
      assert_nothing_is_lost (listing, metric);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/folds/open", test_folds_open);
  g_test_add_func ("/folds/selection-leaves-them", test_selection_leaves_folds);
  g_test_add_func ("/folds/expand-and-collapse-all", test_expand_and_collapse_all);
  g_test_add_func ("/folds/only-matches", test_only_matches);
  g_test_add_func ("/folds/random-moves", test_random_moves);
  return g_test_run ();
}
