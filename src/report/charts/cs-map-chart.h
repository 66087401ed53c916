#pragma once

#include "report/charts/cs-values-chart.h"

G_BEGIN_DECLS

/* A map of ranks by threads, grouped by host and colored by value. */
#define CS_TYPE_MAP_CHART (cs_map_chart_get_type ())
G_DECLARE_FINAL_TYPE (CsMapChart, cs_map_chart, CS, MAP_CHART, CsValuesChart)

/* A map's picture options. The range of y is that of the colors. */
#define CS_FIELDS_OF_MAP                                                                           \
  (CS_FIELDS_OF_PAGE | CS_FIELD (CS_PICTURE_Y_MIN) | CS_FIELD (CS_PICTURE_Y_MAX))

CsChart *cs_map_chart_new (CsThreadValues *values, const char *label, const char *value_caption);

G_END_DECLS
