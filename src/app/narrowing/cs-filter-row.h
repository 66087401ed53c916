#pragma once

#include <adwaita.h>

#include "app/state/cs-page-state.h"

G_BEGIN_DECLS

/* One of the page's filters, with a button that removes it. */
#define CS_TYPE_FILTER_ROW (cs_filter_row_get_type ())
G_DECLARE_FINAL_TYPE (CsFilterRow, cs_filter_row, CS, FILTER_ROW, AdwBin)

/* @position is among the filters of the view on show. */
GtkWidget *cs_filter_row_new (CsPageState *state, guint position);

G_END_DECLS
