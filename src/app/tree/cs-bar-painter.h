#pragma once

#include <gtk/gtk.h>

#include "report/cs-stacked-bar.h"

G_BEGIN_DECLS

/* Draws @row's stacked bar across @cell. */
void cs_stacked_bar_snapshot (GtkWidget *cell,
                              GtkSnapshot *snapshot,
                              const CsView *view,
                              CsRow row,
                              const CsMetricFamily *family);

/* The colour, name and value of each part of that bar; NULL if it has none. */
GtkWidget *cs_stacked_bar_new_legend (const CsView *view, CsRow row, const CsMetricFamily *family);

G_END_DECLS
