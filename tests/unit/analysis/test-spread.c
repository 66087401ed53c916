#include <math.h>

#include "analysis/cs-spread.h"
#include "support/cs-test.h"

static void
test_figures (void)
{
  const double values[] = { 2, 4, 4, 9, 4, 5, 5, 7 };
  const CsSpread spread = cs_spread_compute (values, G_N_ELEMENTS (values));

  g_assert_cmpuint (spread.count, ==, 8);
  g_assert_cmpuint (spread.worst, ==, 3);
  cs_assert_number (spread.min, "2");
  cs_assert_number (spread.mean, "5");
  cs_assert_number (spread.max, "9");
  cs_assert_number (spread.stddev, "2");
  cs_assert_number (spread.imbalance, "1.8");
  cs_assert_number (spread.lost, "4");
}

static void
test_active (void)
{
  const double values[] = { 0, 100, 1, 1.5, 100 };
  const CsSpread spread = cs_spread_compute (values, G_N_ELEMENTS (values));

  g_assert_cmpuint (spread.n_active, ==, 3);
  g_assert_cmpuint (spread.worst, ==, 1);
}

static void
test_equal_values (void)
{
  const double values[] = { 0.1, 0.1, 0.1 };
  const CsSpread spread = cs_spread_compute (values, G_N_ELEMENTS (values));

  g_assert_cmpfloat (spread.stddev, ==, 0);
  g_assert_cmpfloat (spread.lost, ==, 0);
  g_assert_cmpfloat (spread.imbalance, ==, 1);
}

static void
test_large_and_close (void)
{
  const double values[] = { 1e15 - 1, 1e15 + 1 };

  g_assert_cmpfloat (cs_spread_compute (values, G_N_ELEMENTS (values)).stddev, ==, 1);
}

static void
test_zeros (void)
{
  const double values[] = { 0, 0 };
  const CsSpread spread = cs_spread_compute (values, G_N_ELEMENTS (values));

  cs_assert_number (spread.imbalance, "-");
  cs_assert_number (spread.lost, "0");
  g_assert_cmpuint (spread.n_active, ==, 0);
}

static void
test_undefined (void)
{
  const double values[] = { NAN, -3, NAN, -1 };
  const CsSpread some = cs_spread_compute (values, G_N_ELEMENTS (values));
  const CsSpread none = cs_spread_compute (values, 1);

  g_assert_cmpuint (some.count, ==, 2);
  g_assert_cmpuint (some.worst, ==, 3);
  cs_assert_number (some.mean, "-2");
  g_assert_cmpuint (none.count, ==, 0);
  cs_assert_number (none.mean, "-");
  cs_assert_number (none.max, "-");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/spread/figures", test_figures);
  g_test_add_func ("/spread/active", test_active);
  g_test_add_func ("/spread/equal-values", test_equal_values);
  g_test_add_func ("/spread/large-and-close", test_large_and_close);
  g_test_add_func ("/spread/zeros", test_zeros);
  g_test_add_func ("/spread/undefined", test_undefined);
  return g_test_run ();
}
