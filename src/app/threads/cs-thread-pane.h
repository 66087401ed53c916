#pragma once

#include "analysis/cs-view.h"
#include "app/state/cs-page-state.h"
#include "app/widgets/cs-pane.h"
#include "report/charts/cs-chart.h"

G_BEGIN_DECLS

/* Plots one row's cost across threads. The properties "chart-kind", "grouping" and "coverage" are
 * the user's choices. Activating a part of the chart chooses its threads for the whole page. In a
 * comparison it shows the histograms of both runs instead. */
#define CS_TYPE_THREAD_PANE (cs_thread_pane_get_type ())
G_DECLARE_FINAL_TYPE (CsThreadPane, cs_thread_pane, CS, THREAD_PANE, CsPane)

/* The values and the chart on screen, which are briefly the previous row's after a change. Both are
 * NULL while the pane shows a message or progress. */
CsThreadValues *cs_thread_pane_get_values (CsThreadPane *self);
CsChart *cs_thread_pane_get_chart (CsThreadPane *self);

/* The property "compact": whether no row has a chart, for lack of values or because only one thread
 * has the metric. The pane keeps it current while hidden. */
gboolean cs_thread_pane_is_compact (CsThreadPane *self);

G_END_DECLS
