#pragma once

#include <adwaita.h>

#include "report/charts/cs-chart.h"

G_BEGIN_DECLS

/* The dialog that exports any chart, with a preview and the options that the chart offers. */
#define CS_TYPE_PICTURE_WINDOW (cs_picture_window_get_type ())
G_DECLARE_FINAL_TYPE (CsPictureWindow, cs_picture_window, CS, PICTURE_WINDOW, AdwWindow)

/* Shows the dialog over the window of @parent. @chart is not changed, so it may be one that is on
 * screen. */
CsPictureWindow *cs_picture_window_present (GtkWidget *parent, CsChart *chart);

/* Saves as if the user had chosen @file. The dialog closes once that is written. */
void cs_picture_window_save (CsPictureWindow *self, GFile *file);

G_END_DECLS
