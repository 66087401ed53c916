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

static GskRenderNode *
new_cairo_node (cairo_surface_t *pixels, const graphene_rect_t *bounds)
{
  GskRenderNode *node = gsk_cairo_node_new (bounds);
  cairo_t *cr = gsk_cairo_node_get_draw_context (node);

  cairo_set_source_surface (cr, pixels, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
  return node;
}

static GskRenderNode *
new_texture_node (cairo_surface_t *pixels, const graphene_rect_t *bounds)
{
  const int height = cairo_image_surface_get_height (pixels);
  const int stride = cairo_image_surface_get_stride (pixels);
  g_autoptr (GBytes) bytes = g_bytes_new_with_free_func (
    cairo_image_surface_get_data (pixels), (gsize) height * stride,
    (GDestroyNotify) cairo_surface_destroy, cairo_surface_reference (pixels));
  g_autoptr (GdkTexture) texture = gdk_memory_texture_new (
    cairo_image_surface_get_width (pixels), height, GDK_MEMORY_DEFAULT, bytes, stride);

  return gsk_texture_node_new (texture, bounds);
}

GskRenderNode *
cs_widget_draw_picture (GtkWidget *widget, CsDrawFunc draw)
{
  const int scale = gtk_widget_get_scale_factor (widget);
  const int width = gtk_widget_get_width (widget);
  const int height = gtk_widget_get_height (widget);
  const graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, (float) width, (float) height);
  GtkNative *native = gtk_widget_get_native (widget);
  cairo_surface_t *pixels =
    cairo_image_surface_create (CAIRO_FORMAT_ARGB32, scale * width, scale * height);
  GskRenderNode *picture;
  cairo_t *cr;

  cairo_surface_set_device_scale (pixels, scale, scale);
  cr = cairo_create (pixels);
  draw (widget, cr);
  cairo_destroy (cr);
  cairo_surface_flush (pixels);

  /* A GPU keeps a texture, but the Cairo renderer of GTK 4.8 converts its pixels in every frame. */
  picture = native != NULL && GSK_IS_CAIRO_RENDERER (gtk_native_get_renderer (native))
              ? new_cairo_node (pixels, &bounds)
              : new_texture_node (pixels, &bounds);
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
