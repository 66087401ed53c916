#pragma once

#include "report/charts/cs-chart.h"

G_BEGIN_DECLS

/* A chart that stacks other charts vertically, each under a heading. Its hits refer to no data. */
#define CS_TYPE_CHART_STACK (cs_chart_stack_get_type ())
G_DECLARE_FINAL_TYPE (CsChartStack, cs_chart_stack, CS, CHART_STACK, GObject)

/* All the charts get @range for y. */
CsChartStack *cs_chart_stack_new (const char *label, const CsAxisRange *range);

/* Adds a copy of @chart, which must be adaptable without reading files. */
void cs_chart_stack_add (CsChartStack *self, const char *heading, CsChart *chart);

G_END_DECLS
