#pragma once

#include <adwaita.h>

#include "app/cs-page-state.h"

G_BEGIN_DECLS

/* Chooses the figures of spread that a page shows as columns, and the threads they are about. */
#define CS_TYPE_SPREAD_CHOOSER (cs_spread_chooser_get_type ())
G_DECLARE_FINAL_TYPE (CsSpreadChooser, cs_spread_chooser, CS, SPREAD_CHOOSER, AdwBin)

GtkWidget *cs_spread_chooser_new (CsPageState *state);

G_END_DECLS
