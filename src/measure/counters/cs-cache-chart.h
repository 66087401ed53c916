#pragma once

#include "measure/counters/cs-caches.h"
#include "report/charts/cs-chart.h"

G_BEGIN_DECLS

/* A diagram of the path from a core to memory: a row for each level, with its caches and TLBs. */
#define CS_TYPE_CACHE_CHART (cs_cache_chart_get_type ())
G_DECLARE_FINAL_TYPE (CsCacheChart, cs_cache_chart, CS, CACHE_CHART, GObject)

/* @caches is of CsCache, and not empty. */
CsChart *cs_cache_chart_new (GArray *caches);

/* The height at which all of its text fits. */
double cs_cache_chart_get_height (const CsCacheChart *self, double line_height);

G_END_DECLS
