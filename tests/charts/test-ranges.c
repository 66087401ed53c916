#include <math.h>

#include "fixtures.h"
#include "report/charts/cs-axis.h"
#include "report/charts/cs-chart-export.h"
#include "report/charts/cs-histogram.h"
#include "report/charts/cs-thread-chart.h"
#include "report/charts/cs-values-chart.h"

/* @words are like "x-log x-min=2". */
static CsPictureOptions
parse (const char *words)
{
  CsPictureOptions options = CS_DEFAULT_PICTURE_OPTIONS;
  g_auto (GStrv) list = g_strsplit (words, " ", 0);

  for (char **word = list; *word != NULL; word++)
    {
      g_auto (GStrv) parts = g_strsplit (*word, "=", 2);
      CsPictureField field = 0;

      while (!g_str_equal (cs_picture_field_get_name (field), parts[0]))
        field++;
      g_assert_true (cs_picture_options_set (&options, field, parts[1], NULL));
    }
  return options;
}

static void
assert_bins (const CsThreadValues *values, const char *words, const char *expected)
{
  g_auto (CsPictureOptions) options = parse (words);
  g_autoptr (CsHistogram) histogram =
    cs_histogram_new_beside (values, NULL, options.n_bins, &options.x);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < histogram->n_bins; i++)
    g_string_append_printf (text, "%s%.3g..%.3g:%u", i > 0 ? " " : "", histogram->bins[i].low,
                            histogram->bins[i].high, histogram->bins[i].count);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_bins (void)
{
  g_autoptr (CsThreadValues) powers = MAKE_VALUES (-1, 0, 0.001, 0.01, 0.099, 0.1, 1, 10, NAN);
  g_autoptr (CsThreadValues) tenths = MAKE_VALUES (0.1, 0.2, 0.3, 0.4, 0.7, 5);

  /* A value on an edge is in the bin that starts there. */
  assert_bins (powers, "x-log bins=4", "0.001..0.01:1 0.01..0.1:2 0.1..1:1 1..10:2");
  assert_bins (powers, "x-log x-min=0.01 x-max=0.1 bins=2", "0.01..0.0316:1 0.0316..0.1:2");
  assert_bins (tenths, "x-min=0.1 x-max=0.5 bins=4", "0.1..0.2:1 0.2..0.3:1 0.3..0.4:1 0.4..0.5:1");
  assert_bins (tenths, "x-min=1 x-max=2 bins=2", "1..1.5:0 1.5..2:0");
  assert_bins (tenths, "x-min=5", "5..5:1");
}

static double
get_width (const CsBin *bin, const CsAxisRange *range)
{
  return range->is_log ? log (bin->high / bin->low) : bin->high - bin->low;
}

/* Whatever the options, bins are alike, and each value is in its own or is owned up to. */
static void
test_random_bins (void)
{
  for (int round = 0; round < 500; round++)
    {
      const CsAxisRange range = { g_test_rand_bit (), g_test_rand_bit (), g_test_rand_bit (),
                                  g_test_rand_double_range (0.01, 1),
                                  g_test_rand_double_range (3, 500) };
      g_autoptr (CsThreadValues) values = NULL;
      g_autoptr (CsHistogram) histogram = NULL;
      double numbers[40] = { 1.5, 2.5, 0, -3 };
      const CsOmissions *left;
      const CsBin *last;
      guint n_counted = 0;

      for (guint i = 4; i < G_N_ELEMENTS (numbers); i++)
        numbers[i] = pow (10, g_test_rand_int_range (-12, 13) / 4.0);
      values = make_values (numbers, G_N_ELEMENTS (numbers), 1);
      histogram = cs_histogram_new_beside (values, NULL, round % 2 * round % 23, &range);
      last = &histogram->bins[histogram->n_bins - 1];

      for (const CsBin *bin = histogram->bins; bin <= last; bin++)
        {
          guint count = 0;

          for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
            count += numbers[i] >= bin->low
                     && (numbers[i] < bin->high || (bin == last && numbers[i] == bin->high));
          g_assert_cmpuint (bin->count, ==, count);
          g_assert_cmpfloat_with_epsilon (get_width (bin, &range) / get_width (last, &range), 1,
                                          1e-5);
          n_counted += count;
        }

      left = &histogram->omissions;
      g_assert_cmpuint (n_counted + left->n_below + left->n_above + left->n_not_positive, ==,
                        G_N_ELEMENTS (numbers));
      g_assert_true (!range.has_min || histogram->bins[0].low == range.min);
      g_assert_true (!range.has_max || last->high == range.max);
    }
}

