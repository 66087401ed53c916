#pragma once

#include "app/state/cs-page-state.h"
#include "app/widgets/cs-pane.h"

G_BEGIN_DECLS

/* Shows the definition or the call site of one row, with the cost of each line. With a state it
 * follows the cursor, and in a comparison shows the run that is chosen. Unless the property
 * "has-text" is set, it is one row that says why not.
 *
 * Its actions are source.next, source.previous, source.show-rows and source.edit. */
#define CS_TYPE_SOURCE_PANE (cs_source_pane_get_type ())
G_DECLARE_FINAL_TYPE (CsSourcePane, cs_source_pane, CS, SOURCE_PANE, CsPane)

/* For a pane without state. @row may be CS_NO_ROW, and @metric NULL. */
void cs_source_pane_show_row (CsSourcePane *self, CsView *view, CsRow row, CsMetric *metric);

/* Opens its bar for finding text. FALSE if it shows none. */
gboolean cs_source_pane_find (CsSourcePane *self);

G_END_DECLS
