#include "report/timeline/cs-timeline-chart.h"

#include <glib/gi18n.h>

#include "report/charts/cs-chart-export.h"
#include "report/cs-text.h"
#include "report/timeline/cs-timeline-legend.h"
#include "report/timeline/cs-trace-words.h"

struct _CsTimelineChart
{
  GObject parent_instance;

  CsTraceRegion *region;
  CsStackCut *cut;
  CsProcedureColors *colors;
  GByteArray *marked;
  char *marked_name;
  CsTraceRaster *raster;
  CsTimelineLayout *layout;
};

static void cs_timeline_chart_iface_init (CsChartInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsTimelineChart,
                               cs_timeline_chart,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_CHART, cs_timeline_chart_iface_init))

static char *
cs_timeline_chart_dup_label (CsChart *chart)
{
  return cs_timeline_dup_label (CS_TIMELINE_CHART (chart)->cut);
}

static char *
cs_timeline_chart_dup_description (CsChart *chart)
{
  const CsTimelineChart *self = CS_TIMELINE_CHART (chart);
  g_autofree char *description = cs_timeline_dup_description (self->region, NULL);

  if (self->marked_name == NULL)
    return g_steal_pointer (&description);
  return g_strdup_printf (_ ("%s Time in %s is highlighted."), description, self->marked_name);
}

static guint
cs_timeline_chart_count_items (CsChart *chart)
{
  return 0;
}

static void
cs_timeline_chart_lay_out (CsChart *chart, const CsChartStyle *style, double width, double height)
{
  CsTimelineChart *self = CS_TIMELINE_CHART (chart);
  const double zoom = pango_matrix_get_font_scale_factor (pango_context_get_matrix (style->fonts));
  const double top = cs_timeline_legend_get_height (style);

  g_clear_pointer (&self->layout, cs_timeline_layout_free);
  self->layout = cs_timeline_layout_new (
    self->region, style, (cairo_rectangle_t){ 0, top, width, height - top }, 1 / zoom);
}

static void
cs_timeline_chart_draw (CsChart *chart, cairo_t *cr, const CsChartStyle *style)
{
  const CsTimelineChart *self = CS_TIMELINE_CHART (chart);
  g_autoptr (CsTimelineImage) image =
    cs_timeline_image_new (self->raster, self->colors, style->palette);

  cs_timeline_legend_draw (image, self->layout->plot.x + self->layout->plot.width, cr, style);
  cs_timeline_image_draw (image, self->layout, cr, style);
  cs_timeline_layout_draw (self->layout, cr, style);
}

static CsChartHit *
cs_timeline_chart_hit_test (CsChart *chart, double x, double y)
{
  return NULL;
}

/* Every pixel of the file's plot gets a cell. */
static CsChart *
cs_timeline_chart_adapt (CsChart *chart,
                         const CsPictureOptions *picture,
                         CsProgress *progress,
                         GError **error)
{
  const CsTimelineChart *self = CS_TIMELINE_CHART (chart);
  const CsTimelineOptions options = { self->region, self->cut, self->colors, self->marked,
                                      self->marked_name };
  g_autoptr (CsTimelineChart) copy = CS_TIMELINE_CHART (cs_timeline_chart_new (&options));
  CsRasterOptions raster = { .marked = self->marked };

  cs_chart_lay_out_for_export (CS_CHART (copy), picture);
  raster.width = cs_timeline_layout_count_columns (copy->layout);
  raster.height = cs_timeline_layout_count_bands (copy->layout);
  copy->raster = cs_trace_raster_new (copy->region, copy->cut, &raster, progress, error);
  return copy->raster != NULL ? CS_CHART (g_steal_pointer (&copy)) : NULL;
}

static void
cs_timeline_chart_fill_offer (CsChart *chart, CsPictureOffer *offer)
{
  offer->fields = CS_FIELDS_OF_TIMELINE;
}

static void
cs_timeline_chart_iface_init (CsChartInterface *iface)
{
  iface->adapt = cs_timeline_chart_adapt;
  iface->fill_offer = cs_timeline_chart_fill_offer;
  iface->dup_label = cs_timeline_chart_dup_label;
  iface->dup_description = cs_timeline_chart_dup_description;
  iface->count_items = cs_timeline_chart_count_items;
  iface->lay_out = cs_timeline_chart_lay_out;
  iface->draw = cs_timeline_chart_draw;
  iface->hit_test = cs_timeline_chart_hit_test;
}

static void
cs_timeline_chart_finalize (GObject *object)
{
  CsTimelineChart *self = CS_TIMELINE_CHART (object);

  g_clear_pointer (&self->layout, cs_timeline_layout_free);
  g_clear_pointer (&self->raster, cs_trace_raster_unref);
  g_clear_pointer (&self->marked, g_byte_array_unref);
  g_free (self->marked_name);
  cs_procedure_colors_unref (self->colors);
  cs_stack_cut_unref (self->cut);
  cs_trace_region_unref (self->region);

  G_OBJECT_CLASS (cs_timeline_chart_parent_class)->finalize (object);
}

static void
cs_timeline_chart_class_init (CsTimelineChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_timeline_chart_finalize;
}

static void
cs_timeline_chart_init (CsTimelineChart *self)
{
}

CsChart *
cs_timeline_chart_new (const CsTimelineOptions *options)
{
  CsTimelineChart *self = g_object_new (CS_TYPE_TIMELINE_CHART, NULL);

  self->region = cs_trace_region_ref (options->region);
  self->cut = cs_stack_cut_ref (options->cut);
  self->colors = cs_procedure_colors_ref (options->colors);
  if (options->marked != NULL)
    self->marked = g_byte_array_ref ((GByteArray *) options->marked);
  if (options->marked != NULL && options->marked_name != NULL)
    self->marked_name = cs_text_dup_printable (options->marked_name);
  return CS_CHART (self);
}
