#include "report/charts/cs-values-chart.h"

#include "report/charts/cs-thread-words.h"

static char *
dup_label (CsChart *chart)
{
  return g_strdup (CS_VALUES_CHART (chart)->label);
}

static char *
dup_description (CsChart *chart)
{
  return cs_thread_values_dup_summary (CS_VALUES_CHART (chart)->values);
}

static void
cs_values_chart_iface_init (CsChartInterface *iface)
{
  iface->dup_label = dup_label;
  iface->dup_description = dup_description;
}

G_DEFINE_ABSTRACT_TYPE_WITH_CODE (CsValuesChart,
                                  cs_values_chart,
                                  G_TYPE_OBJECT,
                                  G_IMPLEMENT_INTERFACE (CS_TYPE_CHART, cs_values_chart_iface_init))

static void
cs_values_chart_finalize (GObject *object)
{
  CsValuesChart *self = CS_VALUES_CHART (object);

  g_clear_object (&self->values);
  g_clear_pointer (&self->label, g_free);
  g_clear_pointer (&self->value_caption, g_free);
  g_clear_pointer (&self->frame, cs_chart_frame_free);
  cs_picture_options_clear (&self->options);

  G_OBJECT_CLASS (cs_values_chart_parent_class)->finalize (object);
}

static void
cs_values_chart_class_init (CsValuesChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_values_chart_finalize;
}

static void
cs_values_chart_init (CsValuesChart *self)
{
}

gpointer
cs_values_chart_new (GType type,
                     CsThreadValues *values,
                     const char *label,
                     const char *value_caption,
                     const CsPictureOptions *options)
{
  CsValuesChart *self = g_object_new (type, NULL);

  self->values = g_object_ref (values);
  self->label = g_strdup (label);
  self->value_caption = g_strdup (value_caption);
  self->options = cs_picture_options_copy (options);
  return self;
}

CsUnit
cs_values_chart_get_unit (const CsValuesChart *self)
{
  return cs_metric_get_info (cs_thread_values_get_metric (self->values))->unit;
}

void
cs_values_chart_offer_values (const CsValuesChart *self, CsAxisOffer *axis)
{
  axis->label = self->value_caption;
  axis->unit = cs_values_chart_get_unit (self);
  cs_axis_offer_extend (axis, self->values);
}

const CsChartFrame *
cs_values_chart_lay_out_frame (CsValuesChart *self,
                               const CsFrameContent *content,
                               const CsChartStyle *style,
                               cairo_rectangle_t bounds)
{
  g_clear_pointer (&self->frame, cs_chart_frame_free);
  self->frame = cs_chart_frame_new (content, &self->options, style, bounds);
  return self->frame;
}

void
cs_values_chart_describe_band (const CsValuesChart *self, CsChartHit *hit)
{
  hit->text =
    cs_grouping_dup_count (cs_thread_values_get_grouping (self->values), hit->positions->len);
}
