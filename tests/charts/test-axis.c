#include <math.h>

#include "report/charts/cs-axis.h"

static void
assert_ticks (CsAxisDomain domain, guint most_ticks, const char *expected)
{
  g_autoptr (CsAxis) axis = cs_axis_new (&domain, most_ticks);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < axis->ticks->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? "|" : "",
                            g_array_index (axis->ticks, CsTick, i).label);
  g_assert_cmpstr (text->str, ==, expected);
}

static CsAxisDomain
span (double low, double high, CsUnit unit)
{
  return (CsAxisDomain){ CS_AXIS_VALUES, low, high, unit };
}

static void
test_values (void)
{
  assert_ticks (span (0, 1.7, CS_UNIT_SECONDS), 5, "0|0.5 s|1.0 s|1.5 s");
  assert_ticks (span (0, 0.03, CS_UNIT_SECONDS), 5, "0|10 ms|20 ms|30 ms");
  assert_ticks (span (0, 4.5e6, CS_UNIT_MICROSECONDS), 3, "0|2 s|4 s");
  assert_ticks (span (0, 3 << 20, CS_UNIT_BYTES), 4, "0|1 MiB|2 MiB|3 MiB");
  assert_ticks (span (-12, 25, CS_UNIT_PERCENT), 4, "-10%|0|10%|20%");
  assert_ticks (span (100.001, 100.003, CS_UNIT_NONE), 3, "100.001|100.002|100.003");
}

static void
test_one_value (void)
{
  assert_ticks (span (2, 2, CS_UNIT_SECONDS), 3, "0|2 s|4 s");
  assert_ticks (span (-2, -2, CS_UNIT_SECONDS), 3, "-4 s|-2 s|0");
  assert_ticks (span (0, 0, CS_UNIT_SECONDS), 3, "0|0.5 s|1.0 s");
}

static void
test_whole_values (void)
{
  assert_ticks ((CsAxisDomain){ CS_AXIS_VALUES, 0.96, 2.04, .is_whole = TRUE }, 10, "1|2");
  assert_ticks ((CsAxisDomain){ CS_AXIS_VALUES, 63.96, 64.04, .is_whole = TRUE }, 10, "64|65");
  assert_ticks ((CsAxisDomain){ CS_AXIS_VALUES, 0.4, 16.6, .is_whole = TRUE }, 4, "5|10|15");
}

static void
test_counts (void)
{
  assert_ticks ((CsAxisDomain){ CS_AXIS_COUNTS, .high = 1 }, 10, "0|1");
  assert_ticks ((CsAxisDomain){ CS_AXIS_COUNTS, .high = 65536 }, 5, "0|20000|40000|60000");
}

static void
test_slots (void)
{
  static const gint64 with_gaps[] = { 0, 3, 4, 5 };
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (gint64));

  g_array_append_vals (ids, with_gaps, G_N_ELEMENTS (with_gaps));
  assert_ticks ((CsAxisDomain){ CS_AXIS_SLOTS, .ids = ids }, 10, "0|3|4|5");

  g_array_set_size (ids, 0);
  for (gint64 id = 1; id <= 64; id++)
    g_array_append_val (ids, id);
  assert_ticks ((CsAxisDomain){ CS_AXIS_SLOTS, .ids = ids }, 4, "1|20|40|60");
}

static void
test_any_range (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (guint round = 0; round < 5000; round++)
    {
      const double size = pow (10, g_rand_double_range (random, -30, 290));
      const double low = size * g_rand_double_range (random, -1, 1);
      const double high = low + size * pow (10, g_rand_double_range (random, -12, 1));
      const guint most_ticks = g_rand_int_range (random, 3, 12);
      const CsAxisDomain domain = span (low, high, round % (CS_UNIT_PERCENT + 1));
      g_autoptr (CsAxis) axis = cs_axis_new (&domain, most_ticks);
      const CsTick *ticks = &g_array_index (axis->ticks, CsTick, 0);

      g_assert_true (axis->low <= low && high <= axis->high);
      g_assert_cmpuint (axis->ticks->len, >=, 2);
      g_assert_cmpuint (axis->ticks->len, <=, most_ticks);
      for (guint i = 1; i < axis->ticks->len; i++)
        {
          g_assert_true (axis->low <= ticks[i - 1].value && ticks[i].value <= axis->high);
          g_assert_cmpstr (ticks[i - 1].label, !=, ticks[i].label);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/axis/values", test_values);
  g_test_add_func ("/axis/one-value", test_one_value);
  g_test_add_func ("/axis/whole-values", test_whole_values);
  g_test_add_func ("/axis/counts", test_counts);
  g_test_add_func ("/axis/slots", test_slots);
  g_test_add_func ("/axis/any-range", test_any_range);
  return g_test_run ();
}
