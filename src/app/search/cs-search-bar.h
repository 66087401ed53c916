#pragma once

#include <adwaita.h>

#include "app/cs-page-state.h"

G_BEGIN_DECLS

/* Searches the whole of a page’s view. */
#define CS_TYPE_SEARCH_BAR (cs_search_bar_get_type ())
G_DECLARE_FINAL_TYPE (CsSearchBar, cs_search_bar, CS, SEARCH_BAR, AdwBin)

GtkWidget *cs_search_bar_new (CsPageState *state);

/* Shows the bar and gives it the keyboard. */
void cs_search_bar_begin (CsSearchBar *self);

G_END_DECLS
