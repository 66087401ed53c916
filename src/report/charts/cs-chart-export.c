#include "config.h"

#include "report/charts/cs-chart-export.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <fontconfig/fontconfig.h>
#include <glib/gi18n.h>
#include <math.h>

#include "model/cs-error.h"
#include "model/cs-installed.h"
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

/* The archive of make-archive brings its own fonts, since a cluster may have none. They are added
 * one by one, because Fontconfig would want to write a cache for a folder. */
static gpointer
use_bundled_fonts (gpointer unused)
{
  g_autofree char *folder = cs_dup_installed_path (PKGDATADIR "/fonts");
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  FcConfig *config;

  if (entries == NULL)
    return NULL;

  config = FcConfigCreate ();
  for (const char *name; (name = g_dir_read_name (entries)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      FcConfigAppFontAddFile (config, (const FcChar8 *) path);
    }
  FcConfigSetCurrent (config);
  FcConfigDestroy (config);
  return NULL;
}

static PangoContext *
create_fonts (cairo_t *cr)
{
  static GOnce once = G_ONCE_INIT;
  PangoFontDescription *font = pango_font_description_from_string ("Sans 12px");
  cairo_font_options_t *options = cairo_font_options_create ();
  PangoContext *fonts;

  g_once (&once, use_bundled_fonts, NULL);
  fonts = pango_cairo_create_context (cr);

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

/* Moves the origin below @text, and returns its height. */
static int
draw_heading (cairo_t *cr,
              PangoContext *fonts,
              const char *font_name,
              const char *text,
              double width,
              int most_lines)
{
  PangoFontDescription *font;
  PangoLayout *layout;
  int height;

  if (*text == '\0')
    return 0;

  font = pango_font_description_from_string (font_name);
  layout = pango_layout_new (fonts);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);
  pango_layout_set_text (layout, text, -1);
  pango_layout_set_width (layout, pango_units_from_double (width));
  pango_layout_set_height (layout, -most_lines);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_get_pixel_size (layout, NULL, &height);
  pango_cairo_show_layout (cr, layout);
  g_object_unref (layout);

  height += MARGIN / 3;
  cairo_translate (cr, 0, height);
  return height;
}

/* Likewise. What the picture leaves out is said whatever the options. */
static int
draw_headings (CsChart *chart,
               const CsPictureOptions *options,
               cairo_t *cr,
               const CsChartStyle *style,
               double width)
{
  g_autofree char *title =
    options->title != NULL ? g_strdup (options->title) : cs_chart_dup_label (chart);
  g_autofree char *subtitle = options->has_subtitle ? cs_chart_dup_description (chart) : NULL;
  g_autofree char *note = cs_chart_dup_note (chart);
  int height;

  cs_color_apply (style->palette->text, cr);
  height = draw_heading (cr, style->fonts, "Sans Bold 16px", title, width, 2);
  cs_color_apply (style->palette->dim_text, cr);
  if (subtitle != NULL)
    height += draw_heading (cr, style->fonts, "Sans 11px", subtitle, width, 3);
  cs_color_apply (style->palette->text, cr);
  height += draw_heading (cr, style->fonts, "Sans 11px", note, width, G_MAXINT);
  if (height == 0)
    return 0;

  cairo_translate (cr, 0, MARGIN);
  return height + MARGIN;
}

/* Draws the labels that the chart has no place for, and takes their room from it. */
static void
draw_axis_labels (CsChart *chart,
                  const CsPictureOptions *options,
                  cairo_t *cr,
                  const CsChartStyle *style,
                  double *width,
                  double *height)
{
  const CsPictureOffer offer = cs_chart_get_offer (chart);
  const double line = cs_chart_style_get_line_height (style);
  const double room = line + MARGIN / 3.0;

  cs_color_apply (style->palette->dim_text, cr);
  if (offer.y.label == NULL && options->y_label != NULL && *options->y_label != '\0')
    {
      cairo_save (cr);
      cairo_rotate (cr, -G_PI_2);
      cs_chart_style_draw_text (style, cr, options->y_label, -*height / 2, line / 2, 0.5);
      cairo_restore (cr);
      cairo_translate (cr, room, 0);
      *width = fmax (*width - room, 1);
    }
  if (offer.x.label == NULL && options->x_label != NULL && *options->x_label != '\0')
    {
      cs_chart_style_draw_text (style, cr, options->x_label, *width / 2, *height - line / 2, 0.5);
      *height -= room;
    }
}

/* Draws all but the chart, which it lays out, and moves the origin there. Returns the fonts. */
static PangoContext *
begin_page (CsChart *chart, const CsPictureOptions *options, cairo_t *cr)
{
  const double zoom =
    fmax (1, fmin (options->width / NATURAL_WIDTH, options->height / NATURAL_HEIGHT))
    * options->text_size / 100;
  double width = fmax (options->width / zoom - 2 * MARGIN, 1);
  double height = options->height / zoom - 2 * MARGIN;
  CsChartStyle style = { cs_palette_get (FALSE) };

  cairo_scale (cr, zoom, zoom);
  style.fonts = create_fonts (cr);
  cs_color_apply (style.palette->background, cr);
  cairo_paint (cr);
  cairo_translate (cr, MARGIN, MARGIN);

  height -= draw_headings (chart, options, cr, &style, width);
  draw_axis_labels (chart, options, cr, &style, &width, &height);
  cs_chart_lay_out (chart, &style, width, height);
  return style.fonts;
}

void
cs_chart_lay_out_for_export (CsChart *chart, const CsPictureOptions *options)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 1, 1);
  cairo_t *cr = cairo_create (surface);

  g_object_unref (begin_page (chart, options, cr));
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

