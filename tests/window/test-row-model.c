#include "analysis/cs-opening.h"
#include "app/tree/cs-indentation.h"
#include "formats/cs-open.h"

#define N_STEPS 600

static CsOpening *
open_example (void)
{
  g_autofree char *path =
    g_test_build_filename (G_TEST_DIST, "..", "data", "examples", "heat-16x4", NULL);
  g_autoptr (CsExperiment) experiment = cs_open_experiment (path, NULL, NULL);

  g_assert_nonnull (experiment);
  return cs_opening_new (experiment, NULL, NULL);
}

/* Keeps a copy of the list as a widget does, from the signals alone. */
static void
items_changed_cb (GListModel *model, guint position, guint removed, guint added, GListStore *copy)
{
  g_list_store_splice (copy, position, removed, NULL, 0);
  for (guint i = position; i < position + added; i++)
    {
      g_autoptr (CsRowItem) item = g_list_model_get_item (model, i);

      g_list_store_insert (copy, i, item);
    }
}

/* The slow and plain way: each expanded row in turn gets its children inserted after it. */
static GArray *
list_expected_rows (const CsView *view, const GtkBitset *expanded, const CsOrder *order)
{
  GArray *rows = g_array_new (FALSE, TRUE, sizeof (CsRow));

  g_array_set_size (rows, 1);
  for (guint i = 0; i < rows->len; i++)
    if (gtk_bitset_contains (expanded, g_array_index (rows, CsRow, i)))
      {
        g_autoptr (GArray) children =
          cs_view_list_sorted_children (view, g_array_index (rows, CsRow, i), order);

        g_array_insert_vals (rows, i + 1, children->data, children->len);
      }
  return rows;
}

static guint
count_ancestors (const CsView *view, CsRow row)
{
  guint count = 0;

  while ((row = cs_view_get_parent (view, row)) != CS_NO_ROW)
    count++;
  return count;
}

static void
assert_rows (CsRowModel *model, GListModel *copy, const GArray *expected)
{
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (model)), ==, expected->len);
  g_assert_cmpuint (g_list_model_get_n_items (copy), ==, expected->len);
  g_assert_null (g_list_model_get_item (G_LIST_MODEL (model), expected->len));

  for (guint i = 0; i < expected->len; i++)
    {
      const CsRow row = g_array_index (expected, CsRow, i);
      g_autoptr (CsRowItem) item = g_list_model_get_item (G_LIST_MODEL (model), i);
      g_autoptr (CsRowItem) copied = g_list_model_get_item (copy, i);

      g_assert_true (item == copied);
      g_assert_cmpuint (cs_row_item_get_row (item), ==, row);
      g_assert_cmpuint (cs_row_item_get_depth (item), ==,
                        count_ancestors (cs_row_model_get_view (model), row));
      g_assert_cmpuint (cs_row_model_find (model, row), ==, i);
    }
}

static guint
pick (GRand *random, guint count)
{
  return (guint) g_rand_int_range (random, 0, (gint32) count);
}

static void
change_at_random (CsRowModel *model, GRand *random, GtkBitset *expanded, CsOrder *order)
{
  const CsView *view = cs_row_model_get_view (model);
  const GPtrArray *metrics = cs_view_get_metrics (view);
  const guint n_shown = g_list_model_get_n_items (G_LIST_MODEL (model));
  const guint n_rows = cs_experiment_get_tree (cs_view_get_experiment (view))->n_rows;
  const guint column = pick (random, metrics->len + 1);
  CsRow row = g_rand_boolean (random) ? cs_row_model_get_row (model, pick (random, n_shown))
                                      : pick (random, n_rows);

  switch (pick (random, 3))
    {
    case 0:
      cs_row_model_expand (model, row);
      for (; row != CS_NO_ROW; row = cs_view_get_parent (view, row))
        if (cs_view_has_children (view, row))
          gtk_bitset_add (expanded, row);
      break;
    case 1:
      cs_row_model_collapse (model, row);
      gtk_bitset_remove (expanded, row);
      break;
    default:
      order->metric = column < metrics->len ? g_ptr_array_index (metrics, column) : NULL;
      order->is_ascending = g_rand_boolean (random);
      cs_row_model_sort (model, order);
    }
}

static void
test_random_changes (void)
{
  g_autoptr (CsOpening) opening = open_example ();
  g_autoptr (GRand) random = g_rand_new_with_seed (1036);
  g_autoptr (GtkBitset) expanded = gtk_bitset_new_empty ();
  g_autoptr (GListStore) copy = g_list_store_new (CS_TYPE_ROW_ITEM);
  CsOrder order = { opening->metric };
  g_autoptr (CsRowModel) model = cs_row_model_new (opening->view, &order);
  guint most_rows = 0;

  items_changed_cb (G_LIST_MODEL (model), 0, 0, 1, copy);
  g_signal_connect (model, "items-changed", G_CALLBACK (items_changed_cb), copy);
  for (int step = 0; step < N_STEPS; step++)
    {
      g_autoptr (GArray) expected = NULL;

      change_at_random (model, random, expanded, &order);
      expected = list_expected_rows (opening->view, expanded, &order);
      assert_rows (model, G_LIST_MODEL (copy), expected);
      most_rows = MAX (most_rows, expected->len);
    }
  g_assert_cmpuint (most_rows, >, 100);
}

static void
test_items_are_not_kept (void)
{
  g_autoptr (CsOpening) opening = open_example ();
  g_autoptr (CsRowModel) model = cs_row_model_new (opening->view, &(CsOrder){ opening->metric });
  gpointer item = g_list_model_get_item (G_LIST_MODEL (model), 0);

  g_object_add_weak_pointer (item, &item);
  g_object_unref (item);
  g_assert_null (item);
}

/* Whichever rows are in sight, deeper ones are further in, and half of the cell is left. */
static void
test_indentation (void)
{
  const guint n_in_sight = 12;
  const int width = 300;
  g_autoptr (CsOpening) opening = open_example ();
  g_autoptr (CsRowModel) model = cs_row_model_new (opening->view, &(CsOrder){ opening->metric });
  g_autoptr (CsIndentation) indentation = cs_indentation_new ();
  const guint n_rows = cs_experiment_get_tree (cs_view_get_experiment (opening->view))->n_rows;

  for (CsRow row = 0; row < n_rows; row++)
    cs_row_model_expand (model, row);

  for (guint first = 0; first + n_in_sight <= n_rows; first++)
    {
      cs_indentation_fit (indentation, model, first, first + n_in_sight, width);
      for (guint i = first + 1; i < first + n_in_sight; i++)
        {
          const guint depth = cs_row_model_get_depth (model, i);
          const guint depth_above = cs_row_model_get_depth (model, i - 1);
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
  g_test_add_func ("/row-model/random-changes", test_random_changes);
  g_test_add_func ("/row-model/items-are-not-kept", test_items_are_not_kept);
  g_test_add_func ("/row-model/indentation", test_indentation);
  return g_test_run ();
}
