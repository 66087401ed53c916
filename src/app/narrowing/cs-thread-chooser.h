#pragma once

#include <adwaita.h>

#include "app/cs-page-state.h"

G_BEGIN_DECLS

/* A button that says how many threads the page shows, and chooses others by number or by label. */
#define CS_TYPE_THREAD_CHOOSER (cs_thread_chooser_get_type ())
G_DECLARE_FINAL_TYPE (CsThreadChooser, cs_thread_chooser, CS, THREAD_CHOOSER, AdwBin)

GtkWidget *cs_thread_chooser_new (CsPageState *state);

G_END_DECLS
