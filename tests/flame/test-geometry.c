#include "fixtures.h"
#include "report/flame/cs-flame-chart.h"
#include "report/flame/cs-flame-colors.h"
#include "support/cs-sketch.h"
#include "support/cs-test.h"

#define LINE_HEIGHT 14
#define LEAST_CONTRAST 4.5

static void
test_rectangles (void)
{
  g_autoptr (CsFlame) flame = new_flame (small_sketch, CS_VIEW_TOP_DOWN, (CsFlameOptions){ 0 });
  g_autoptr (CsFlameGeometry) geometry = cs_flame_geometry_new (
    flame, CS_FLAME_RECTANGLES, (cairo_rectangle_t){ 0, 10, 1000, 500 }, LINE_HEIGHT, 1);
  const guint put = find_box (flame, "put");
  const cairo_rectangle_t area =
    cs_flame_geometry_get_rectangle (geometry, cs_flame_get_box (flame, put));

  cs_assert_text (g_strdup_printf ("%g %g %g %g", area.x, area.y, area.width, area.height),
                  "800 67 99 18");
  g_assert_cmpuint (cs_flame_geometry_find_box (geometry, 800.5, 67.5), ==, put);
  g_assert_cmpuint (cs_flame_geometry_find_box (geometry, 799.5, 67.5), ==, put - 1);
  g_assert_cmpuint (cs_flame_geometry_find_box (geometry, 950, 70), ==, CS_NO_BOX);
  g_assert_cmpuint (cs_flame_geometry_find_box (geometry, 5, 5), ==, CS_NO_BOX);
  g_assert_cmpuint (cs_flame_geometry_find_box (geometry, 5, 400), ==, CS_NO_BOX);
}

/* The hub has a radius of 50, and each of the six rings is 25 wide. */
static void
test_wheel (void)
{
  g_autoptr (CsFlame) flame = new_flame (small_sketch, CS_VIEW_TOP_DOWN, (CsFlameOptions){ 0 });
  g_autoptr (CsFlameGeometry) geometry = cs_flame_geometry_new (
    flame, CS_FLAME_WHEEL, (cairo_rectangle_t){ 0, 0, 400, 400 }, LINE_HEIGHT, 1);

  g_assert_cmpuint (cs_flame_geometry_find_box (geometry, 200, 249), ==, 0);
  g_assert_cmpuint (cs_flame_geometry_find_box (geometry, 310, 200), ==, find_box (flame, "solve"));
  g_assert_cmpuint (cs_flame_geometry_find_box (geometry, 110, 135), ==, find_box (flame, "put"));
  g_assert_cmpuint (cs_flame_geometry_find_box (geometry, 195, 90), ==, CS_NO_BOX);
  g_assert_cmpuint (cs_flame_geometry_find_box (geometry, 399, 1), ==, CS_NO_BOX);
}

static void
check_every_box_is_hit (const CsFlameGeometry *geometry)
{
  const cairo_rectangle_t *area = &geometry->area;

  for (guint i = 0; i < geometry->flame->boxes->len; i++)
    {
      const CsFlameBox *box = cs_flame_get_box (geometry->flame, i);
      const double distance = (geometry->edges[box->depth] + geometry->edges[box->depth + 1]) / 2;
      const double position = box->start + box->width / 2;
      const cairo_rectangle_t bounds = cs_flame_geometry_get_rectangle (geometry, box);
      double x = position * area->width;
      double y = distance;

      if (geometry->shape == CS_FLAME_WHEEL)
        {
          x = area->width / 2 + distance * sin (2 * G_PI * position);
          y = area->height / 2 - distance * cos (2 * G_PI * position);
        }
      g_assert_cmpuint (cs_flame_geometry_find_box (geometry, x, y), ==, i);
      g_assert_cmpfloat (fmin (bounds.x, bounds.y), >=, -1e-9);
      g_assert_cmpfloat (bounds.x + bounds.width, <=, area->width + 1e-9);
      g_assert_cmpfloat (bounds.y + bounds.height, <=, area->height + 1e-9);
    }
}

