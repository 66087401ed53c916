#pragma once

#include "report/charts/cs-chart-style.h"
#include "report/flame/cs-flame.h"

G_BEGIN_DECLS

/* The legend of a flame graph's colors: the steps of imbalance or change, or as many of the modules
 * with the most area as fit in a line. Procedures are named in their boxes instead. */
typedef struct _CsFlameLegend CsFlameLegend;

CsFlameLegend *cs_flame_legend_new (const CsFlame *flame, const CsChartStyle *style, double width);
void cs_flame_legend_free (CsFlameLegend *self);

double cs_flame_legend_get_height (const CsFlameLegend *self);
void cs_flame_legend_draw (const CsFlameLegend *self, cairo_t *cr, const CsChartStyle *style);

G_END_DECLS
