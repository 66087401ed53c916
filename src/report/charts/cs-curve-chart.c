#include "report/charts/cs-curve-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "report/charts/cs-chart-frame.h"
#include "report/charts/cs-dots.h"
#include "report/cs-numbers.h"

#define RADIUS 4.0
#define MARGIN 0.04

/* From this ratio of the last x to the first, the axis is logarithmic. */
#define WIDE_RATIO 30

struct _CsCurveChart
{
  GObject parent_instance;

  GArray *points;
  GPtrArray *layer_names;
  GArray *tops; /* of double: by layer, and then by point */
  char *label;
  char *x_caption;
  char *y_caption;
  CsUnit unit;
  CsPictureOptions options;
  CsChartFrame *frame;
};

static void cs_curve_chart_iface_init (CsChartInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsCurveChart,
                               cs_curve_chart,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_CHART, cs_curve_chart_iface_init))

static const CsCurvePoint *
get_point (const CsCurveChart *self, guint item)
{
  return &g_array_index (self->points, CsCurvePoint, item);
}

static char *
dup_label (CsChart *chart)
{
  return g_strdup (CS_CURVE_CHART (chart)->label);
}

static char *
dup_point (const CsCurveChart *self, guint item)
{
  const CsCurvePoint *point = get_point (self, item);
  g_autofree char *value = cs_format_value (point->value, self->unit);
  g_autofree char *low = cs_format_value (point->low, self->unit);
  g_autofree char *high = cs_format_value (point->high, self->unit);
  g_autofree char *range =
    point->low < point->high ? g_strdup_printf (" (%s – %s)", low, high) : g_strdup ("");

  return g_strdup_printf ("%s %g: %s%s", self->x_caption, point->x, value, range);
}

static char *
dup_description (CsChart *chart)
{
  const CsCurveChart *self = CS_CURVE_CHART (chart);
  g_autofree char *first = dup_point (self, 0);
  g_autofree char *last = dup_point (self, self->points->len - 1);

  return g_strjoin ("; ", first, self->points->len > 1 ? last : NULL, NULL);
}

static guint
count_items (CsChart *chart)
{
  return CS_CURVE_CHART (chart)->points->len;
}

static gboolean
has_ideal (const CsCurveChart *self)
{
  return !isnan (get_point (self, 0)->ideal);
}

static CsAxisDomain
get_x_domain (const CsCurveChart *self, gboolean is_log)
{
  const double first = get_point (self, 0)->x;
  const double last = get_point (self, self->points->len - 1)->x;
  const double margin =
    is_log ? pow (last / first, MARGIN) : MARGIN * (last > first ? last - first : 1);
  gboolean is_whole = TRUE;

  for (guint i = 0; i < self->points->len; i++)
    is_whole = is_whole && get_point (self, i)->x == floor (get_point (self, i)->x);

  return (CsAxisDomain){ CS_AXIS_VALUES, is_log ? first / margin : first - margin,
                         is_log ? last * margin : last + margin, .is_whole = is_whole };
}

static void
lay_out (CsChart *chart, const CsChartStyle *style, double width, double height)
{
  CsCurveChart *self = CS_CURVE_CHART (chart);
  const double first = get_point (self, 0)->x;
  const double top = has_ideal (self) || self->layer_names->len > 0
                       ? 1.5 * cs_chart_style_get_line_height (style)
                       : 0;
  CsFrameContent content = { .y = { CS_AXIS_VALUES, .unit = self->unit },
                             .x_caption = self->x_caption,
                             .y_caption = self->y_caption };

  self->options.x.is_log =
    first > 0 && get_point (self, self->points->len - 1)->x >= WIDE_RATIO * first;
  content.x = get_x_domain (self, self->options.x.is_log);
  for (guint i = 0; i < self->points->len; i++)
    {
      const CsCurvePoint *point = get_point (self, i);

      content.y.low = fmin (content.y.low, fmin (point->value, point->low));
      content.y.high =
        fmax (content.y.high, (1 + MARGIN) * fmax (fmax (point->value, point->high), point->ideal));
    }

  g_clear_pointer (&self->frame, cs_chart_frame_free);
  self->frame = cs_chart_frame_new (&content, &self->options, style,
                                    (cairo_rectangle_t){ 0, top, width, height - top });
}