static void
assert_ticks (CsAxisDomain domain, const char *words, guint most_ticks, const char *expected)
{
  g_auto (CsPictureOptions) options = parse (words);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (CsAxis) axis = NULL;

  domain.range = options.x;
  axis = cs_axis_new (&domain, most_ticks);
  for (guint i = 0; i < axis->ticks->len; i++)
    {
      const CsTick *tick = &g_array_index (axis->ticks, CsTick, i);

      g_string_append_printf (text, "%s%s@%.2f", i > 0 ? " " : "", tick->label,
                              cs_axis_get_fraction (axis, tick->value));
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_ticks (void)
{
  const CsAxisDomain seconds = { CS_AXIS_VALUES, 0.001, 10, CS_UNIT_SECONDS };

  assert_ticks (seconds, "x-log", 6, "1 ms@0.00 10 ms@0.25 100 ms@0.50 1 s@0.75 10 s@1.00");
  assert_ticks (seconds, "x-log", 3, "10 ms@0.25 1 s@0.75");
  assert_ticks (seconds, "x-log x-min=1", 6, "1 s@0.00 2 s@0.30 5 s@0.70 10 s@1.00");
  assert_ticks (seconds, "x-log x-min=2 x-max=4", 3, "2 s@0.00 3 s@0.58 4 s@1.00");

  /* Ends that the user has given do not move to get a second tick. */
  assert_ticks (seconds, "x-min=1.2 x-max=2.8", 3, "1.5 s@0.19 2.0 s@0.50 2.5 s@0.81");
  assert_ticks ((CsAxisDomain){ CS_AXIS_COUNTS }, "x-log x-max=2", 6, "1@0.50 2@1.00");
}

static void
assert_note (CsThreadChartKind kind,
             const char *words,
             guint n_items,
             guint n_marks,
             const char *expected)
{
  g_autoptr (CsThreadValues) values = MAKE_VALUES (0, 0, 0, 0, 10, 10, 10, 40, NAN);
  g_autoptr (CsChart) shown = cs_thread_chart_new (values, kind, 0, "solve", NULL);
  g_auto (CsPictureOptions) options = parse (words);
  g_autoptr (CsChart) chart = cs_chart_adapt (shown, &options, NULL, NULL);
  g_autofree char *note = cs_chart_dup_note (chart);

  cairo_surface_destroy (cs_chart_draw_preview (chart, &options, 100));
  g_assert_cmpstr (note, ==, expected);
  g_assert_cmpuint (cs_chart_count_items (chart), ==, n_items);
  g_assert_cmpuint (CS_VALUES_CHART (chart)->frame->n_marks, ==, n_marks);
}

static void
test_notes (void)
{
  assert_note (CS_THREAD_CHART_HISTOGRAM, "y-log", 3, 3, "");

  /* The mean, 8.75, lies below all that a logarithmic axis has. */
  assert_note (CS_THREAD_CHART_HISTOGRAM, "x-log", 2, 1,
               "Not shown: 4 threads at 0 or less (logarithmic axis).");
  assert_note (CS_THREAD_CHART_HISTOGRAM, "x-min=20 x-max=30", 0, 0,
               "Not shown: 7 threads below 20 s, 1 thread above 30 s.");
  assert_note (CS_THREAD_CHART_HISTOGRAM, "y-max=3", 3, 3,
               "Bars are cut off at 3; the highest has 4 threads.");
  assert_note (CS_THREAD_CHART_PLOT, "y-log", 4, 1,
               "Not shown: 4 threads at 0 or less (logarithmic axis).");
  assert_note (
    CS_THREAD_CHART_SORTED, "x-min=3 y-max=10", 5, 2,
    "Not shown: 1 thread above 10 s. Not shown: 2 threads beyond the ends of the horizontal axis.");
}

static void
test_errors (void)
{
  static const char *const cases[][2] = {
    { "x-log x-min=0", "x-min" },     { "x-log x-min=1 x-max=-1", "x-max" },
    { "x-min=-2 x-max=-2", "x-max" }, { "x-min=1", "x-min" },
    { "x-max=-9", "x-max" },          { "x-log", "x-log" },
    { "y-max=0.5", "y-max" },
  };
  g_autoptr (CsThreadValues) values = MAKE_VALUES (-4, 0);
  g_autoptr (CsChart) chart =
    cs_thread_chart_new (values, CS_THREAD_CHART_HISTOGRAM, 0, "solve", NULL);
  const CsPictureOffer offer = cs_chart_get_offer (chart);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (CsPictureOptions) options = parse (cases[i][0]);
      CsPictureField culprit;

      g_assert_false (cs_picture_options_check (&options, &offer, &culprit, NULL));
      g_assert_cmpstr (cs_picture_field_get_name (culprit), ==, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/ranges/bins", test_bins);
  g_test_add_func ("/ranges/random-bins", test_random_bins);
  g_test_add_func ("/ranges/ticks", test_ticks);
  g_test_add_func ("/ranges/notes", test_notes);
  g_test_add_func ("/ranges/errors", test_errors);
  return g_test_run ();
}