static void
test_any_size (void)
{
  static const double heights[] = { 1, 20, 45, 90, 150, 700 };

  for (guint32 seed = 1; seed <= N_SEEDS; seed++)
    {
      g_autofree char *sketch = cs_sketch_generate (seed);
      g_autoptr (CsFlame) flame = new_flame (sketch, seed % 3, (CsFlameOptions){ 0 });

      for (CsFlameShape shape = CS_FLAME_RECTANGLES; shape <= CS_FLAME_WHEEL; shape++)
        for (gsize i = 0; i < G_N_ELEMENTS (heights); i++)
          {
            g_autoptr (CsFlameGeometry) geometry = cs_flame_geometry_new (
              flame, shape, (cairo_rectangle_t){ 0, 0, 600, heights[i] }, LINE_HEIGHT, 1);

            check_every_box_is_hit (geometry);
          }
    }
}

static void
test_hover (void)
{
  g_autoptr (CsFlame) flame = new_flame (small_sketch, CS_VIEW_TOP_DOWN, (CsFlameOptions){ 0 });
  g_autoptr (CsChart) chart = cs_flame_chart_new (flame, CS_FLAME_RECTANGLES);
  PangoContext *fonts = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  const CsChartStyle style = { cs_palette_get (FALSE), fonts };
  g_autoptr (CsChartHit) item = NULL;
  g_autoptr (CsChartHit) hit = NULL;

  cs_chart_lay_out (chart, &style, 800, 400);
  item = cs_chart_hit_item (chart, find_box (flame, "solve"));
  hit = cs_chart_hit_test (chart, item->area.x + 3, item->area.y + 3);
  g_assert_cmpstr (hit->text, ==, "solve\n80.0 s, 80.0% of the total\nIn app");
  g_assert_null (cs_chart_hit_test (chart, 799, 399));
  g_object_unref (fonts);
}

/* As WCAG defines it. */
static double
get_luminance (CsColor color)
{
  static const double weights[] = { 0.2126, 0.7152, 0.0722 };
  double sum = 0;

  for (guint i = 0; i < G_N_ELEMENTS (weights); i++)
    {
      const double value = (color >> (24 - 8 * i) & 0xff) / 255.0;

      sum += weights[i] * (value <= 0.04045 ? value / 12.92 : pow ((value + 0.055) / 1.055, 2.4));
    }
  return sum;
}

static void
check_legible (CsColor color, const CsPalette *palette)
{
  const double box = get_luminance (color) + 0.05;
  const double text = get_luminance (palette->text) + 0.05;

  g_assert_cmpfloat (fmax (box / text, text / box), >=, LEAST_CONTRAST);
}

static void
test_colors (void)
{
  for (int is_dark = FALSE; is_dark <= TRUE; is_dark++)
    {
      const CsPalette *palette = cs_palette_get (is_dark);

      g_assert_cmphex (cs_color_for_module (palette, "/lib/libc.so.6"), ==,
                       cs_color_for_module (palette, "/opt/libc.so.6"));
      g_assert_cmphex (cs_color_for_module (palette, "libc.so.6"), !=,
                       cs_color_for_module (palette, "libm.so.6"));
      for (guint step = 0; step < CS_N_IMBALANCE_STEPS; step++)
        check_legible (cs_color_for_imbalance (palette, cs_imbalance_step_get_start (step)),
                       palette);
      for (guint i = 0; i < 500; i++)
        {
          g_autofree char *module = g_strdup_printf ("lib%u.so", i);

          check_legible (cs_color_for_module (palette, module), palette);
        }
    }
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/flame/rectangles", test_rectangles);
  g_test_add_func ("/flame/wheel", test_wheel);
  g_test_add_func ("/flame/any-size", test_any_size);
  g_test_add_func ("/flame/hover", test_hover);
  g_test_add_func ("/flame/colors", test_colors);
  return g_test_run ();
}
