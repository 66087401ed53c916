#include "report/charts/cs-chart-export.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>
#include <math.h>

#include "model/cs-error.h"
#include "report/charts/cs-png.h"
#include "report/cs-replace-file.h"

/* A larger picture is this one magnified, so that its text stays legible on a slide. */
#define NATURAL_WIDTH 800.0
#define NATURAL_HEIGHT 450.0
#define MARGIN 12

typedef enum
{
  FORMAT_SVG,
  FORMAT_PDF,
  FORMAT_PNG,
  FORMAT_UNKNOWN,
} Format;

static Format
get_format (const char *path)
{
  static const char *const endings[] = {
    [FORMAT_SVG] = ".svg", [FORMAT_PDF] = ".pdf", [FORMAT_PNG] = ".png"
  };
  const char *ending = strrchr (path, '.');

  for (Format format = 0; ending != NULL && format < FORMAT_UNKNOWN; format++)
    if (g_ascii_strcasecmp (ending, endings[format]) == 0)
      return format;
  return FORMAT_UNKNOWN;
}

gboolean
cs_chart_check_export_path (const char *path, GError **error)
{
  if (get_format (path) != FORMAT_UNKNOWN)
    return TRUE;
  return cs_fail_in_file (error, CS_ERROR_USAGE, path,
                          _ ("The name of a picture must end in .svg, .pdf or .png."));
}

static cairo_status_t
append_cb (void *bytes, const unsigned char *data, unsigned int length)
{
  g_string_append_len (bytes, (const char *) data, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *
create_document (Format format, int width, int height, GString *bytes)
{
  cairo_surface_t *surface;

  if (format == FORMAT_PDF)
    return cairo_pdf_surface_create_for_stream (append_cb, bytes, width, height);

  surface = cairo_svg_surface_create_for_stream (append_cb, bytes, width, height);
  cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_PX);
  return surface;
}

static PangoContext *
create_fonts (cairo_t *cr)
{
  PangoFontDescription *font = pango_font_description_from_string ("Sans 12px");
  cairo_font_options_t *options = cairo_font_options_create ();
  PangoContext *fonts = pango_cairo_create_context (cr);

  /* A file is not made for the pixels of one screen. */
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options (fonts, options);
  cairo_font_options_destroy (options);
  pango_context_set_round_glyph_positions (fonts, FALSE);
  pango_context_set_font_description (fonts, font);
  pango_font_description_free (font);
  return fonts;
}

/* Moves the origin below the text, and returns its height. */
static int
draw_heading (cairo_t *cr,
              PangoContext *fonts,
              const char *font_name,
              const char *text,
              double width)
{
  PangoFontDescription *font = pango_font_description_from_string (font_name);
  PangoLayout *layout = pango_layout_new (fonts);
  int height;

  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);
  pango_layout_set_text (layout, text, -1);
  pango_layout_set_width (layout, pango_units_from_double (width));
  pango_layout_set_height (layout, -2);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_get_pixel_size (layout, NULL, &height);
  pango_cairo_show_layout (cr, layout);
  g_object_unref (layout);

  height += MARGIN / 3;
  cairo_translate (cr, 0, height);
  return height;
}

/* Draws all but the chart, which it lays out, and moves the origin there. Returns the fonts. */
static PangoContext *
begin_page (CsChart *chart, cairo_t *cr, double width, double height)
{
  const double zoom = fmax (1, fmin (width / NATURAL_WIDTH, height / NATURAL_HEIGHT));
  g_autofree char *label = cs_chart_dup_label (chart);
  g_autofree char *description = cs_chart_dup_description (chart);
  CsChartStyle style = { cs_palette_get (FALSE) };

  cairo_scale (cr, zoom, zoom);
  style.fonts = create_fonts (cr);
  cs_color_apply (style.palette->background, cr);
  cairo_paint (cr);
  cairo_translate (cr, MARGIN, MARGIN);
  width = fmax (width / zoom - 2 * MARGIN, 1);
  height = height / zoom - 2 * MARGIN;

  cs_color_apply (style.palette->text, cr);
  height -= draw_heading (cr, style.fonts, "Sans Bold 16px", label, width);
  cs_color_apply (style.palette->dim_text, cr);
  height -= draw_heading (cr, style.fonts, "Sans 11px", description, width);

  cairo_translate (cr, 0, MARGIN);
  cs_chart_lay_out (chart, &style, width, height - MARGIN);
  return style.fonts;
}

