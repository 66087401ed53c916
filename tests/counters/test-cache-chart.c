#include "measure/counters/cs-cache-chart.h"
#include "support/cs-test.h"

#define WIDTH 700

static CsChart *
new_chart (const CsCache *given, guint n_given, double *height)
{
  g_autoptr (GArray) caches = g_array_new (FALSE, FALSE, sizeof (CsCache));
  PangoContext *fonts = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  const CsChartStyle style = { cs_palette_get (FALSE), fonts };
  CsChart *chart = cs_cache_chart_new (g_array_append_vals (caches, given, n_given));

  *height =
    cs_cache_chart_get_height (CS_CACHE_CHART (chart), cs_chart_style_get_line_height (&style));
  cs_chart_lay_out (chart, &style, WIDTH, *height);
  g_object_unref (fonts);
  return chart;
}

/* Each box's text, once it is found inside the picture and under no other. */
static char *
describe_boxes (CsChart *chart, double height)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < cs_chart_count_items (chart); i++)
    {
      g_autoptr (CsChartHit) hit = cs_chart_hit_item (chart, i);
      g_autoptr (CsChartHit) corner = cs_chart_hit_test (chart, hit->area.x, hit->area.y);

      g_assert_cmpuint (corner->item, ==, i);
      g_assert_cmpfloat (hit->area.x + hit->area.width, <, WIDTH);
      g_assert_cmpfloat (hit->area.y + hit->area.height, <, height);
      g_string_append_printf (text, "%s\n", g_strdelimit (hit->text, "\n", '|'));
    }
  return g_string_free (text, FALSE);
}

static void
test_boxes (void)
{
  static const CsCache caches[] = {
    { TRUE, 1, CS_CACHE_DATA, CS_FULLY_ASSOCIATIVE, 64 << 12, 1 << 12, 64 },
    { FALSE, 1, CS_CACHE_INSTRUCTION, 8, 32 << 10, 64, 512 },
    { TRUE, 1, CS_CACHE_DATA, 4, 32 << 21, 1 << 21, 32 },
    { FALSE, 1, CS_CACHE_DATA, 12, 48 << 10, 64, 768 },
    { FALSE, 3, CS_CACHE_UNIFIED, -1, 256 << 20, 64, 4 << 20, .instance_size = 32 << 20 },
  };
  double height;
  g_autoptr (CsChart) chart = new_chart (caches, G_N_ELEMENTS (caches), &height);

  cs_assert_text (
    describe_boxes (chart, height),
    "L1 data cache|48.0 KiB in lines of 64 B, 12-way\n"
    "L1 instruction cache|32.0 KiB in lines of 64 B, 8-way\n"
    "L1 data TLB|64 pages of 4.00 KiB reach 256 KiB|32 pages of 2.00 MiB reach 64.0 MiB\n"
    "L3 unified cache|32.0 MiB in lines of 64 B\n");
  cs_assert_text (cs_chart_dup_description (chart),
                  "L1 data 48.0 KiB, L1 instruction 32.0 KiB, L3 unified 32.0 MiB");
  g_assert_null (cs_chart_hit_test (chart, 0, 0));
}

static void
test_unknown_sizes (void)
{
  static const CsCache caches[] = { { .level = 1 }, { .is_tlb = TRUE, .level = 1 } };
  double height;
  g_autoptr (CsChart) chart = new_chart (caches, G_N_ELEMENTS (caches), &height);

  cs_assert_text (describe_boxes (chart, height),
                  "L1 unified cache|size unknown\nL1 unified TLB\n");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/cache-chart/boxes", test_boxes);
  g_test_add_func ("/cache-chart/unknown-sizes", test_unknown_sizes);
  return g_test_run ();
}
