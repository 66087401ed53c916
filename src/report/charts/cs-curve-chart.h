#pragma once

#include "report/charts/cs-chart.h"

G_BEGIN_DECLS

/* A point of a curve. Unknown values are NaN. */
typedef struct
{
  double x;
  double value;
  double low; /* these two span its repeats, or its ranks */
  double high;
  double ideal;
} CsCurvePoint;

typedef struct
{
  const char *label;
  const char *x_caption;
  const char *y_caption;
  CsUnit unit;
} CsCurveWords;

/* A chart of a value over the points of a series, with its range and the ideal curve. Its hits have
 * positions among the points. */
#define CS_TYPE_CURVE_CHART (cs_curve_chart_get_type ())
G_DECLARE_FINAL_TYPE (CsCurveChart, cs_curve_chart, CS, CURVE_CHART, GObject)

/* @points is an array of CsCurvePoint, in rising order of x, and not empty. */
CsChart *cs_curve_chart_new (GArray *points, const CsCurveWords *words);

/* Adds a filled curve on top of those added before. Together they replace the first curve. @values
 * has an entry for each point. */
void cs_curve_chart_stack (CsCurveChart *self, const char *name, const double *values);

G_END_DECLS
