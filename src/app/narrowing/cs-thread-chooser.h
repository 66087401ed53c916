#pragma once

#include <adwaita.h>

#include "app/cs-page-state.h"

G_BEGIN_DECLS

/* Chooses the threads that a page shows. */
#define CS_TYPE_THREAD_CHOOSER (cs_thread_chooser_get_type ())
G_DECLARE_FINAL_TYPE (CsThreadChooser, cs_thread_chooser, CS, THREAD_CHOOSER, AdwBin)

GtkWidget *cs_thread_chooser_new (CsPageState *state);

G_END_DECLS