static CsDot
place (const CsCurveChart *self, guint item, double value)
{
  return (CsDot){ cs_chart_frame_get_x (self->frame, get_point (self, item)->x),
                  cs_chart_frame_get_y (self->frame, value) };
}

static void
extend_path (const CsCurveChart *self, guint item, double value, cairo_t *cr)
{
  if (isnan (value))
    cairo_new_sub_path (cr);
  else
    cairo_line_to (cr, place (self, item, value).x, place (self, item, value).y);
}

static void
draw_ideal (const CsCurveChart *self, cairo_t *cr, const CsChartStyle *style)
{
  const double line = self->frame->line_height;
  const double left = self->frame->plot.x;

  cs_color_apply (style->palette->dim_text, cr);
  cs_chart_style_draw_text (style, cr, _ ("Ideal"), left + 2 * line, line / 2, 0);
  cairo_new_path (cr);
  for (guint i = 0; i < self->points->len; i++)
    extend_path (self, i, get_point (self, i)->ideal, cr);
  cairo_move_to (cr, left, line / 2);
  cairo_rel_line_to (cr, 1.6 * line, 0);
  cairo_set_dash (cr, (const double[]){ 5, 4 }, 2, 0);
  cairo_stroke (cr);
  cairo_set_dash (cr, NULL, 0, 0);
}

static void
draw_curve (const CsCurveChart *self, cairo_t *cr, const CsPalette *palette)
{
  cairo_new_path (cr);
  for (guint i = 0; i < self->points->len; i++)
    extend_path (self, i, get_point (self, i)->value, cr);
  for (guint i = 0; i < self->points->len; i++)
    if (get_point (self, i)->low < get_point (self, i)->high)
      {
        const CsDot low = place (self, i, get_point (self, i)->low);
        const CsDot high = place (self, i, get_point (self, i)->high);

        cairo_move_to (cr, low.x - RADIUS, low.y);
        cairo_line_to (cr, low.x + RADIUS, low.y);
        cairo_move_to (cr, low.x, low.y);
        cairo_line_to (cr, high.x, high.y);
        cairo_move_to (cr, high.x - RADIUS, high.y);
        cairo_line_to (cr, high.x + RADIUS, high.y);
      }
  cs_color_apply (palette->series[0], cr);
  cairo_stroke (cr);

  for (guint i = 0; i < self->points->len; i++)
    if (!isnan (get_point (self, i)->value))
      {
        const CsDot dot = place (self, i, get_point (self, i)->value);

        cs_dot_draw (&dot, cr, palette, RADIUS);
      }
}

/* From the top down, so that each covers the lower part of the one before. */
static void
draw_layers (const CsCurveChart *self, cairo_t *cr, const CsChartStyle *style)
{
  const double line = self->frame->line_height;
  double x = self->frame->plot.x;

  for (guint layer = self->layer_names->len; layer-- > 0;)
    {
      cairo_new_path (cr);
      extend_path (self, 0, 0, cr);
      for (guint i = 0; i < self->points->len; i++)
        extend_path (self, i, g_array_index (self->tops, double, layer * self->points->len + i),
                     cr);
      extend_path (self, self->points->len - 1, 0, cr);
      cs_color_apply (style->palette->series[layer], cr);
      cairo_fill (cr);
    }

  for (guint layer = 0; layer < self->layer_names->len; layer++)
    {
      cairo_rectangle (cr, x, line / 6, 2 * line / 3, 2 * line / 3);
      cs_color_apply (style->palette->series[layer], cr);
      cairo_fill (cr);
      cs_color_apply (style->palette->text, cr);
      cs_chart_style_draw_text (style, cr, self->layer_names->pdata[layer], x + line, line / 2, 0);
      x += 1.7 * line + cs_chart_style_measure (style, self->layer_names->pdata[layer]);
    }
}

static void
draw (CsChart *chart, cairo_t *cr, const CsChartStyle *style)
{
  const CsCurveChart *self = CS_CURVE_CHART (chart);

  cs_chart_frame_draw_axes (self->frame, cr, style);
  cairo_set_line_width (cr, 1.5);
  if (self->layer_names->len > 0)
    draw_layers (self, cr, style);
  else
    draw_curve (self, cr, style->palette);
  if (has_ideal (self))
    draw_ideal (self, cr, style);
}

