#pragma once

#include <gtk/gtk.h>

#include "app/state/cs-page-state.h"

G_BEGIN_DECLS

/* A legend with the color, name and value of each part of a stacked bar, in order; NULL if the bar
 * has no parts. */
GtkWidget *cs_parts_legend_new (const CsView *view,
                                CsRow row,
                                const CsMetricFamily *family,
                                const CsColumnStyles *styles);

/* Whether any shown column has stacked bars. */
gboolean cs_parts_legend_is_needed (const CsPageState *state);

/* The legends of the selected row in all such columns. */
GtkWidget *cs_parts_legend_new_for_selection (const CsPageState *state);

G_END_DECLS
