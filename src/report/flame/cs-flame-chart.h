#pragma once

#include "report/charts/cs-chart.h"
#include "report/flame/cs-flame-geometry.h"

G_BEGIN_DECLS

/* A flame graph under its legend, as a CsChart whose items are the boxes. Drawing skips those
 * outside the clip. */
#define CS_TYPE_FLAME_CHART (cs_flame_chart_get_type ())
G_DECLARE_FINAL_TYPE (CsFlameChart, cs_flame_chart, CS, FLAME_CHART, GObject)

CsChart *cs_flame_chart_new (CsFlame *flame, CsFlameShape shape);

/* Lays out the chart at @width, and taller than @height if its rectangles would otherwise have to
 * shrink. Returns the height used. */
double cs_flame_chart_lay_out_unshrunk (CsFlameChart *self,
                                        const CsChartStyle *style,
                                        double width,
                                        double height);

/* The geometry of the latest layout. */
const CsFlameGeometry *cs_flame_chart_get_geometry (const CsFlameChart *self);

G_END_DECLS
