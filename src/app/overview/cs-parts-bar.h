#pragma once

#include <adwaita.h>

#include "analysis/cs-activity.h"

G_BEGIN_DECLS

/* A bar that is divided among activities. With only one, it is a swatch of that color. */
#define CS_TYPE_PARTS_BAR (cs_parts_bar_get_type ())
G_DECLARE_FINAL_TYPE (CsPartsBar, cs_parts_bar, CS, PARTS_BAR, GtkWidget)

GtkWidget *cs_parts_bar_new (const double parts[CS_N_ACTIVITIES]);

G_END_DECLS
