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

/* Underlines @cell from its middle, to its left edge for -1 and to its right edge for 1. */
void cs_diverging_bar_snapshot (GtkWidget *cell, GtkSnapshot *snapshot, double fraction);

/* That of the part at this position in its family. */
GdkRGBA cs_bar_get_color (guint part);

G_END_DECLS