static CsChartHit *
hit_item (CsChart *chart, guint item)
{
  const CsCurveChart *self = CS_CURVE_CHART (chart);
  const CsDot dot =
    place (self, item, isnan (get_point (self, item)->value) ? 0 : get_point (self, item)->value);
  CsChartHit *hit = cs_chart_hit_new (
    item, (cairo_rectangle_t){ dot.x - 2 * RADIUS, dot.y - 2 * RADIUS, 4 * RADIUS, 4 * RADIUS });

  hit->is_round = TRUE;
  hit->text = dup_point (self, item);
  g_array_append_val (hit->positions, item);
  return hit;
}

static CsChartHit *
hit_test (CsChart *chart, double x, double y)
{
  const CsCurveChart *self = CS_CURVE_CHART (chart);
  guint nearest = 0;

  for (guint i = 1; i < self->points->len; i++)
    if (fabs (place (self, i, 0).x - x) < fabs (place (self, nearest, 0).x - x))
      nearest = i;
  return hit_item (chart, nearest);
}

static CsChart *
adapt (CsChart *chart, const CsPictureOptions *options, CsProgress *progress, GError **error)
{
  const CsCurveChart *self = CS_CURVE_CHART (chart);
  CsCurveChart *copy = CS_CURVE_CHART (cs_curve_chart_new (
    self->points, &(CsCurveWords){ self->label, self->x_caption, self->y_caption, self->unit }));

  for (guint i = 0; i < self->layer_names->len; i++)
    g_ptr_array_add (copy->layer_names, g_strdup (self->layer_names->pdata[i]));
  g_array_append_vals (copy->tops, self->tops->data, self->tops->len);
  copy->options = cs_picture_options_copy (options);
  return CS_CHART (copy);
}

static void
fill_offer (CsChart *chart, CsPictureOffer *offer)
{
  offer->fields = CS_FIELDS_OF_TIMELINE;
  offer->x.label = CS_CURVE_CHART (chart)->x_caption;
  offer->y.label = CS_CURVE_CHART (chart)->y_caption;
}

static void
cs_curve_chart_iface_init (CsChartInterface *iface)
{
  iface->adapt = adapt;
  iface->fill_offer = fill_offer;
  iface->dup_label = dup_label;
  iface->dup_description = dup_description;
  iface->count_items = count_items;
  iface->lay_out = lay_out;
  iface->draw = draw;
  iface->hit_test = hit_test;
  iface->hit_item = hit_item;
}

static void
cs_curve_chart_finalize (GObject *object)
{
  CsCurveChart *self = CS_CURVE_CHART (object);

  g_array_unref (self->points);
  g_ptr_array_unref (self->layer_names);
  g_array_unref (self->tops);
  g_free (self->label);
  g_free (self->x_caption);
  g_free (self->y_caption);
  cs_picture_options_clear (&self->options);
  g_clear_pointer (&self->frame, cs_chart_frame_free);

  G_OBJECT_CLASS (cs_curve_chart_parent_class)->finalize (object);
}

static void
cs_curve_chart_class_init (CsCurveChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_curve_chart_finalize;
}

static void
cs_curve_chart_init (CsCurveChart *self)
{
  self->layer_names = g_ptr_array_new_with_free_func (g_free);
  self->tops = g_array_new (FALSE, FALSE, sizeof (double));
}

CsChart *
cs_curve_chart_new (GArray *points, const CsCurveWords *words)
{
  CsCurveChart *self = g_object_new (CS_TYPE_CURVE_CHART, NULL);

  self->points = g_array_ref (points);
  self->label = g_strdup (words->label);
  self->x_caption = g_strdup (words->x_caption);
  self->y_caption = g_strdup (words->y_caption);
  self->unit = words->unit;
  return CS_CHART (self);
}

void
cs_curve_chart_stack (CsCurveChart *self, const char *name, const double *values)
{
  const guint length = self->points->len;

  g_return_if_fail (self->layer_names->len < CS_N_SERIES_COLORS);

  for (guint i = 0; i < length; i++)
    {
      const double top =
        values[i]
        + (self->layer_names->len > 0 ? g_array_index (self->tops, double, self->tops->len - length)
                                      : 0);

      g_array_append_vals (self->tops, &top, 1);
    }
  g_ptr_array_add (self->layer_names, g_strdup (name));
}
