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

/* Draws pixels of the widget's size and scale, so that no frame has to replay the strokes. */
GskRenderNode *cs_widget_draw_picture (GtkWidget *widget, CsDrawFunc draw);

/* Shows *@picture, which @draw makes if it is NULL. */
void cs_widget_snapshot_picture (GtkWidget *widget,
                                 GtkSnapshot *snapshot,
                                 GskRenderNode **picture,
                                 CsDrawFunc draw);

G_END_DECLS
