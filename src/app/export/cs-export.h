#pragma once

#include <gtk/gtk.h>

#include "app/state/cs-page-state.h"

G_BEGIN_DECLS

/* Gives @page the actions "page.export-table", "page.copy-row" and "page.copy-subtree". */
void cs_export_add_actions (GtkWidget *page, CsPageState *state);

G_END_DECLS
