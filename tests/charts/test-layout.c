#include <float.h>
#include <math.h>

#include "fixtures.h"
#include "report/charts/cs-chart-frame.h"
#include "report/charts/cs-dots.h"
#include "report/charts/cs-point-chart.h"
#include "report/charts/cs-thread-chart.h"
#include "report/charts/cs-thread-words.h"
#include "support/cs-test.h"

#define WIDTH 260
#define HEIGHT 140
#define MANY 65536

static CsChartStyle style;

static CsChart *
lay_out_chart (CsThreadValues *values, CsThreadChartKind kind, guint n_bins)
{
  CsChart *chart = cs_thread_chart_new (values, kind, n_bins, "solve", NULL);

  cs_chart_lay_out (chart, &style, WIDTH, HEIGHT);
  return chart;
}

static CsChartHit *
point_at_item (CsChart *chart, guint item)
{
  g_autoptr (CsChartHit) hit = cs_chart_hit_item (chart, item);

  return cs_chart_hit_test (chart, hit->area.x + hit->area.width / 2,
                            hit->area.y + hit->area.height / 2);
}

static guint
count_data_pixels (CsChart *chart, cairo_rectangle_t area)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create (surface);
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (surface);
  guint count = 0;

  cairo_rectangle (cr, area.x, area.y, area.width, area.height);
  cairo_clip (cr);
  cs_chart_draw (chart, cr, &style);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_surface_flush (surface);

  /* All but the data is grey. */
  for (guint i = 0; i < WIDTH * HEIGHT; i++)
    count += (pixels[i] & 0xff) > (pixels[i] >> 16 & 0xff) + 64;
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return count;
}

static void
test_words (void)
{
  g_autoptr (CsThreadValues) values = MAKE_VALUES (1, 4, NAN, 1);
  g_autoptr (CsChart) chart = lay_out_chart (values, CS_THREAD_CHART_HISTOGRAM, 0);
  g_autofree char *label = cs_chart_dup_label (chart);
  g_autofree char *description = cs_chart_dup_description (chart);

  g_assert_cmpstr (label, ==, "Histogram of CPU time for solve");
  g_assert_cmpstr (description, ==,
                   "3 threads (1 undefined left out): max 4.00 s on rank 1 thread 0, "
                   "mean 2.00 s, min 1.00 s, imbalance 2.00×");
}

static void
test_close_values_are_told_apart (void)
{
  g_autoptr (CsThreadValues) values = MAKE_VALUES (100.01, 100.05);
  g_autofree char *range = cs_thread_values_dup_range (values);

  g_assert_cmpstr (range, ==, "max 100.050 s on rank 1 thread 0, mean 100.030 s, min 100.010 s");
}

static void
test_hit_bars (void)
{
  g_autoptr (CsThreadValues) values = MAKE_VALUES (1, 1, 1, 9, 2, 1, 1, 1, 1);
  g_autoptr (CsChart) chart = lay_out_chart (values, CS_THREAD_CHART_HISTOGRAM, 4);
  g_autoptr (CsChartHit) first = point_at_item (chart, 0);
  g_autoptr (CsChartHit) last = point_at_item (chart, 1);

  g_assert_cmpuint (cs_chart_count_items (chart), ==, 2);
  g_assert_cmpuint (first->positions->len, ==, 8);
  g_assert_true (g_str_has_prefix (first->text, "8 threads from 1 to 3 s\n"
                                                "rank 4 thread 0: 2.00 s\n"
                                                "rank 0 thread 0: 1.00 s\n"));
  g_assert_true (g_str_has_suffix (first->text, "\nand 3 more"));
  g_assert_cmpstr (last->text, ==, "1 thread from 7 to 9 s\nrank 3 thread 0: 9.00 s");
  g_assert_cmpuint (g_array_index (last->positions, guint, 0), ==, 3);
  g_assert_null (cs_chart_hit_test (chart, WIDTH / 2.0, HEIGHT / 2.0));
}

/* A band from the middle of one item to that of another, and a little further. */
static char *
print_band (CsChart *chart, guint first_item, guint last_item)
{
  g_autoptr (CsChartHit) first = cs_chart_hit_item (chart, first_item);
  g_autoptr (CsChartHit) last = cs_chart_hit_item (chart, last_item);
  const double x = first->area.x + first->area.width / 2;
  const double y = first->area.y + first->area.height / 2;
  const double end_x = last->area.x + last->area.width / 2;
  const double end_y = last->area.y + last->area.height / 2;
  g_autoptr (CsChartHit) band = cs_chart_hit_area (
    chart, (cairo_rectangle_t){ x - 1, fmin (y, end_y) - 1, end_x - x + 2, fabs (end_y - y) + 2 });
  GString *text = g_string_new (band->text);

  for (guint i = 0; i < band->positions->len; i++)
    g_string_append_printf (text, " %u", g_array_index (band->positions, guint, i));
  return g_string_free (text, FALSE);
}

