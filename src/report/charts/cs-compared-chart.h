#pragma once

#include "report/charts/cs-chart.h"
#include "report/charts/cs-compared-threads.h"

G_BEGIN_DECLS

/* The histograms of two runs on one axis, above their legend. The reference's bars are hatched over
 * the other's. Its
 * items are the bins that either run has values in, and its hits have no positions. */
#define CS_TYPE_COMPARED_CHART (cs_compared_chart_get_type ())
G_DECLARE_FINAL_TYPE (CsComparedChart, cs_compared_chart, CS, COMPARED_CHART, GObject)

/* @n_bins is as in cs_histogram_new(). */
CsChart *cs_compared_chart_new (CsComparedThreads *threads, guint n_bins, const char *row_name);

G_END_DECLS
