#pragma once

#include <adwaita.h>

#include "app/state/cs-page-colors.h"

G_BEGIN_DECLS

/* A window that lists the user's colors for procedures, and sets and removes them. */
#define CS_TYPE_COLOR_WINDOW (cs_color_window_get_type ())
G_DECLARE_FINAL_TYPE (CsColorWindow, cs_color_window, CS, COLOR_WINDOW, AdwWindow)

/* Opens it over the window of @parent, ready to set the color of @procedure (optional). */
void cs_color_window_present (GtkWidget *parent, CsPageColors *colors, const char *procedure);

G_END_DECLS
