#pragma once

#include <adwaita.h>

#include "app/cs-page-state.h"

G_BEGIN_DECLS

/* Shows the definition or the call site of one row, with the cost of each line. */
#define CS_TYPE_SOURCE_PANE (cs_source_pane_get_type ())
G_DECLARE_FINAL_TYPE (CsSourcePane, cs_source_pane, CS, SOURCE_PANE, AdwBin)

/* The costs are in the metric of @state. Until there is one, they are in the profile's default.
 * If it holds a comparison, the pane shows the source and the costs of the run that is chosen. */
void cs_source_pane_set_state (CsSourcePane *self, CsPageState *state);

/* @row may be CS_NO_ROW. */
void cs_source_pane_show_row (CsSourcePane *self, CsView *view, CsRow row);

/* Opens its bar for finding text. FALSE if it shows none. */
gboolean cs_source_pane_find (CsSourcePane *self);

G_END_DECLS
