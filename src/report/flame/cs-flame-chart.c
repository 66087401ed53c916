#include "report/flame/cs-flame-chart.h"

#include "report/flame/cs-flame-colors.h"
#include "report/flame/cs-flame-labels.h"
#include "report/flame/cs-flame-legend.h"
#include "report/flame/cs-flame-words.h"

struct _CsFlameChart
{
  GObject parent_instance;

  CsFlame *flame;
  CsFlameShape shape;
  CsFlameLegend *legend;
  CsFlameGeometry *geometry;
};

static void cs_flame_chart_iface_init (CsChartInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsFlameChart,
                               cs_flame_chart,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_CHART, cs_flame_chart_iface_init))

static char *
cs_flame_chart_dup_label (CsChart *chart)
{
  return cs_flame_dup_title (CS_FLAME_CHART (chart)->flame);
}

static char *
cs_flame_chart_dup_description (CsChart *chart)
{
  return cs_flame_dup_summary (CS_FLAME_CHART (chart)->flame);
}

static guint
cs_flame_chart_count_items (CsChart *chart)
{
  return CS_FLAME_CHART (chart)->flame->boxes->len;
}

static void
clear_layout (CsFlameChart *self)
{
  g_clear_pointer (&self->legend, cs_flame_legend_free);
  g_clear_pointer (&self->geometry, cs_flame_geometry_free);
}

/* Returns the height taken, which is more than @height if the boxes' @least_height needs it. */
static double
lay_out (CsFlameChart *self,
         const CsChartStyle *style,
         double width,
         double height,
         double least_height)
{
  const double zoom = pango_matrix_get_font_scale_factor (pango_context_get_matrix (style->fonts));
  cairo_rectangle_t area = { .width = width };

  clear_layout (self);
  self->legend = cs_flame_legend_new (self->flame, style, width);
  area.y = cs_flame_legend_get_height (self->legend);
  area.height = fmax (height - area.y, least_height);
  self->geometry = cs_flame_geometry_new (self->flame, self->shape, area,
                                          cs_chart_style_get_line_height (style), 1 / zoom);
  return area.y + area.height;
}

static void
cs_flame_chart_lay_out (CsChart *chart, const CsChartStyle *style, double width, double height)
{
  lay_out (CS_FLAME_CHART (chart), style, width, height, 0);
}

static void
draw_box (const CsFlameChart *self, const CsFlameBox *box, cairo_t *cr, const CsPalette *palette)
{
  cs_color_apply (cs_flame_get_box_color (self->flame, box, palette), cr);
  cs_flame_geometry_trace (self->geometry, box, cr);
  cairo_fill (cr);

  if (cs_flame_is_match (self->flame, box))
    {
      cs_color_apply (palette->dim_text, cr);
      cairo_set_line_width (cr, self->geometry->pixel);
      cs_flame_geometry_trace (self->geometry, box, cr);
      cairo_stroke (cr);
    }
}

static void
cs_flame_chart_draw (CsChart *chart, cairo_t *cr, const CsChartStyle *style)
{
  const CsFlameChart *self = CS_FLAME_CHART (chart);
  g_autoptr (CsFlameLabels) labels = cs_flame_labels_new (self->geometry, style);
  double left;
  double top;
  double right;
  double bottom;

  cs_flame_legend_draw (self->legend, cr, style);
  cairo_clip_extents (cr, &left, &top, &right, &bottom);
  for (guint i = 0; i < self->flame->boxes->len; i++)
    {
      const CsFlameBox *box = cs_flame_get_box (self->flame, i);
      const cairo_rectangle_t area = cs_flame_geometry_get_rectangle (self->geometry, box);

      if (area.width == 0 || area.height == 0 || area.y > bottom || area.y + area.height < top)
        continue;

      draw_box (self, box, cr, style->palette);
      cs_flame_labels_draw (labels, box, cr);
    }
}

static CsChartHit *
cs_flame_chart_hit_item (CsChart *chart, guint item)
{
  const CsFlameChart *self = CS_FLAME_CHART (chart);
  const CsFlameBox *box = cs_flame_get_box (self->flame, item);
  CsChartHit *hit = cs_chart_hit_new (item, cs_flame_geometry_get_rectangle (self->geometry, box));

  g_array_append_val (hit->positions, item);
  hit->text = cs_flame_dup_box_text (self->flame, box, "\n");
  return hit;
}

static CsChartHit *
cs_flame_chart_hit_test (CsChart *chart, double x, double y)
{
  const guint box = cs_flame_geometry_find_box (CS_FLAME_CHART (chart)->geometry, x, y);

  return box != CS_NO_BOX ? cs_flame_chart_hit_item (chart, box) : NULL;
}

static CsChart *
cs_flame_chart_adapt (CsChart *chart,
                      const CsPictureOptions *options,
                      CsProgress *progress,
                      GError **error)
{
  return cs_flame_chart_new (CS_FLAME_CHART (chart)->flame, CS_FLAME_CHART (chart)->shape);
}

static void
cs_flame_chart_iface_init (CsChartInterface *iface)
{
  iface->adapt = cs_flame_chart_adapt;
  iface->dup_label = cs_flame_chart_dup_label;
  iface->dup_description = cs_flame_chart_dup_description;
  iface->count_items = cs_flame_chart_count_items;
  iface->lay_out = cs_flame_chart_lay_out;
  iface->draw = cs_flame_chart_draw;
  iface->hit_test = cs_flame_chart_hit_test;
  iface->hit_item = cs_flame_chart_hit_item;
}

static void
cs_flame_chart_finalize (GObject *object)
{
  CsFlameChart *self = CS_FLAME_CHART (object);

  clear_layout (self);
  cs_flame_unref (self->flame);

  G_OBJECT_CLASS (cs_flame_chart_parent_class)->finalize (object);
}

static void
cs_flame_chart_class_init (CsFlameChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_flame_chart_finalize;
}

static void
cs_flame_chart_init (CsFlameChart *self)
{
}

CsChart *
cs_flame_chart_new (CsFlame *flame, CsFlameShape shape)
{
  CsFlameChart *self = g_object_new (CS_TYPE_FLAME_CHART, NULL);

  self->flame = cs_flame_ref (flame);
  self->shape = shape;
  return CS_CHART (self);
}

double
cs_flame_chart_lay_out_unshrunk (CsFlameChart *self,
                                 const CsChartStyle *style,
                                 double width,
                                 double height)
{
  return lay_out (self, style, width, height,
                  self->shape == CS_FLAME_RECTANGLES
                    ? cs_flame_measure_height (self->flame, cs_chart_style_get_line_height (style))
                    : 0);
}

const CsFlameGeometry *
cs_flame_chart_get_geometry (const CsFlameChart *self)
{
  return self->geometry;
}
