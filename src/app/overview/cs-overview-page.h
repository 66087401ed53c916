#pragma once

#include <adwaita.h>

#include "app/cs-page-state.h"

G_BEGIN_DECLS

/* The findings about a run, each with a link to its evidence. */
#define CS_TYPE_OVERVIEW_PAGE (cs_overview_page_get_type ())
G_DECLARE_FINAL_TYPE (CsOverviewPage, cs_overview_page, CS, OVERVIEW_PAGE, AdwBin)

GtkWidget *cs_overview_page_new (CsPageState *state);

G_END_DECLS