static void
test_rubber_band (void)
{
  g_autoptr (CsThreadValues) values = MAKE_VALUES (9, 4, 1, 5, NAN, 1);
  g_autoptr (CsChart) bars = lay_out_chart (values, CS_THREAD_CHART_HISTOGRAM, 8);
  g_autoptr (CsChart) plot = lay_out_chart (values, CS_THREAD_CHART_PLOT, 0);
  g_autoptr (CsChart) sorted = lay_out_chart (values, CS_THREAD_CHART_SORTED, 0);
  g_autoptr (CsChartHit) beside = cs_chart_hit_area (bars, (cairo_rectangle_t){ 0, 0, 1, HEIGHT });
  g_autofree char *of_bars = print_band (bars, 0, 2);
  g_autofree char *of_plot = print_band (plot, 1, 3);
  g_autofree char *of_sorted = print_band (sorted, 2, 4);

  g_assert_cmpstr (of_bars, ==, "4 threads 1 2 3 5");
  g_assert_cmpstr (of_plot, ==, "2 threads 1 3");
  g_assert_cmpstr (of_sorted, ==, "3 threads 0 1 3");
  g_assert_cmpuint (beside->positions->len, ==, 0);
}

static void
test_hit_points (void)
{
  g_autoptr (CsThreadValues) values = make_values ((double[]){ 4, 1, 3, 2 }, 4, 2);
  g_autoptr (CsChart) plot = lay_out_chart (values, CS_THREAD_CHART_PLOT, 0);
  g_autoptr (CsChart) sorted = lay_out_chart (values, CS_THREAD_CHART_SORTED, 0);
  g_autoptr (CsChartHit) in_plot = point_at_item (plot, 3);
  g_autoptr (CsChartHit) in_sorted = point_at_item (sorted, 3);

  g_assert_cmpstr (in_plot->text, ==, "rank 1 thread 3: 2.00 s");
  g_assert_cmpstr (in_sorted->text, ==, "rank 0 thread 0: 4.00 s");
  g_assert_cmpuint (g_array_index (in_sorted->positions, guint, 0), ==, 0);
  g_assert_null (cs_chart_hit_test (sorted, 0, 0));
}

/* The positions of the visible threads, after a new layout. */
static char *
print_visible (CsChart *chart)
{
  GString *text = g_string_new (NULL);
  g_autoptr (CsChartHit) hit = NULL;

  cs_chart_lay_out (chart, &style, WIDTH, HEIGHT);
  hit = cs_chart_hit_area (chart, (cairo_rectangle_t){ 0, 0, WIDTH, HEIGHT });
  for (guint i = 0; i < hit->positions->len; i++)
    g_string_append_printf (text, "%u;", g_array_index (hit->positions, guint, i));
  return g_string_free (text, FALSE);
}

static void
test_zoom (void)
{
  static const double numbers[] = { 1, 2, 3, 4, NAN, NAN, 7, 8 };
  g_autoptr (CsThreadValues) values = make_values (numbers, G_N_ELEMENTS (numbers), 2);
  g_autoptr (CsChart) chart = lay_out_chart (values, CS_THREAD_CHART_PLOT, 0);
  CsPointChart *plot = CS_POINT_CHART (chart);
  g_autoptr (CsChartHit) before = cs_chart_hit_item (chart, 0);
  g_autoptr (CsChartHit) after = NULL;

  cs_point_chart_zoom (plot, 2, 0);
  cs_assert_text (print_visible (chart), "0;1;2;3;");
  g_assert_true (cs_point_chart_is_zoomed (plot));
  after = cs_chart_hit_item (chart, 0);
  g_assert_cmpfloat (after->area.y, ==, before->area.y);

  /* A rank's threads stay together, and the ends hold. */
  cs_point_chart_zoom (plot, 1000, WIDTH);
  cs_assert_text (print_visible (chart), "2;3;");
  cs_point_chart_pan (plot, 1);
  cs_assert_text (print_visible (chart), "");
  cs_point_chart_pan (plot, 1000);
  cs_assert_text (print_visible (chart), "6;7;");
  g_assert_cmpstr (g_array_index (CS_VALUES_CHART (chart)->frame->x_axis->ticks, CsTick, 0).label,
                   ==, "3");

  cs_point_chart_zoom (plot, 0.001, 0);
  cs_assert_text (print_visible (chart), "0;1;2;3;6;7;");
  g_assert_false (cs_point_chart_is_zoomed (plot));
}

static void
test_outlier (void)
{
  const guint outlier = 40001;
  g_autofree double *numbers = g_new (double, MANY);
  g_autoptr (CsThreadValues) values = NULL;

  for (guint i = 0; i < MANY; i++)
    numbers[i] = i == outlier ? 9 : 1 + (i % 97) / 1000.0;
  values = make_values (numbers, MANY, 64);

  for (CsThreadChartKind kind = 0; kind <= CS_THREAD_CHART_SORTED; kind++)
    {
      g_autoptr (CsChart) chart = lay_out_chart (values, kind, 0);
      g_autoptr (CsChartHit) hit = point_at_item (
        chart, kind == CS_THREAD_CHART_PLOT ? outlier : cs_chart_count_items (chart) - 1);

      g_assert_cmpuint (hit->positions->len, ==, 1);
      g_assert_cmpuint (g_array_index (hit->positions, guint, 0), ==, outlier);
      g_assert_cmpuint (count_data_pixels (chart, hit->area), >=, 6);
    }
}

