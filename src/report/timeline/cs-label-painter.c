#include "report/timeline/cs-label-painter.h"

#include <math.h>

#include "report/colors/cs-activity-style.h"
#include "report/cs-text.h"
#include "report/timeline/cs-trace-words.h"

/* In lines of text. */
#define PADDING 0.25
#define LEAST_WIDTH 2.8
#define LEAST_HEIGHT 0.85

struct _CsLabelPainter
{
  const CsStackCut *cut;
  const CsProcedureColors *colors;
  const CsPalette *palette;
  CsColor *known; /* by label; 0 until it is asked for */
  PangoLayout *layout;
  double line_height;
};

CsLabelPainter *
cs_label_painter_new (const CsStackCut *cut,
                      const CsProcedureColors *colors,
                      const CsChartStyle *style)
{
  CsLabelPainter *self = g_new (CsLabelPainter, 1);

  *self = (CsLabelPainter){ cut, colors, style->palette, g_new0 (CsColor, cut->scopes->len) };
  if (style->fonts != NULL)
    {
      self->line_height = cs_chart_style_get_line_height (style);
      self->layout = pango_layout_new (style->fonts);
      pango_layout_set_ellipsize (self->layout, PANGO_ELLIPSIZE_END);
      pango_layout_set_auto_dir (self->layout, FALSE);
    }
  return self;
}

void
cs_label_painter_free (CsLabelPainter *self)
{
  g_clear_object (&self->layout);
  g_free (self->known);
  g_free (self);
}

CsColor
cs_label_painter_get_color (CsLabelPainter *self, CsLabel label)
{
  if (label == CS_NO_LABEL)
    return self->palette->background;

  if (self->known[label] == 0)
    self->known[label] =
      cs_label_is_activity (label)
        ? cs_activity_get_color (label - CS_LABEL_FIRST_ACTIVITY, self->palette)
        : cs_procedure_colors_get (
          self->colors, cs_stack_cut_get_scope (self->cut, label)->procedure, self->palette);
  return self->known[label];
}

void
cs_label_painter_write (CsLabelPainter *self,
                        CsLabel label,
                        CsColor ground,
                        cairo_rectangle_t box,
                        cairo_t *cr)
{
  const double padding = PADDING * self->line_height;
  g_autofree char *name = NULL;

  if (label == CS_NO_LABEL || label == CS_LABEL_NO_ACTIVITY
      || box.width < LEAST_WIDTH * self->line_height
      || box.height < LEAST_HEIGHT * self->line_height)
    return;

  name = cs_label_dup_name (self->cut, label);
  pango_layout_set_width (self->layout, pango_units_from_double (box.width - 2 * padding));
  pango_layout_set_text (self->layout, name, -1);
  if (pango_layout_is_ellipsized (self->layout))
    pango_layout_set_text (self->layout, cs_name_skip_qualifiers (name), -1);

  cs_color_apply (cs_palette_get_text_on (self->palette, ground), cr);
  cairo_move_to (cr, round (box.x + padding), round (box.y + (box.height - self->line_height) / 2));
  pango_cairo_show_layout (cr, self->layout);
  cairo_new_path (cr);
}
