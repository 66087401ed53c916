#include "app/widgets/cs-drawing.h"

#include <adwaita.h>

const CsPalette *
cs_get_current_palette (void)
{
  return cs_palette_get (adw_style_manager_get_dark (adw_style_manager_get_default ()));
}

CsChartStyle
cs_widget_get_chart_style (GtkWidget *widget)
{
  return (CsChartStyle){ cs_get_current_palette (), gtk_widget_get_pango_context (widget) };
}

/* Not a texture, whose every pixel the Cairo renderer of GTK 4.8 converts in each frame. */
GskRenderNode *
cs_widget_draw_picture (GtkWidget *widget, CsDrawFunc draw)
{
  const int scale = gtk_widget_get_scale_factor (widget);
  const int width = gtk_widget_get_width (widget);
  const int height = gtk_widget_get_height (widget);
  GskRenderNode *picture = gsk_cairo_node_new (&GRAPHENE_RECT_INIT (0, 0, width, height));
  cairo_surface_t *pixels =
    cairo_image_surface_create (CAIRO_FORMAT_ARGB32, scale * width, scale * height);
  cairo_t *cr;

  cairo_surface_set_device_scale (pixels, scale, scale);
  cr = cairo_create (pixels);
  draw (widget, cr);
  cairo_destroy (cr);

  cr = gsk_cairo_node_get_draw_context (picture);
  cairo_set_source_surface (cr, pixels, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (pixels);
  return picture;
}

void
cs_widget_snapshot_picture (GtkWidget *widget,
                            GtkSnapshot *snapshot,
                            GskRenderNode **picture,
                            CsDrawFunc draw)
{
  if (gtk_widget_get_width (widget) == 0 || gtk_widget_get_height (widget) == 0)
    return;

  if (*picture == NULL)
    *picture = cs_widget_draw_picture (widget, draw);
  gtk_snapshot_append_node (snapshot, *picture);
}

GdkRGBA
cs_color_to_rgba (CsColor color, float opacity)
{
  return (GdkRGBA){ (float) (color >> 24) / 255, (float) (color >> 16 & 0xff) / 255,
                    (float) (color >> 8 & 0xff) / 255, opacity * (float) (color & 0xff) / 255 };
}

GdkRGBA
cs_get_series_color (guint index, float opacity)
{
  return cs_color_to_rgba (cs_get_current_palette ()->series[index % CS_N_SERIES_COLORS], opacity);
}

GdkRGBA
cs_get_accent_color (float opacity)
{
  GdkRGBA color = cs_color_to_rgba (0x3584e4ff, 1);

#if ADW_CHECK_VERSION(1, 6, 0)
  adw_accent_color_to_rgba (adw_style_manager_get_accent_color (adw_style_manager_get_default ()),
                            &color);
#endif
  color.alpha = opacity;
  return color;
}

GdkRGBA
cs_widget_get_text_color (GtkWidget *widget, float opacity)
{
  GdkRGBA color;

#if GTK_CHECK_VERSION(4, 10, 0)
  gtk_widget_get_color (widget, &color);
#else
  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
#endif
  color.alpha *= opacity;
  return color;
}
