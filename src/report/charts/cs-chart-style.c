#include "report/charts/cs-chart-style.h"

#include <math.h>

/* The series are from GNOME's palette. */
static const CsPalette light_palette = {
  .background = 0xffffffff,
  .text = 0x000000d9,
  .dim_text = 0x00000099,
  .axis = 0x00000066,
  .grid = 0x00000014,
  .band = 0x00000009,
  .highlight = 0x0000001f,
  .series = { 0x3584e4ff, 0xe66100ff, 0x26a269ff, 0x9141acff, 0xc01c28ff, 0xc88800ff, 0x865e3cff,
              0x5e5c64ff },
};

static const CsPalette dark_palette = {
  .background = 0x1e1e1eff,
  .text = 0xffffffff,
  .dim_text = 0xffffffa6,
  .axis = 0xffffff66,
  .grid = 0xffffff1a,
  .band = 0xffffff0a,
  .highlight = 0xffffff2e,
  .series = { 0x62a0eaff, 0xffa348ff, 0x57e389ff, 0xdc8addff, 0xf66151ff, 0xf8e45cff, 0xb5835aff,
              0xc0bfbcff },
};

const CsPalette *
cs_palette_get (gboolean is_dark)
{
  return is_dark ? &dark_palette : &light_palette;
}

void
cs_color_apply (CsColor color, cairo_t *cr)
{
  cairo_set_source_rgba (cr, (color >> 24) / 255.0, (color >> 16 & 0xff) / 255.0,
                         (color >> 8 & 0xff) / 255.0, (color & 0xff) / 255.0);
}

static PangoLayout *
lay_out_text (const CsChartStyle *self, const char *text, PangoRectangle *size)
{
  PangoLayout *layout = pango_layout_new (self->fonts);

  pango_layout_set_text (layout, text, -1);
  pango_layout_get_pixel_extents (layout, NULL, size);
  return layout;
}

double
cs_chart_style_get_line_height (const CsChartStyle *self)
{
  PangoRectangle size;

  g_object_unref (lay_out_text (self, "0", &size));
  return size.height;
}

double
cs_chart_style_measure (const CsChartStyle *self, const char *text)
{
  PangoRectangle size;

  g_object_unref (lay_out_text (self, text, &size));
  return size.width;
}

void
cs_chart_style_draw_text (const CsChartStyle *self,
                          cairo_t *cr,
                          const char *text,
                          double x,
                          double y,
                          double align)
{
  PangoRectangle size;
  PangoLayout *layout = lay_out_text (self, text, &size);

  cairo_move_to (cr, round (x - align * size.width), round (y - size.height / 2.0));
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
  g_object_unref (layout);
}
