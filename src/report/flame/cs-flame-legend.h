#pragma once

#include "report/charts/cs-chart-style.h"
#include "report/flame/cs-flame.h"

G_BEGIN_DECLS

/* What the colours of a flame graph mean: the steps of imbalance or change, or the modules that
 * cover the most area, as many as fit in a line. Procedures are named in their boxes. */
typedef struct _CsFlameLegend CsFlameLegend;

CsFlameLegend *cs_flame_legend_new (const CsFlame *flame, const CsChartStyle *style, double width);
void cs_flame_legend_free (CsFlameLegend *self);

double cs_flame_legend_get_height (const CsFlameLegend *self);
void cs_flame_legend_draw (const CsFlameLegend *self, cairo_t *cr, const CsChartStyle *style);

G_END_DECLS
