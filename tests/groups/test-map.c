#include "report/charts/cs-map-grid.h"
#include "report/charts/cs-thread-chart.h"
#include "support/cs-test.h"

#define WIDTH 600
#define HEIGHT 300

/* The ranks are dealt out to the hosts in turn. All values are 1 but that of @straggler. */
static CsThreadValues *
new_values (guint n_ranks, guint n_threads, guint n_hosts, guint straggler)
{
  const guint length = n_ranks * n_threads;
  g_autofree CsThread *threads = g_new (CsThread, length);
  g_autofree double *values = g_new (double, length);
  g_autoptr (CsMetric) metric =
    cs_test_new_metric ("CPUTIME (sec)", CS_STATISTIC_SUM, CS_COST_INCLUSIVE);
  g_autoptr (CsThreadList) list = NULL;

  for (guint i = 0; i < length; i++)
    {
      threads[i] = (CsThread){ i / n_threads % n_hosts, i / n_threads, i % n_threads,
                               CS_UNKNOWN_ID,           CS_UNKNOWN_ID, .slot = i };
      values[i] = i == straggler ? 2 : 1;
    }
  list = cs_thread_list_new (threads, length);
  return cs_thread_values_new (metric, list, values, NULL);
}

static void
test_every_value_has_a_cell (void)
{
  static const guint shapes[][3] = { { 1, 1, 1 },   { 1, 300, 1 },  { 16, 4, 4 },
                                     { 3, 256, 2 }, { 1000, 1, 7 }, { 16384, 4, 512 } };

  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      g_autoptr (CsThreadValues) values = new_values (shapes[i][0], shapes[i][1], shapes[i][2], 0);
      g_autoptr (CsMapGrid) grid = cs_map_grid_new (values);
      g_autoptr (GArray) positions = g_array_new (FALSE, FALSE, sizeof (guint));
      g_autofree guint8 *is_seen = g_new0 (guint8, cs_thread_values_get_length (values));

      cs_map_grid_lay_out (grid, WIDTH, HEIGHT, 16);
      for (guint cell = 0; cell < cs_map_grid_count_cells (grid); cell++)
        {
          const cairo_rectangle_t area = cs_map_grid_get_area (grid, cell);

          g_assert_cmpfloat (fmin (area.width, area.height), >=, 5);
          g_assert_true (area.x + area.width <= WIDTH && area.y + area.height <= HEIGHT);
          cs_map_grid_collect (grid, cell, positions);
        }

      g_assert_cmpuint (positions->len, ==, cs_thread_values_get_length (values));
      for (guint j = 0; j < positions->len; j++)
        g_assert_cmpuint (is_seen[g_array_index (positions, guint, j)]++, ==, 0);
    }
}

static void
test_hosts_stand_together (void)
{
  g_autoptr (CsThreadValues) values = new_values (4, 1, 2, 0);
  g_autoptr (CsMapGrid) grid = cs_map_grid_new (values);
  const guint expected[] = { 0, 2, 1, 3 };

  g_assert_cmpmem (grid->positions->data, grid->positions->len * sizeof (guint), expected,
                   sizeof expected);
}

static CsColor
get_color (cairo_surface_t *surface, cairo_rectangle_t area)
{
  const guint32 *pixels = (gconstpointer) cairo_image_surface_get_data (surface);

  return pixels[(gsize) (area.y + area.height / 2) * WIDTH + (gsize) (area.x + area.width / 2)] << 8
         | 0xff;
}

static void
test_one_straggler_shows (void)
{
  static const guint straggler = 40001;
  g_autoptr (CsThreadValues) values = new_values (16384, 4, 1, straggler);
  g_autoptr (CsChart) chart = cs_thread_chart_new (values, CS_THREAD_CHART_MAP, 0, "f", NULL);
  PangoContext *fonts = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  const CsChartStyle style = { cs_palette_get (FALSE), fonts };
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create (surface);
  g_autoptr (CsChartHit) all = NULL;
  guint n_dark = 0;

  cs_chart_lay_out (chart, &style, WIDTH, HEIGHT);
  cs_chart_draw (chart, cr, &style);
  cairo_surface_flush (surface);
  for (guint i = 0; i < cs_chart_count_items (chart); i++)
    {
      g_autoptr (CsChartHit) hit = cs_chart_hit_item (chart, i);
      g_autoptr (CsChartHit) pointed = NULL;

      if (get_color (surface, hit->area) != style.palette->series[0])
        continue;

      n_dark++;
      pointed = cs_chart_hit_test (chart, hit->area.x + 1, hit->area.y + 1);
      g_assert_cmpuint (pointed->positions->len, >, 1);
      cs_assert_contains (pointed->text, "rank 10000 thread 1");
    }

  all = cs_chart_hit_area (chart, (cairo_rectangle_t){ 0, 0, WIDTH, HEIGHT });
  g_assert_cmpuint (n_dark, ==, 1);
  g_assert_cmpuint (all->positions->len, ==, cs_thread_values_get_length (values));
  g_object_unref (fonts);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/map/every-value-has-a-cell", test_every_value_has_a_cell);
  g_test_add_func ("/map/hosts-stand-together", test_hosts_stand_together);
  g_test_add_func ("/map/one-straggler-shows", test_one_straggler_shows);
  return g_test_run ();
}
