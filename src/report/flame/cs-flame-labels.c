#include "report/flame/cs-flame-labels.h"

#include "report/cs-text.h"
#include "report/flame/cs-flame-colors.h"
#include "report/flame/cs-flame-words.h"

/* In lines of text. */
#define PADDING 0.2
#define LEAST_LENGTH 1.8
#define LEAST_THICKNESS 0.9

struct _CsFlameLabels
{
  const CsFlameGeometry *geometry;
  const CsPalette *palette;
  PangoLayout *layout;
  PangoFontDescription *font;
  double line_height;
};

CsFlameLabels *
cs_flame_labels_new (const CsFlameGeometry *geometry, const CsChartStyle *style)
{
  CsFlameLabels *self = g_new (CsFlameLabels, 1);
  PangoFontDescription *font =
    pango_font_description_copy (pango_context_get_font_description (style->fonts));
  const double size = geometry->text_scale * pango_font_description_get_size (font);

  if (pango_font_description_get_size_is_absolute (font))
    pango_font_description_set_absolute_size (font, size);
  else
    pango_font_description_set_size (font, (int) size);

  *self = (CsFlameLabels){ geometry, style->palette, pango_layout_new (style->fonts), font,
                           geometry->text_scale * cs_chart_style_get_line_height (style) };
  pango_layout_set_ellipsize (self->layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_auto_dir (self->layout, FALSE);
  return self;
}

void
cs_flame_labels_free (CsFlameLabels *self)
{
  g_object_unref (self->layout);
  pango_font_description_free (self->font);
  g_free (self);
}

static CsColor
get_text_color (const CsFlameLabels *self, const CsFlameBox *box)
{
  const CsColor color = cs_flame_get_box_color (self->geometry->flame, box, self->palette);

  return cs_palette_get_text_on (
    self->palette, cs_color_mix (color, self->palette->background, (color & 0xff) / 255.0));
}

/* Readies the layout and the colour. Returns the length of the text, or 0 if there is no room. */
static double
fit (CsFlameLabels *self, const CsFlameBox *box, double length, double thickness, cairo_t *cr)
{
  const CsFlame *flame = self->geometry->flame;
  g_autofree char *name = NULL;
  PangoRectangle size;
  gboolean is_match;
  gboolean is_minor;

  length -= 2 * PADDING * self->line_height;
  if (length < LEAST_LENGTH * self->line_height || thickness < LEAST_THICKNESS * self->line_height)
    return 0;

  is_minor = box->n_merged > 0 || cs_kind_is_statement (box->scope.kind);
  is_match = cs_flame_is_match (flame, box);
  pango_font_description_set_style (self->font, is_minor ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
  pango_font_description_set_weight (self->font,
                                     is_match ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  cs_color_apply (box->n_merged > 0 || (flame->search != NULL && !is_match)
                    ? self->palette->dim_text
                    : get_text_color (self, box),
                  cr);

  name = cs_flame_dup_box_name (flame, box);
  pango_layout_set_font_description (self->layout, self->font);
  pango_layout_set_width (self->layout, pango_units_from_double (length));
  pango_layout_set_text (self->layout, name, -1);
  if (pango_layout_is_ellipsized (self->layout))
    pango_layout_set_text (self->layout, cs_name_skip_qualifiers (name), -1);
  pango_layout_get_extents (self->layout, NULL, &size);
  return pango_units_to_double (size.width);
}

/* From the middle of the text down to its baseline. */
static double
get_drop (const CsFlameLabels *self)
{
  int height;

  pango_layout_get_size (self->layout, NULL, &height);
  return pango_units_to_double (pango_layout_get_baseline (self->layout) - height / 2);
}

static void
show_from (const CsFlameLabels *self, double x, double middle, cairo_t *cr)
{
  const double pixel = self->geometry->pixel;

  cairo_move_to (cr, round (x / pixel) * pixel, round ((middle + get_drop (self)) / pixel) * pixel);
  pango_cairo_show_layout_line (cr, pango_layout_get_line_readonly (self->layout, 0));
  cairo_new_path (cr);
}

static void
bend_point (cairo_path_data_t *data, double radius)
{
  const double angle = data->point.x / radius;
  const double distance = radius + data->point.y;

  data->point.x = distance * sin (angle);
  data->point.y = distance * cos (angle);
}

/* Bends the text around the origin, centred on the y axis after a turn by @angle. A negative
 * @radius is above the origin. It bends outlines, since a font is loaded anew for every angle. */
static void
show_bent (const CsFlameLabels *self, double length, double radius, double angle, cairo_t *cr)
{
  cairo_path_t *path;

  cairo_move_to (cr, -length / 2, get_drop (self));
  pango_cairo_layout_line_path (cr, pango_layout_get_line_readonly (self->layout, 0));
  path = cairo_copy_path (cr);
  for (int i = 0; i < path->num_data; i += path->data[i].header.length)
    for (int point = 1; point < path->data[i].header.length; point++)
      bend_point (&path->data[i + point], radius);

  cairo_new_path (cr);
  cairo_rotate (cr, angle);
  cairo_append_path (cr, path);
  cairo_fill (cr);
  cairo_path_destroy (path);
}

/* Text follows the ring or the spoke, whichever is longer, and is never upside down. */
static void
draw_in_sector (CsFlameLabels *self, const CsFlameBox *box, cairo_t *cr)
{
  const CsSector sector = cs_flame_geometry_get_sector (self->geometry, box);
  const double thickness = sector.outer - sector.inner;
  const double radius = sector.inner + thickness / 2;
  const double angle = sector.to - sector.from;
  const double middle = sector.from + angle / 2;
  const double arc = fmin (angle, G_PI) * radius;
  double length;

  if (box->depth == 0)
    length = fit (self, box, 2 * thickness, thickness, cr);
  else if (arc >= thickness)
    length = fit (self, box, arc, thickness, cr);
  else
    length = fit (self, box, thickness, angle * sector.inner, cr);
  if (length == 0)
    return;

  cairo_save (cr);
  cairo_translate (cr, sector.x, sector.y);
  if (box->depth == 0)
    {
      show_from (self, -length / 2, 0, cr);
    }
  else if (arc >= thickness)
    {
      const double side = sin (middle) > 0 ? 1 : -1;

      show_bent (self, length, side * radius, middle - side * G_PI_2, cr);
    }
  else
    {
      cairo_rotate (cr, cos (middle) >= 0 ? middle : middle + G_PI);
      show_from (self, copysign (radius, cos (middle)) - length / 2, 0, cr);
    }
  cairo_restore (cr);
  cairo_new_path (cr);
}

void
cs_flame_labels_draw (CsFlameLabels *self, const CsFlameBox *box, cairo_t *cr)
{
  cairo_rectangle_t area;

  if (self->geometry->shape == CS_FLAME_WHEEL)
    {
      draw_in_sector (self, box, cr);
      return;
    }

  area = cs_flame_geometry_get_rectangle (self->geometry, box);
  if (fit (self, box, area.width, area.height, cr) > 0)
    show_from (self, area.x + PADDING * self->line_height, area.y + area.height / 2, cr);
}
