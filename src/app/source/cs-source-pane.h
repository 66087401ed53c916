#pragma once

#include <adwaita.h>

#include "analysis/cs-view.h"

G_BEGIN_DECLS

/* Shows the definition or the call site of one row. */
#define CS_TYPE_SOURCE_PANE (cs_source_pane_get_type ())
G_DECLARE_FINAL_TYPE (CsSourcePane, cs_source_pane, CS, SOURCE_PANE, AdwBin)

/* @row may be CS_NO_ROW. */
void cs_source_pane_show_row (CsSourcePane *self, CsView *view, CsRow row);

G_END_DECLS
