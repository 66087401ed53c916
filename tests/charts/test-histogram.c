#include <float.h>
#include <math.h>

#include "fixtures.h"
#include "report/charts/cs-histogram.h"

static void
assert_bins_beside (const CsThreadValues *values,
                    const CsThreadValues *other,
                    guint n_bins,
                    const char *expected)
{
  g_autoptr (CsHistogram) histogram = cs_histogram_new_beside (values, other, n_bins, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < histogram->n_bins; i++)
    g_string_append_printf (text, "%s%g..%g:%u", i > 0 ? " " : "", histogram->bins[i].low,
                            histogram->bins[i].high, histogram->bins[i].count);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
assert_bins (const CsThreadValues *values, guint n_bins, const char *expected)
{
  assert_bins_beside (values, NULL, n_bins, expected);
}

static void
test_given_count (void)
{
  g_autoptr (CsThreadValues) values = MAKE_VALUES (1, 2, 3, 3, NAN, 8.5, 9);
  g_autoptr (CsThreadValues) signed_values = MAKE_VALUES (-4, -1, 0, 4);

  assert_bins (values, 4, "1..3:2 3..5:2 5..7:0 7..9:2");
  assert_bins (values, 1, "1..9:6");
  assert_bins (signed_values, 2, "-4..0:2 0..4:2");
}

static void
test_equal_values (void)
{
  g_autoptr (CsThreadValues) values = MAKE_VALUES (5, 5, 5);

  assert_bins (values, 3, "5..5:3 5..5:0 5..5:0");
  assert_bins (values, 0, "5..5:3");
}

static void
test_no_values (void)
{
  g_autoptr (CsThreadValues) none = make_values (NULL, 0, 1);
  g_autoptr (CsThreadValues) undefined = MAKE_VALUES (NAN, NAN);

  assert_bins (none, 10, "");
  assert_bins (undefined, 0, "");
}

static void
test_round_edges (void)
{
  g_autoptr (CsThreadValues) fractions = MAKE_VALUES (0.3, 0.41, 0.7, 0.9);
  g_autoptr (CsThreadValues) whole = MAKE_VALUES (1, 2, 2, 3);

  assert_bins (fractions, 0, "0.3..0.4:1 0.4..0.5:1 0.5..0.6:0 0.6..0.7:0 0.7..0.8:1 0.8..0.9:1");
  assert_bins (whole, 0, "1..2:1 2..3:2 3..4:1");
}

static void
test_shared_bins (void)
{
  g_autoptr (CsThreadValues) few = MAKE_VALUES (1, 2);
  g_autoptr (CsThreadValues) many = MAKE_VALUES (2, 4.5, NAN, 8, 9);
  g_autoptr (CsThreadValues) undefined = MAKE_VALUES (NAN);

  assert_bins_beside (few, many, 4, "1..3:2 3..5:0 5..7:0 7..9:0");
  assert_bins_beside (many, few, 4, "1..3:1 3..5:1 5..7:0 7..9:2");
  assert_bins_beside (few, many, 0, "1..2:1 2..3:1 3..4:0 4..5:0 5..6:0 6..7:0 7..8:0 8..9:0");
  assert_bins_beside (many, few, 0, "1..2:0 2..3:1 3..4:0 4..5:1 5..6:0 6..7:0 7..8:0 8..9:2");
  assert_bins_beside (NULL, few, 0, "1..2:0 2..3:0");
  assert_bins_beside (few, undefined, 0, "1..2:1 2..3:1");
}

static void
test_extreme_values (void)
{
  g_autoptr (CsThreadValues) values = MAKE_VALUES (-DBL_MAX, -1, 1, DBL_MAX);

  assert_bins (values, 2, "-1.79769e+308..0:2 0..1.79769e+308:2");
  assert_bins (values, 0, "-1.79769e+308..1.79769e+308:4");
}

static void
assert_counts_match_edges (const CsHistogram *histogram, const double *numbers, guint length)
{
  guint total = 0;

  for (guint i = 0; i < histogram->n_bins; i++)
    {
      const CsBin *bin = &histogram->bins[i];
      const gboolean is_last = i + 1 == histogram->n_bins;
      guint count = 0;

      for (guint j = 0; j < length; j++)
        count += numbers[j] >= bin->low
                 && (numbers[j] < bin->high || (is_last && numbers[j] == bin->high));
      g_assert_cmpuint (bin->count, ==, count);
      g_assert_true (is_last || bin->high == bin[1].low);
      total += count;
    }
  g_assert_cmpuint (total, ==, length);
}

static void
test_counts_match_edges (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 2000; round++)
    {
      const double quantum = pow (10, g_rand_int_range (random, -12, 13));
      const int offset = g_rand_int_range (random, -200, 2000);
      const guint n_bins = round % 2 == 0 ? 0 : g_rand_int_range (random, 1, 40);
      double numbers[40];
      g_autoptr (CsThreadValues) values = NULL;
      g_autoptr (CsHistogram) histogram = NULL;

      /* Multiples of one quantum, like sampled times, often fall on an edge. */
      for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
        numbers[i] = quantum * (offset + g_rand_int_range (random, 0, 31));
      values = make_values (numbers, G_N_ELEMENTS (numbers), 4);
      histogram = cs_histogram_new (values, n_bins);

      g_assert_true (n_bins == 0 || histogram->n_bins == n_bins);
      g_assert_cmpuint (histogram->bins[0].count, >, 0);
      g_assert_cmpuint (histogram->bins[histogram->n_bins - 1].count, >, 0);
      assert_counts_match_edges (histogram, numbers, G_N_ELEMENTS (numbers));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/histogram/given-count", test_given_count);
  g_test_add_func ("/histogram/equal-values", test_equal_values);
  g_test_add_func ("/histogram/no-values", test_no_values);
  g_test_add_func ("/histogram/round-edges", test_round_edges);
  g_test_add_func ("/histogram/shared-bins", test_shared_bins);
  g_test_add_func ("/histogram/extreme-values", test_extreme_values);
  g_test_add_func ("/histogram/counts-match-edges", test_counts_match_edges);
  return g_test_run ();
}
