#pragma once

#include <gtk/gtk.h>

#include "report/charts/cs-chart-style.h"

G_BEGIN_DECLS

/* Helpers for the widgets that draw with Cairo. */

/* The palette for the current light or dark style. */
const CsPalette *cs_get_current_palette (void);

CsChartStyle cs_widget_get_chart_style (GtkWidget *widget);

GdkRGBA cs_color_to_rgba (CsColor color, float opacity);
GdkRGBA cs_get_series_color (guint index, float opacity);
GdkRGBA cs_get_accent_color (float opacity);
GdkRGBA cs_widget_get_text_color (GtkWidget *widget, float opacity);

typedef void (*CsDrawFunc) (GtkWidget *widget, cairo_t *cr);

/* Draws into a texture of the widget's size and scale. A Cairo node would replay every stroke in
 * each frame. */
GdkTexture *cs_widget_draw_texture (GtkWidget *widget, CsDrawFunc draw);

G_END_DECLS
