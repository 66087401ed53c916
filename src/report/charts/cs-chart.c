#include "report/charts/cs-chart.h"

#include <math.h>

G_DEFINE_INTERFACE (CsChart, cs_chart, G_TYPE_OBJECT)

static void
cs_chart_default_init (CsChartInterface *iface)
{
}

CsChartHit *
cs_chart_hit_new (guint item, cairo_rectangle_t area)
{
  CsChartHit *self = g_new0 (CsChartHit, 1);

  self->item = item;
  self->area = area;
  self->positions = g_array_new (FALSE, FALSE, sizeof (guint));
  return self;
}

void
cs_chart_hit_free (CsChartHit *self)
{
  g_array_unref (self->positions);
  g_free (self->text);
  g_free (self);
}

void
cs_chart_hit_draw (const CsChartHit *self, cairo_t *cr, const CsChartStyle *style)
{
  const cairo_rectangle_t *area = &self->area;

  if (self->is_round)
    {
      cairo_arc (cr, area->x + area->width / 2, area->y + area->height / 2, area->width / 2, 0,
                 2 * G_PI);
      cs_color_apply (style->palette->text, cr);
      cairo_set_line_width (cr, 1.5);
      cairo_stroke (cr);
    }
  else
    {
      cairo_rectangle (cr, area->x, area->y, area->width, area->height);
      cs_color_apply (style->palette->highlight, cr);
      cairo_fill (cr);
    }
}

char *
cs_chart_dup_label (CsChart *self)
{
  return CS_CHART_GET_IFACE (self)->dup_label (self);
}

char *
cs_chart_dup_description (CsChart *self)
{
  return CS_CHART_GET_IFACE (self)->dup_description (self);
}

guint
cs_chart_count_items (CsChart *self)
{
  return CS_CHART_GET_IFACE (self)->count_items (self);
}

CsPictureOffer
cs_chart_get_offer (CsChart *self)
{
  const CsAxisOffer empty = { .least = NAN, .least_positive = NAN, .greatest = NAN };
  CsPictureOffer offer = { CS_FIELDS_OF_PAGE, empty, empty };

  if (CS_CHART_GET_IFACE (self)->fill_offer != NULL)
    CS_CHART_GET_IFACE (self)->fill_offer (self, &offer);
  return offer;
}

CsChart *
cs_chart_adapt (CsChart *self,
                const CsPictureOptions *options,
                CsProgress *progress,
                GError **error)
{
  g_return_val_if_fail (CS_CHART_GET_IFACE (self)->adapt != NULL, NULL);

  return CS_CHART_GET_IFACE (self)->adapt (self, options, progress, error);
}

char *
cs_chart_dup_note (CsChart *self)
{
  GString *note = g_string_new (NULL);

  if (CS_CHART_GET_IFACE (self)->add_notes != NULL)
    CS_CHART_GET_IFACE (self)->add_notes (self, note);
  return g_string_free (note, FALSE);
}

void
cs_chart_lay_out (CsChart *self, const CsChartStyle *style, double width, double height)
{
  CS_CHART_GET_IFACE (self)->lay_out (self, style, width, height);
}

void
cs_chart_draw (CsChart *self, cairo_t *cr, const CsChartStyle *style)
{
  cairo_save (cr);
  CS_CHART_GET_IFACE (self)->draw (self, cr, style);
  cairo_restore (cr);
}

CsChartHit *
cs_chart_hit_test (CsChart *self, double x, double y)
{
  return CS_CHART_GET_IFACE (self)->hit_test (self, x, y);
}

CsChartHit *
cs_chart_hit_item (CsChart *self, guint item)
{
  g_return_val_if_fail (item < cs_chart_count_items (self), NULL);

  return CS_CHART_GET_IFACE (self)->hit_item (self, item);
}

CsChartHit *
cs_chart_hit_area (CsChart *self, cairo_rectangle_t area)
{
  const CsChartInterface *iface = CS_CHART_GET_IFACE (self);

  return iface->hit_area != NULL ? iface->hit_area (self, area) : NULL;
}
