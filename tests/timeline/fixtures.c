#include "fixtures.h"

#include "formats/cs-open.h"
#include "support/cs-test-trace.h"

char *
write_example (void)
{
  return cs_test_write_traced ("thread rank=0 thread=0\nthread rank=0 context=0 stream=1\n"
                               "1 entry main\n"
                               "  2 function main main.c:10\n"
                               "    3 function solve main.c:20 = 1\n"
                               "    4 function print main.c:30 = 1\n"
                               "    5 function kernel in=/app.gpubin = 1\n",
                               "0=3 60=4 100=0; 0=0 37.5=5 37.500001=0 100=0");
}

CsTrace *
open_trace (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CsExperiment) experiment = cs_open_experiment (path, NULL, &error);
  CsTrace *trace = experiment != NULL ? cs_experiment_load_trace (experiment, NULL, &error) : NULL;

  g_assert_no_error (error);
  return trace;
}

CsChartStyle
make_style (gboolean is_dark)
{
  static PangoContext *fonts;

  if (fonts == NULL)
    fonts = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  return (CsChartStyle){ cs_palette_get (is_dark), fonts };
}

CsColor
get_pixel (cairo_surface_t *surface, double x, double y)
{
  const guint32 *pixels = (gpointer) cairo_image_surface_get_data (surface);

  cairo_surface_flush (surface);
  return pixels[(int) y * cairo_image_surface_get_width (surface) + (int) x] << 8 | 0xff;
}

guint
count_pixels (cairo_surface_t *surface, CsColor color)
{
  guint count = 0;

  for (int y = 0; y < cairo_image_surface_get_height (surface); y++)
    for (int x = 0; x < cairo_image_surface_get_width (surface); x++)
      count += get_pixel (surface, x, y) == color;
  return count;
}
