#pragma once

#include <gtk/gtk.h>

#include "app/export/cs-picture-export.h"
#include "app/state/cs-page-state.h"

G_BEGIN_DECLS

/* Gives @page the actions "page.export-table", "page.copy-row" and "page.copy-subtree". */
void cs_export_add_actions (GtkWidget *page, CsPageState *state);

/* Asks for a file, suggesting @name, and saves @chart in it as SVG, PDF, PNG or JPEG. That lays the
 * chart out anew, so pass one of its own, which no widget shows. It takes a reference. */
void cs_export_chart (GtkWidget *parent, CsChart *chart, const char *name);

G_END_DECLS
