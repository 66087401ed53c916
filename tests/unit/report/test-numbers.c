#include <math.h>

#include "report/cs-numbers.h"
#include "support/cs-test.h"

static void
test_times (void)
{
  cs_assert_text (cs_format_value (48.91, CS_UNIT_SECONDS), "48.9 s");
  cs_assert_text (cs_format_value (2, CS_UNIT_SECONDS), "2.00 s");
  cs_assert_text (cs_format_value (-0.0123, CS_UNIT_SECONDS), "-12.3 ms");
  cs_assert_text (cs_format_value (3998240, CS_UNIT_MICROSECONDS), "4.00 s");
  cs_assert_text (cs_format_value (1500, CS_UNIT_NANOSECONDS), "1.50 µs");
  cs_assert_text (cs_format_value (4321, CS_UNIT_SECONDS), "4321 s");
  cs_assert_text (cs_format_value (360000, CS_UNIT_SECONDS), "100 h");
  cs_assert_text (cs_format_value (0, CS_UNIT_MICROSECONDS), "0 s");
  cs_assert_text (cs_format_value (NAN, CS_UNIT_SECONDS), "");
}

static void
test_counts (void)
{
  cs_assert_text (cs_format_value (7, CS_UNIT_NONE), "7");
  cs_assert_text (cs_format_value (9999, CS_UNIT_NONE), "9999");
  cs_assert_text (cs_format_value (12345, CS_UNIT_NONE), "12.3 k");
  cs_assert_text (cs_format_value (1.2e9, CS_UNIT_NONE), "1.20 G");
  cs_assert_text (cs_format_value (0.5, CS_UNIT_NONE), "0.500");
  cs_assert_text (cs_format_value (1023, CS_UNIT_BYTES), "1023 B");
  cs_assert_text (cs_format_value (3.4 * 1024 * 1024, CS_UNIT_BYTES), "3.40 MiB");
  cs_assert_text (cs_format_value (12.5, CS_UNIT_PERCENT), "12.5%");
}

static void
test_rounding_up (void)
{
  cs_assert_text (cs_format_value (0.9994, CS_UNIT_SECONDS), "999 ms");
  cs_assert_text (cs_format_value (0.9996, CS_UNIT_SECONDS), "1.00 s");
  cs_assert_text (cs_format_value (9.996, CS_UNIT_SECONDS), "10.0 s");
  cs_assert_text (cs_format_value (99.96, CS_UNIT_SECONDS), "100 s");
  cs_assert_text (cs_format_value (999600, CS_UNIT_NONE), "1.00 M");
}

static void
test_written_value_is_close (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint i = 0; i < 5000; i++)
    {
      const CsUnit unit = g_rand_int_range (rand, CS_UNIT_NONE, CS_UNIT_PERCENT + 1);
      const double value = pow (10, g_rand_double_range (rand, -15, 30));
      const CsScale scale = cs_scale_choose (value, unit);
      g_autofree char *text = cs_format_value (value, unit);

      g_assert_true (g_str_has_suffix (text, scale.suffix));
      g_assert_cmpfloat_with_epsilon (g_ascii_strtod (text, NULL) * scale.divisor / value, 1,
                                      0.005);
    }
}

static void
test_shares (void)
{
  cs_assert_text (cs_format_share (0.7912), "79.1%");
  cs_assert_text (cs_format_share (1), "100.0%");
  cs_assert_text (cs_format_share (0.0001), "<0.1%");
  cs_assert_text (cs_format_share (0), "0.0%");
  cs_assert_text (cs_format_share (NAN), "");
}

static void
test_exact (void)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  g_assert_cmpstr (cs_format_exact (buffer, 0.1), ==, "0.1");
  g_assert_cmpstr (cs_format_exact (buffer, 61.779094), ==, "61.779094");
  g_assert_cmpstr (cs_format_exact (buffer, 0.1 + 0.2), ==, "0.30000000000000004");
}

static void
test_changes (void)
{
  cs_assert_text (cs_format_change (-9.04, CS_UNIT_PERCENT), "−9.0%");
  cs_assert_text (cs_format_change (0.031, CS_UNIT_PERCENT), "+0.03%");
  cs_assert_text (cs_format_change (-0.004, CS_UNIT_PERCENT), "−0.004%");
  cs_assert_text (cs_format_change (1e-9, CS_UNIT_PERCENT), "≈0%");
  cs_assert_text (cs_format_change (0, CS_UNIT_PERCENT), "0.0%");
  cs_assert_text (cs_format_change (NAN, CS_UNIT_PERCENT), "");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/numbers/times", test_times);
  g_test_add_func ("/numbers/counts", test_counts);
  g_test_add_func ("/numbers/rounding-up", test_rounding_up);
  g_test_add_func ("/numbers/written-value-is-close", test_written_value_is_close);
  g_test_add_func ("/numbers/shares", test_shares);
  g_test_add_func ("/numbers/exact", test_exact);
  g_test_add_func ("/numbers/changes", test_changes);
  return g_test_run ();
}
