#pragma once

#include <adwaita.h>

#include "app/cs-page-state.h"

G_BEGIN_DECLS

/* The flame graph of a page’s view. */
#define CS_TYPE_FLAME_PAGE (cs_flame_page_get_type ())
G_DECLARE_FINAL_TYPE (CsFlamePage, cs_flame_page, CS, FLAME_PAGE, AdwBin)

GtkWidget *cs_flame_page_new (CsPageState *state);

G_END_DECLS