static cairo_status_t
draw_page (CsChart *chart, cairo_surface_t *surface, const CsPictureOptions *options)
{
  cairo_t *cr = cairo_create (surface);
  cairo_status_t status;

  if (cairo_status (cr) == CAIRO_STATUS_SUCCESS)
    {
      const CsChartStyle style = { cs_palette_get (FALSE), begin_page (chart, options, cr) };

      cs_chart_draw (chart, cr, &style);
      g_object_unref (style.fonts);
    }
  status = cairo_status (cr);
  cairo_destroy (cr);
  return status;
}

/* A device scale is hidden from the layout, which so stays that of the file. */
cairo_surface_t *
cs_chart_draw_preview (CsChart *chart, const CsPictureOptions *options, int length)
{
  const double scale = (double) length / MAX (options->width, options->height);
  cairo_surface_t *image = cairo_image_surface_create (
    CAIRO_FORMAT_ARGB32, (int) ceil (scale * options->width), (int) ceil (scale * options->height));

  cairo_surface_set_device_scale (image, scale, scale);
  draw_page (chart, image, options);
  cairo_surface_flush (image);
  return image;
}

static gboolean
fail_to_draw (GError **error, const char *path, const CsPictureOptions *options, const char *cause)
{
  return cs_fail_in_file (error, CS_ERROR_LIMIT, path, _ ("Cannot draw a picture of %dx%d: %s."),
                          options->width, options->height, cause);
}

static gboolean
export_document (CsChart *chart, const char *path, const CsPictureOptions *options, GError **error)
{
  GString *text = g_string_new (NULL);
  cairo_surface_t *surface =
    create_document (get_format (path), options->width, options->height, text);
  cairo_status_t status = draw_page (chart, surface, options);
  g_autoptr (GBytes) bytes = NULL;

  cairo_surface_finish (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);
  bytes = g_string_free_to_bytes (text);

  if (status != CAIRO_STATUS_SUCCESS)
    return fail_to_draw (error, path, options, cairo_status_to_string (status));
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
                        const CsPictureOptions *options,
                        CsEncodeFunc encode,
                        GError **error)
{
  const int width = options->width;
  const int height = options->height;
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  const cairo_status_t status = draw_page (chart, image, options);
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
    return fail_to_draw (error, path, options,
                         failure != NULL ? failure->message : cairo_status_to_string (status));
  return cs_replace_file_with_bytes (path, bytes, error);
}

gboolean
cs_chart_export (CsChart *chart, const char *path, const CsPictureOptions *options, GError **error)
{
  g_return_val_if_fail (options->width > 0 && options->height > 0, FALSE);

  if (get_format (path) == FORMAT_PNG)
    return cs_chart_export_pixels (chart, path, options, cs_png_encode, error);
  return cs_chart_check_export_path (path, error) && export_document (chart, path, options, error);
}
