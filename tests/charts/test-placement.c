#include <math.h>

#include "fixtures.h"
#include "report/charts/cs-placement.h"

static void
assert_ids (const GArray *ids, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < ids->len; i++)
    g_string_append_printf (text, "%s%" G_GINT64_FORMAT, i > 0 ? " " : "",
                            g_array_index (ids, gint64, i));
  g_assert_cmpstr (text->str, ==, expected);
}

/* Each thread as "position@x/series". */
static void
assert_places (const CsPlacement *placement, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < placement->threads->len; i++)
    {
      const CsPlacedThread *thread = &g_array_index (placement->threads, CsPlacedThread, i);

      g_string_append_printf (text, "%s%u@%g/%u", i > 0 ? " " : "", thread->position, thread->x,
                              thread->series);
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_gaps (void)
{
  g_autoptr (CsThreadValues) values = make_values ((double[]){ 1, 1, 1, 1, 1, NAN, 1, 1 }, 8, 4);
  g_autoptr (CsPlacement) placement = cs_placement_new_by_rank (values);

  g_assert_cmpint (placement->slots, ==, CS_GROUPING_RANK);
  assert_ids (placement->slot_ids, "0 1");
  assert_ids (placement->series_ids, "0 3 4 5");
  assert_places (placement, "0@0.2/0 1@0.4/1 2@0.6/2 3@0.8/3 4@1.2/0 6@1.6/2 7@1.8/3");
}

static void
test_uneven_ranks (void)
{
  static const CsThread threads[] = {
    { .rank = 2, .thread = 0 }, { .rank = 2, .thread = 7 },  { .rank = 5, .thread = 0 },
    { .rank = 9, .thread = 0 }, { .rank = 9, .thread = 40 },
  };
  g_autoptr (CsThreadValues) values = make_values_on (threads, (double[5]){ 0 }, 5);
  g_autoptr (CsPlacement) placement = cs_placement_new_by_rank (values);

  assert_ids (placement->slot_ids, "2 5 9");
  assert_ids (placement->series_ids, "0 -1");
  assert_places (placement, "0@0.3/0 1@0.7/1 2@1.5/0 3@2.3/0 4@2.7/1");
}

static void
test_one_rank (void)
{
  g_autoptr (CsThreadValues) values = make_values ((double[3]){ 0 }, 3, 3);
  g_autoptr (CsPlacement) placement = cs_placement_new_by_rank (values);

  g_assert_cmpint (placement->slots, ==, CS_GROUPING_THREAD);
  assert_ids (placement->slot_ids, "0 3 4");
  assert_ids (placement->series_ids, "");
  assert_places (placement, "0@0.5/0 1@1.5/0 2@2.5/0");
}

static void
test_processes_without_ranks (void)
{
  static const CsThread threads[] = {
    { .rank = CS_UNKNOWN_ID, .thread = 0, .process = 71 },
    { .rank = CS_UNKNOWN_ID, .thread = 0, .process = 72 },
    { .rank = CS_UNKNOWN_ID, .thread = 4, .process = 71 },
  };
  g_autoptr (CsThreadValues) values = make_values_on (threads, (double[3]){ 0 }, 3);
  g_autoptr (CsPlacement) placement = cs_placement_new_by_rank (values);

  g_assert_true (placement->are_ids_ordinal);
  assert_ids (placement->slot_ids, "1 2 3");
}

static void
test_many_threads_per_rank (void)
{
  g_autoptr (CsThreadValues) values = make_values ((double[64]){ 0 }, 64, 32);
  g_autoptr (CsPlacement) placement = cs_placement_new_by_rank (values);

  assert_ids (placement->series_ids, "");
  g_assert_cmpuint (g_array_index (placement->threads, CsPlacedThread, 63).series, ==, 0);
}

static void
test_sorted (void)
{
  g_autoptr (CsThreadValues) values = MAKE_VALUES (3, NAN, -1, 3, 2);
  g_autoptr (CsPlacement) placement = cs_placement_new_sorted (values);

  assert_ids (placement->slot_ids, "1 2 3 4");
  assert_places (placement, "2@0.5/0 4@1.5/0 0@2.5/0 3@3.5/0");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/placement/gaps", test_gaps);
  g_test_add_func ("/placement/uneven-ranks", test_uneven_ranks);
  g_test_add_func ("/placement/one-rank", test_one_rank);
  g_test_add_func ("/placement/many-threads-per-rank", test_many_threads_per_rank);
  g_test_add_func ("/placement/processes-without-ranks", test_processes_without_ranks);
  g_test_add_func ("/placement/sorted", test_sorted);
  return g_test_run ();
}
