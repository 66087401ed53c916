#pragma once

#include "app/state/cs-page-state.h"
#include "app/widgets/cs-pane.h"

G_BEGIN_DECLS

/* A pane that shows the definition or the call site of one row, with the cost of each line. With a
 * state, it follows the cursor, and in a comparison it shows the chosen run. While the property
 * "has-text" is FALSE, it shrinks to a message that says why. Its actions are source.next,
 * source.previous, source.show-rows and source.edit. */
#define CS_TYPE_SOURCE_PANE (cs_source_pane_get_type ())
G_DECLARE_FINAL_TYPE (CsSourcePane, cs_source_pane, CS, SOURCE_PANE, CsPane)

/* Shows @row in a pane without a state. @row may be CS_NO_ROW, and @metric may be NULL. */
void cs_source_pane_show_row (CsSourcePane *self, CsView *view, CsRow row, CsMetric *metric);

/* Opens the bar for finding text. Returns FALSE if the pane shows no text. */
gboolean cs_source_pane_find (CsSourcePane *self);

G_END_DECLS
