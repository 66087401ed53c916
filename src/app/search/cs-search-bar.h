#pragma once

#include "app/state/cs-page-state.h"
#include "app/widgets/cs-pane.h"

G_BEGIN_DECLS

/* A bar that searches all rows of a page’s view. It emits "stopped" when it has closed. */
#define CS_TYPE_SEARCH_BAR (cs_search_bar_get_type ())
G_DECLARE_FINAL_TYPE (CsSearchBar, cs_search_bar, CS, SEARCH_BAR, CsPane)

/* Shows the bar and focuses it. */
void cs_search_bar_begin (CsSearchBar *self);

/* From now on, a character that is typed in @widget starts a search. */
void cs_search_bar_begin_on_typing (CsSearchBar *self, GtkWidget *widget);

G_END_DECLS
