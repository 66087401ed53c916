#pragma once

#include "analysis/trace/cs-trace-raster.h"
#include "report/charts/cs-chart.h"
#include "report/colors/cs-procedure-colors.h"

G_BEGIN_DECLS

typedef struct
{
  CsTraceRegion *region;
  CsStackCut *cut;
  CsProcedureColors *colors;
  const GByteArray *marked; /* as in CsRasterOptions */
  const char *marked_name;  /* the name of those contexts, for the description */
} CsTimelineOptions;

/* A timeline under its legend, for cs_chart_export(). It has no items. */
#define CS_TYPE_TIMELINE_CHART (cs_timeline_chart_get_type ())
G_DECLARE_FINAL_TYPE (CsTimelineChart, cs_timeline_chart, CS, TIMELINE_CHART, GObject)

/* The chart can be drawn only after cs_chart_adapt(), which reads the region. */
CsChart *cs_timeline_chart_new (const CsTimelineOptions *options);

G_END_DECLS
