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

GdkTexture *
cs_widget_draw_texture (GtkWidget *widget, CsDrawFunc draw)
{
  const int scale = gtk_widget_get_scale_factor (widget);
  const int width = scale * gtk_widget_get_width (widget);
  const int height = scale * gtk_widget_get_height (widget);
  const int stride = cairo_format_stride_for_width (CAIRO_FORMAT_ARGB32, width);
  guchar *pixels = g_malloc0_n (height, stride);
  g_autoptr (GBytes) bytes = g_bytes_new_take (pixels, (gsize) height * stride);
  cairo_surface_t *surface =
    cairo_image_surface_create_for_data (pixels, CAIRO_FORMAT_ARGB32, width, height, stride);
  cairo_t *cr;

  cairo_surface_set_device_scale (surface, scale, scale);
  cr = cairo_create (surface);
  draw (widget, cr);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, bytes, stride);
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
