#pragma once

#include "analysis/cs-thread-values.h"
#include "report/charts/cs-chart-frame.h"
#include "report/charts/cs-chart.h"

G_BEGIN_DECLS

/* The base class for charts of one row's values. It supplies their label and description, and
 * leaves the rest of CsChart to subclasses. */
#define CS_TYPE_VALUES_CHART (cs_values_chart_get_type ())
#define CS_VALUES_CHART(object)                                                                    \
  G_TYPE_CHECK_INSTANCE_CAST (object, CS_TYPE_VALUES_CHART, CsValuesChart)

typedef struct
{
  GObject parent_instance;

  CsThreadValues *values;
  char *label;
  char *value_caption;
  CsPictureOptions options; /* all zeros in the window, except for the bins */
  CsChartFrame *frame;      /* NULL with nothing to draw */
} CsValuesChart;

typedef struct
{
  GObjectClass parent_class;
} CsValuesChartClass;

GType cs_values_chart_get_type (void);

/* @type is derived from this one. */
gpointer cs_values_chart_new (GType type,
                              CsThreadValues *values,
                              const char *label,
                              const char *value_caption,
                              const CsPictureOptions *options);

CsUnit cs_values_chart_get_unit (const CsValuesChart *self);

/* Fills in the picture options for the axis of values. */
void cs_values_chart_offer_values (const CsValuesChart *self, CsAxisOffer *axis);

/* Lays out the frame again, with the labels and ranges of the options, and returns it. */
const CsChartFrame *cs_values_chart_lay_out_frame (CsValuesChart *self,
                                                   const CsFrameContent *content,
                                                   const CsChartStyle *style,
                                                   cairo_rectangle_t bounds);

/* Sets the text of a rubber band's @hit, which says how many threads it has. */
void cs_values_chart_describe_band (const CsValuesChart *self, CsChartHit *hit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsValuesChart, g_object_unref)

G_END_DECLS
