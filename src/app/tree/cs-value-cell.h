#pragma once

#include <gtk/gtk.h>

#include "app/tree/cs-row-model.h"
#include "report/cs-stacked-bar.h"

G_BEGIN_DECLS

/* One value with its share of the total, as a percentage and as a bar behind both. */
#define CS_TYPE_VALUE_CELL (cs_value_cell_get_type ())
G_DECLARE_FINAL_TYPE (CsValueCell, cs_value_cell, CS, VALUE_CELL, GtkWidget)

/* With a @family, which the caller keeps alive, the bar is a stack of its parts. */
GtkWidget *cs_value_cell_new (CsRowModel *rows, CsMetric *metric, const CsMetricFamily *family);

/* A compact cell asks for no room for the percentage, but shows it if it gets that room. */
void cs_value_cell_set_compact (CsValueCell *self, gboolean is_compact);

/* @view holds the cell's metric. */
void cs_value_cell_show (CsValueCell *self, CsRow row);

G_END_DECLS
