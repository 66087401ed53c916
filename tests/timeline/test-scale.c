#include <math.h>

#include "fixtures.h"
#include "report/timeline/cs-time-axis.h"
#include "report/timeline/cs-trace-words.h"
#include "support/cs-test.h"

static const CsTimeRange extent = { 0, 100 * SECOND };

static void
test_zoom_keeps_the_pointed_time (void)
{
  for (int x = 100; x < 900; x += 47)
    {
      CsTimeScale scale = { extent, 100, 800 };
      const gint64 pointed = cs_time_scale_get_time (&scale, x);

      for (guint step = 0; step < 200; step++)
        {
          scale.range = cs_time_scale_zoom (&scale, x, 1.25, extent);
          g_assert_cmpint (cs_time_scale_get_time (&scale, x), ==, pointed);
        }
      g_assert_cmpint (cs_time_range_get_length (scale.range), ==, 10);

      for (guint step = 0; step < 60; step++)
        {
          scale.range = cs_time_scale_zoom (&scale, x, 0.8, extent);
          g_assert_cmpint (cs_time_scale_get_time (&scale, x), ==, pointed);
        }
    }
}

static void
test_limits (void)
{
  const CsTimeScale scale = { { 80 * SECOND, 90 * SECOND }, 0, 1000 };

  g_assert_cmpint (cs_time_scale_zoom (&scale, 0, 1e-30, extent).start, ==, 0);
  g_assert_cmpint (cs_time_scale_zoom (&scale, 0, 1e-30, extent).end, ==, extent.end);
  g_assert_cmpint (cs_time_scale_pan (&scale, -100, extent).start, ==, 79 * SECOND);
  g_assert_cmpint (cs_time_scale_pan (&scale, 1e30, extent).start, ==, 90 * SECOND);
  g_assert_cmpfloat (cs_time_scale_get_x (&scale, 75 * SECOND), ==, -500);
}

static void
test_ticks_differ (void)
{
  const CsChartStyle style = make_style (FALSE);

  for (gint64 length = 10; length < 1000 * SECOND; length *= 3)
    {
      const CsTimeScale scale = { { 100 * SECOND + 7, 100 * SECOND + 7 + length }, 0, 1200 };
      g_autoptr (GArray) ticks = cs_time_axis_list_ticks (&scale, &style);

      g_assert_cmpuint (ticks->len, >=, 2);
      for (guint i = 1; i < ticks->len; i++)
        {
          const CsTick *tick = &g_array_index (ticks, CsTick, i);

          g_assert_cmpstr (tick[-1].label, !=, tick->label);
          g_assert_cmpfloat (tick->value - tick[-1].value, >,
                             cs_chart_style_measure (&style, tick->label));
        }
    }
}

static void
test_labels (void)
{
  cs_assert_text (cs_time_dup_label (100 * SECOND + 2000, 101 * SECOND, 2000), "100.000002 s");
  cs_assert_text (cs_time_dup_label (1500000, 3000000, 500000), "1.5 ms");
  cs_assert_text (cs_time_dup_label (20 * SECOND, 100 * SECOND, 10 * SECOND), "20 s");
}

static void
test_rounded_ranges_read_back (void)
{
  const CsTimeRange odd = { 0, 100 * SECOND + 7 };

  for (gint64 length = 1; length < 90 * SECOND; length += length / 7 + 1)
    {
      const CsTimeRange range = { 1234567891, 1234567891 + length };
      const CsTimeRange rounded = cs_time_range_round (range, odd);
      g_autofree char *text = cs_time_range_dup_description (rounded);
      g_auto (GStrv) ends = g_strsplit (text, " to ", 2);

      g_assert_cmpint (ABS (rounded.start - range.start), <=, length / 2000);
      g_assert_cmpint (ABS (rounded.end - range.end), <=, length / 2000);
      g_assert_cmpint (llround (g_strtod (ends[0], NULL) * SECOND), ==, rounded.start);
      g_assert_cmpint (llround (g_strtod (ends[1], NULL) * SECOND), ==, rounded.end);
    }
  g_assert_cmpint (cs_time_range_round (odd, odd).end, ==, odd.end);
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/timeline/scale/zoom-keeps-the-pointed-time", test_zoom_keeps_the_pointed_time);
  g_test_add_func ("/timeline/scale/limits", test_limits);
  g_test_add_func ("/timeline/scale/ticks-differ", test_ticks_differ);
  g_test_add_func ("/timeline/scale/labels", test_labels);
  g_test_add_func ("/timeline/scale/rounded-ranges-read-back", test_rounded_ranges_read_back);
  return g_test_run ();
}