static void
test_crowd_is_thinned (void)
{
  const cairo_rectangle_t area = { 10, 10, 40, 20 };
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autoptr (GArray) dots = g_array_new (FALSE, FALSE, sizeof (CsDot));
  g_autoptr (GArray) kept = NULL;

  for (guint i = 0; i < MANY; i++)
    {
      const CsDot dot = { g_rand_double_range (random, 10, 50),
                          g_rand_double_range (random, 10, 30) };

      g_array_append_val (dots, dot);
    }
  kept = cs_dots_thin_out (dots, &area);
  g_assert_cmpuint (kept->len, ==, 800);
}

static void
test_awkward_values (void)
{
  static const double cases[][2] = {
    { 0, 0 },           { 7, 7 },         { 7, NAN },
    { -3, -1 },         { -3, 5 },        { 1, 1 + 1e-15 },
    { 1e-300, 2e-300 }, { 1e250, 3e250 }, { -DBL_MAX, DBL_MAX },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    for (CsThreadChartKind kind = 0; kind <= CS_THREAD_CHART_SORTED; kind++)
      {
        g_autoptr (CsThreadValues) values = make_values (cases[i], 2, 1);
        g_autoptr (CsChart) chart = lay_out_chart (values, kind, 0);
        g_autoptr (CsChartHit) hit = point_at_item (chart, 0);

        g_assert_nonnull (hit);
        g_assert_cmpuint (count_data_pixels (chart, hit->area), >, 0);
      }
}

static void
test_nothing_defined (void)
{
  g_autoptr (CsThreadValues) values = MAKE_VALUES (NAN);

  for (CsThreadChartKind kind = 0; kind <= CS_THREAD_CHART_SORTED; kind++)
    {
      g_autoptr (CsChart) chart = lay_out_chart (values, kind, 0);

      g_assert_cmpuint (cs_chart_count_items (chart), ==, 0);
      g_assert_null (cs_chart_hit_test (chart, WIDTH / 2.0, HEIGHT / 2.0));
      g_assert_cmpuint (count_data_pixels (chart, (cairo_rectangle_t){ 0, 0, WIDTH, HEIGHT }), ==,
                        0);
    }
}

static void
test_marks_never_collide (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);

  for (guint round = 0; round < 200; round++)
    {
      const gboolean on_x = round % 2 == 0;
      const double min = g_rand_double_range (random, 0, 1);
      const double max = min + pow (10, g_rand_double_range (random, -4, 1));
      const CsSpread spread = {
        .count = 9, .min = min, .mean = g_rand_double_range (random, min, max), .max = max
      };
      const CsAxisDomain values = { CS_AXIS_VALUES, 0, max, CS_UNIT_MILLISECONDS };
      const CsAxisDomain counts = { CS_AXIS_COUNTS, .high = 9 };
      const CsFrameContent content = { on_x ? values : counts, on_x ? counts : values, "x", "y",
                                       &spread };
      g_autoptr (CsChartFrame) frame =
        cs_chart_frame_new (&content, &(CsPictureOptions){ 0 }, &style,
                            (cairo_rectangle_t){ 0, 0, WIDTH + round, HEIGHT });
      double end = 0;

      g_assert_cmpuint (frame->n_marks, ==, 3);
      for (guint i = 0; i < frame->n_marks; i++)
        {
          const CsSpreadMark *mark = &frame->marks[i];
          const double length =
            on_x ? cs_chart_style_measure (&style, mark->label) : frame->line_height;

          g_assert_cmpfloat (mark->label_center - length / 2, >=, end - 1e-9);
          end = mark->label_center + length / 2;
        }
      g_assert_cmpfloat (end, <=, on_x ? WIDTH + round : HEIGHT);
    }
}

int
main (int argc, char **argv)
{
  PangoFontDescription *font = pango_font_description_from_string ("Sans 12px");
  int status;

  g_test_init (&argc, &argv, NULL);
  style.palette = cs_palette_get (FALSE);
  style.fonts = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  pango_context_set_font_description (style.fonts, font);
  pango_font_description_free (font);

  g_test_add_func ("/layout/words", test_words);
  g_test_add_func ("/layout/close-values-are-told-apart", test_close_values_are_told_apart);
  g_test_add_func ("/layout/hit-bars", test_hit_bars);
  g_test_add_func ("/layout/hit-points", test_hit_points);
  g_test_add_func ("/layout/rubber-band", test_rubber_band);
  g_test_add_func ("/layout/zoom", test_zoom);
  g_test_add_func ("/layout/outlier", test_outlier);
  g_test_add_func ("/layout/crowd-is-thinned", test_crowd_is_thinned);
  g_test_add_func ("/layout/awkward-values", test_awkward_values);
  g_test_add_func ("/layout/nothing-defined", test_nothing_defined);
  g_test_add_func ("/layout/marks-never-collide", test_marks_never_collide);
  status = g_test_run ();

  g_object_unref (style.fonts);
  return status;
}
