#include "states.h"
#include "support/cs-test-xml.h"

#define N_STEPS 400

/* Enough that their listing is made in the background. */
#define N_FUNCTIONS 4500

static guint
pick (GRand *random, guint count)
{
  return (guint) g_rand_int_range (random, 0, (gint32) count);
}

/* The slow and plain way: each expanded row in turn gets its children inserted after it. */
static void
assert_listing (const CsPageState *state, GHashTable *expanded)
{
  const CsView *view = cs_cursor_get_view (state->cursor);
  const CsListing *listing = cs_row_list_get_listing (state->rows);
  g_autoptr (GArray) rows = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (CsRow)), 1);

  for (guint i = 0; i < rows->len; i++)
    if (g_hash_table_contains (expanded, GUINT_TO_POINTER (g_array_index (rows, CsRow, i))))
      {
        g_autoptr (GArray) children = cs_view_list_sorted_children (
          view, g_array_index (rows, CsRow, i), cs_cursor_get_order (state->cursor));

        g_array_insert_vals (rows, i + 1, children->data, children->len);
      }

  g_assert_cmpuint (listing->entries->len, ==, rows->len);
  for (guint i = 0; i < rows->len; i++)
    {
      const CsRow row = g_array_index (rows, CsRow, i);

      g_assert_cmpuint (cs_listing_get (listing, i).row, ==, row);
      g_assert_cmpuint (cs_listing_get (listing, i).depth, ==, cs_view_get_depth (view, row));
    }
  g_assert_cmpuint (cs_listing_find (listing, cs_cursor_get_row (state->cursor)), <, rows->len);
}

static void
change_at_random (const CsPageState *state, GRand *random, GHashTable *expanded)
{
  const CsView *view = cs_cursor_get_view (state->cursor);
  const GPtrArray *columns = cs_column_set_get_columns (state->columns);
  const CsListing *listing = cs_row_list_get_listing (state->rows);
  const guint column = pick (random, columns->len + 1);
  CsRow row = pick (random, cs_experiment_get_tree (cs_view_get_experiment (view))->n_rows);

  switch (pick (random, 3))
    {
    case 0:
      cs_cursor_select (state->cursor, row);
      while ((row = cs_view_get_parent (view, row)) != CS_NO_ROW)
        g_hash_table_add (expanded, GUINT_TO_POINTER (row));
      break;
    case 1:
      row = cs_listing_get (listing, pick (random, MIN (listing->entries->len, 20))).row;
      if (!cs_view_has_children (view, row))
        break;
      cs_row_list_toggle (state->rows, row);
      if (!g_hash_table_remove (expanded, GUINT_TO_POINTER (row)))
        g_hash_table_add (expanded, GUINT_TO_POINTER (row));
      break;
    default:
      cs_cursor_sort (state->cursor, column < columns->len ? columns->pdata[column] : NULL,
                      g_rand_boolean (random));
    }
}

/* Returns how often the listing lagged. Changes also come while it does. */
static guint
check_random_changes (const CsPageState *state, guint n_steps)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1036);
  g_autoptr (GHashTable) expanded = g_hash_table_new (NULL, NULL);
  const GArray *path = cs_view_source_get_opening (cs_cursor_get_source (state->cursor))->hot_path;
  guint n_lags = 0;

  for (guint i = 0; i < path->len; i++)
    g_hash_table_add (expanded, GUINT_TO_POINTER (g_array_index (path, CsRow, i)));

  cs_row_list_set_folding (state->rows, FALSE, FALSE);
  wait_until_loaded (state);
  for (guint step = 0; step < n_steps; step++)
    {
      change_at_random (state, random, expanded);
      n_lags += cs_row_list_is_lagging (state->rows);
      if (g_rand_boolean (random))
        continue;
      wait_until_loaded (state);
      assert_listing (state, expanded);
    }
  return n_lags;
}

static void
test_short_listings (void)
{
  g_autoptr (CsPageState) state = open_example_state ("heat-16x4");

  g_assert_cmpuint (check_random_changes (state, N_STEPS), ==, 0);
}

static void
test_long_listings (void)
{
  g_autoptr (GString) tree = g_string_new (NULL);
  g_autoptr (CsPageState) state = NULL;
  g_autofree char *folder = NULL;

  g_string_printf (tree, "[2=%d] <PF i='2' n={main} f={a.c} lm={app} l='1'>[2=%d]", 3 * N_FUNCTIONS,
                   3 * N_FUNCTIONS);
  for (guint i = 0; i < N_FUNCTIONS; i++)
    g_string_append_printf (tree, "<S i='%u' l='%u'>[2=%u 3=%u]</S>", i + 3, i + 1, 1 + i % 5,
                            1 + i % 5);
  folder = cs_test_write_xml (CS_TEST_XML_SUMS, g_string_append (tree, "</PF>")->str);
  state = open_state (folder);
  g_assert_cmpuint (check_random_changes (state, N_STEPS / 4), >, 10);
}

static void
test_each_kind_keeps_its_expansion (void)
{
  g_autoptr (CsPageState) state = open_example_state ("heat-16x4");
  const guint n_top_down = cs_row_list_get_listing (state->rows)->entries->len;
  guint n_collapsed;

  cs_view_loader_set_kind (state->loader, CS_VIEW_BOTTOM_UP);
  wait_until_loaded (state);
  n_collapsed = cs_row_list_get_listing (state->rows)->entries->len;
  cs_row_list_toggle (state->rows, cs_cursor_get_row (state->cursor));

  cs_view_loader_set_kind (state->loader, CS_VIEW_TOP_DOWN);
  wait_until_loaded (state);
  g_assert_cmpuint (cs_row_list_get_listing (state->rows)->entries->len, ==, n_top_down);

  cs_view_loader_set_kind (state->loader, CS_VIEW_BOTTOM_UP);
  wait_until_loaded (state);
  g_assert_cmpuint (cs_row_list_get_listing (state->rows)->entries->len, >, n_collapsed);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/rows/short-listings", test_short_listings);
  g_test_add_func ("/rows/long-listings", test_long_listings);
  g_test_add_func ("/rows/each-kind-keeps-its-expansion", test_each_kind_keeps_its_expansion);
  return g_test_run ();
}
