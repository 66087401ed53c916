#pragma once

#include <adwaita.h>

#include "app/cs-page-state.h"

G_BEGIN_DECLS

/* A button whose popover lists, adds and removes the page's filters. */
#define CS_TYPE_FILTER_BUTTON (cs_filter_button_get_type ())
G_DECLARE_FINAL_TYPE (CsFilterButton, cs_filter_button, CS, FILTER_BUTTON, AdwBin)

GtkWidget *cs_filter_button_new (CsPageState *state);

G_END_DECLS
