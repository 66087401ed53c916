#pragma once

#include <gtk/gtk.h>

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* The thread pane's popover. It emits "bins-changed" and "group-changed" for the choices that it
 * holds; its other buttons activate the pane's actions. */
#define CS_TYPE_CHART_OPTIONS (cs_chart_options_get_type ())
G_DECLARE_FINAL_TYPE (CsChartOptions, cs_chart_options, CS, CHART_OPTIONS, GtkPopover)

/* The number of bins, or 0 to let the histogram choose. */
guint cs_chart_options_get_n_bins (const CsChartOptions *self);

/* Shows the number of bins that the histogram chose, as a start for the user's own. */
void cs_chart_options_show_automatic_bins (CsChartOptions *self, guint n_bins);

void cs_chart_options_set_has_bins (CsChartOptions *self, gboolean has_bins);

/* Offers the groups of @experiment (optional) if it has several, and chooses none. */
void cs_chart_options_list_groups (CsChartOptions *self, const CsExperiment *experiment);

/* The experiment group, or 0 for the first that has the metric. Setting it emits no signal. */
guint cs_chart_options_get_group (const CsChartOptions *self);
void cs_chart_options_set_group (CsChartOptions *self, guint group);

G_END_DECLS
