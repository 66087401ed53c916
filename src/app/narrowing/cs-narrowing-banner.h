#pragma once

#include <adwaita.h>

#include "app/cs-page-state.h"

G_BEGIN_DECLS

/* Says which threads are chosen and what filters hide, and undoes either. */
#define CS_TYPE_NARROWING_BANNER (cs_narrowing_banner_get_type ())
G_DECLARE_FINAL_TYPE (CsNarrowingBanner, cs_narrowing_banner, CS, NARROWING_BANNER, AdwBin)

GtkWidget *cs_narrowing_banner_new (CsPageState *state);

G_END_DECLS
