#include "report/charts/cs-chart-stack.h"

#include <math.h>

#define HEADING_LINES 1.4

struct _CsChartStack
{
  GObject parent_instance;

  char *label;
  CsAxisRange range;
  GPtrArray *charts;
  GPtrArray *headings;
  double heading_height;
  double part_height; /* of a chart with its heading */
};

static void cs_chart_stack_iface_init (CsChartInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsChartStack,
                               cs_chart_stack,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_CHART, cs_chart_stack_iface_init))

static char *
dup_label (CsChart *chart)
{
  return g_strdup (CS_CHART_STACK (chart)->label);
}

static char *
dup_description (CsChart *chart)
{
  const CsChartStack *self = CS_CHART_STACK (chart);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->charts->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? "; " : "",
                            (const char *) self->headings->pdata[i]);
  return g_string_free (text, FALSE);
}

static guint
count_before (const CsChartStack *self, guint part)
{
  guint count = 0;

  for (guint i = 0; i < part; i++)
    count += cs_chart_count_items (self->charts->pdata[i]);
  return count;
}

static guint
count_items (CsChart *chart)
{
  return count_before (CS_CHART_STACK (chart), CS_CHART_STACK (chart)->charts->len);
}

static void
lay_out (CsChart *chart, const CsChartStyle *style, double width, double height)
{
  CsChartStack *self = CS_CHART_STACK (chart);

  self->heading_height = round (HEADING_LINES * cs_chart_style_get_line_height (style));
  self->part_height = fmax (floor (height / self->charts->len), self->heading_height + 1);
  for (guint i = 0; i < self->charts->len; i++)
    cs_chart_lay_out (self->charts->pdata[i], style, width,
                      self->part_height - self->heading_height);
}

static void
draw (CsChart *chart, cairo_t *cr, const CsChartStyle *style)
{
  const CsChartStack *self = CS_CHART_STACK (chart);

  for (guint i = 0; i < self->charts->len; i++)
    {
      cs_color_apply (style->palette->text, cr);
      cs_chart_style_draw_text (style, cr, self->headings->pdata[i], 0, self->heading_height / 2,
                                0);
      cairo_translate (cr, 0, self->heading_height);
      cs_chart_draw (self->charts->pdata[i], cr, style);
      cairo_translate (cr, 0, self->part_height - self->heading_height);
    }
}

static CsChartHit *
adopt_hit (const CsChartStack *self, guint part, CsChartHit *hit)
{
  if (hit == NULL)
    return NULL;

  hit->item += count_before (self, part);
  hit->area.y += part * self->part_height + self->heading_height;
  g_array_set_size (hit->positions, 0);
  return hit;
}

static CsChartHit *
hit_test (CsChart *chart, double x, double y)
{
  const CsChartStack *self = CS_CHART_STACK (chart);
  const guint part = (guint) CLAMP (y / self->part_height, 0, self->charts->len - 1);

  return adopt_hit (self, part,
                    cs_chart_hit_test (self->charts->pdata[part], x,
                                       y - part * self->part_height - self->heading_height));
}

static CsChartHit *
hit_item (CsChart *chart, guint item)
{
  const CsChartStack *self = CS_CHART_STACK (chart);
  guint part = 0;

  while (count_before (self, part + 1) <= item)
    part++;
  return adopt_hit (
    self, part, cs_chart_hit_item (self->charts->pdata[part], item - count_before (self, part)));
}

static CsChart *
adapt (CsChart *chart, const CsPictureOptions *options, CsProgress *progress, GError **error)
{
  const CsChartStack *self = CS_CHART_STACK (chart);
  g_autoptr (CsChartStack) copy = cs_chart_stack_new (self->label, &self->range);

  for (guint i = 0; i < self->charts->len; i++)
    cs_chart_stack_add (copy, self->headings->pdata[i], self->charts->pdata[i]);
  return CS_CHART (g_steal_pointer (&copy));
}

static void
cs_chart_stack_iface_init (CsChartInterface *iface)
{
  iface->adapt = adapt;
  iface->dup_label = dup_label;
  iface->dup_description = dup_description;
  iface->count_items = count_items;
  iface->lay_out = lay_out;
  iface->draw = draw;
  iface->hit_test = hit_test;
  iface->hit_item = hit_item;
}

static void
cs_chart_stack_finalize (GObject *object)
{
  CsChartStack *self = CS_CHART_STACK (object);

  g_ptr_array_unref (self->charts);
  g_ptr_array_unref (self->headings);
  g_free (self->label);

  G_OBJECT_CLASS (cs_chart_stack_parent_class)->finalize (object);
}

static void
cs_chart_stack_class_init (CsChartStackClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_chart_stack_finalize;
}

static void
cs_chart_stack_init (CsChartStack *self)
{
  self->charts = g_ptr_array_new_with_free_func (g_object_unref);
  self->headings = g_ptr_array_new_with_free_func (g_free);
}

CsChartStack *
cs_chart_stack_new (const char *label, const CsAxisRange *range)
{
  CsChartStack *self = g_object_new (CS_TYPE_CHART_STACK, NULL);

  self->label = g_strdup (label);
  self->range = *range;
  return self;
}

void
cs_chart_stack_add (CsChartStack *self, const char *heading, CsChart *chart)
{
  g_ptr_array_add (self->headings, g_strdup (heading));
  g_ptr_array_add (self->charts,
                   cs_chart_adapt (chart, &(CsPictureOptions){ .y = self->range }, NULL, NULL));
}
