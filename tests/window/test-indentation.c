#include "../state/states.h"
#include "app/tree/cs-indentation.h"

/* Whichever rows are visible, deeper ones are further in, and half of the cell is left. */
static void
test_indentation (void)
{
  const guint n_visible = 12;
  const int width = 300;
  g_autoptr (CsPageState) state = open_example_state ("heat-16x4");
  g_autoptr (CsIndentation) indentation = cs_indentation_new ();
  const guint n_rows = cs_experiment_get_tree (cs_view_loader_get_profile (state->loader))->n_rows;
  const CsListing *listing;

  cs_row_list_set_folding (state->rows, FALSE, FALSE);
  for (CsRow row = 0; row < n_rows; row++)
    cs_cursor_select (state->cursor, row);
  wait_until_loaded (state);
  listing = cs_row_list_get_listing (state->rows);
  g_assert_cmpuint (listing->entries->len, ==, n_rows);

  for (guint first = 0; first + n_visible <= n_rows; first++)
    {
      cs_indentation_fit (indentation, listing, first, first + n_visible, width);
      for (guint i = first + 1; i < first + n_visible; i++)
        {
          const guint depth = cs_listing_get (listing, i).depth;
          const guint depth_above = cs_listing_get (listing, i - 1).depth;
          const int offset = cs_indentation_get_offset (indentation, depth);
          const int offset_above = cs_indentation_get_offset (indentation, depth_above);

          g_assert_cmpint (offset, <=, width / 2);
          g_assert_cmpint (offset > offset_above, ==, depth > depth_above);
          g_assert_cmpint (offset < offset_above, ==, depth < depth_above);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/indentation/follows-depth", test_indentation);
  return g_test_run ();
}