void
cs_chart_lay_out_for_export (CsChart *chart, int width, int height)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 1, 1);
  cairo_t *cr = cairo_create (surface);

  g_object_unref (begin_page (chart, cr, width, height));
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

static cairo_status_t
draw_page (CsChart *chart, cairo_surface_t *surface, int width, int height)
{
  cairo_t *cr = cairo_create (surface);
  cairo_status_t status;

  if (cairo_status (cr) == CAIRO_STATUS_SUCCESS)
    {
      const CsChartStyle style = { cs_palette_get (FALSE), begin_page (chart, cr, width, height) };

      cs_chart_draw (chart, cr, &style);
      g_object_unref (style.fonts);
    }
  status = cairo_status (cr);
  cairo_destroy (cr);
  return status;
}

static gboolean
fail_to_draw (GError **error, const char *path, int width, int height, const char *cause)
{
  return cs_fail_in_file (error, CS_ERROR_LIMIT, path, _ ("Cannot draw a picture of %dx%d: %s."),
                          width, height, cause);
}

static gboolean
export_document (CsChart *chart, const char *path, int width, int height, GError **error)
{
  GString *text = g_string_new (NULL);
  cairo_surface_t *surface = create_document (get_format (path), width, height, text);
  cairo_status_t status = draw_page (chart, surface, width, height);
  g_autoptr (GBytes) bytes = NULL;

  cairo_surface_finish (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);
  bytes = g_string_free_to_bytes (text);

  if (status != CAIRO_STATUS_SUCCESS)
    return fail_to_draw (error, path, width, height, cairo_status_to_string (status));
  return cs_replace_file_with_bytes (path, bytes, error);
}

/* Drops the unused byte of each pixel, in place. */
static void
pack_pixels (guint8 *data, gsize n_pixels)
{
  for (gsize i = 0; i < n_pixels; i++)
    {
      guint32 pixel;

      memcpy (&pixel, data + 4 * i, sizeof pixel);
      data[3 * i] = pixel >> 16;
      data[3 * i + 1] = pixel >> 8;
      data[3 * i + 2] = pixel;
    }
}

gboolean
cs_chart_export_pixels (CsChart *chart,
                        const char *path,
                        int width,
                        int height,
                        CsEncodeFunc encode,
                        GError **error)
{
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  const cairo_status_t status = draw_page (chart, image, width, height);
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GError) failure = NULL;

  if (status == CAIRO_STATUS_SUCCESS)
    {
      cairo_surface_flush (image);
      pack_pixels (cairo_image_surface_get_data (image), (gsize) width * height);
      bytes = encode (cairo_image_surface_get_data (image), width, height, &failure);
    }
  cairo_surface_destroy (image);

  if (bytes == NULL)
    return fail_to_draw (error, path, width, height,
                         failure != NULL ? failure->message : cairo_status_to_string (status));
  return cs_replace_file_with_bytes (path, bytes, error);
}

gboolean
cs_chart_export (CsChart *chart, const char *path, int width, int height, GError **error)
{
  g_return_val_if_fail (width > 0 && height > 0, FALSE);

  if (get_format (path) == FORMAT_PNG)
    return cs_chart_export_pixels (chart, path, width, height, cs_png_encode, error);
  return cs_chart_check_export_path (path, error)
         && export_document (chart, path, width, height, error);
}
