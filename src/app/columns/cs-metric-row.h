#pragma once

#include <gtk/gtk.h>

#include "app/state/cs-page-state.h"

G_BEGIN_DECLS

/* A row of the column chooser: a metric's title and total, and whether it is requested. */
#define CS_TYPE_METRIC_ROW (cs_metric_row_get_type ())
G_DECLARE_FINAL_TYPE (CsMetricRow, cs_metric_row, CS, METRIC_ROW, GtkBox)

GtkWidget *cs_metric_row_new (CsPageState *state);
void cs_metric_row_show (CsMetricRow *self, CsMetric *metric);

G_END_DECLS
