#pragma once

#include "analysis/groups/cs-groups.h"
#include "report/charts/cs-values-chart.h"

G_BEGIN_DECLS

/* A chart with a point for each thread, ordered by rank or by value. Its items are the points, from
 * left to right. */
#define CS_TYPE_POINT_CHART (cs_point_chart_get_type ())
G_DECLARE_FINAL_TYPE (CsPointChart, cs_point_chart, CS, POINT_CHART, CsValuesChart)

CsChart *cs_point_chart_new (CsThreadValues *values,
                             gboolean is_sorted,
                             const char *label,
                             const char *value_caption);

/* These change which ranks or threads are visible. They need a layout, and a new one afterwards.
 * The axis of values still covers all threads. */
void cs_point_chart_zoom (CsPointChart *self, double factor, double about_x);
void cs_point_chart_pan (CsPointChart *self, double widths);
void cs_point_chart_show_all (CsPointChart *self);

gboolean cs_point_chart_is_zoomed (const CsPointChart *self);

/* The item for the value at @position, or the first item if that is not visible. */
guint cs_point_chart_find_item (const CsPointChart *self, guint position);

/* Colors the points by their groups, from the next layout on. */
void cs_point_chart_set_groups (CsPointChart *self, CsGroups *groups);

G_END_DECLS
