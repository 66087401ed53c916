#pragma once

#include <gtk/gtk.h>

#include "app/cs-page-state.h"

G_BEGIN_DECLS

/* A searchable list of a profile's metrics, in which to tick the columns. */
#define CS_TYPE_COLUMN_CHOOSER (cs_column_chooser_get_type ())
G_DECLARE_FINAL_TYPE (CsColumnChooser, cs_column_chooser, CS, COLUMN_CHOOSER, GtkPopover)

GtkWidget *cs_column_chooser_new (CsPageState *state);

G_END_DECLS
