#pragma once

#include <adwaita.h>

#include "analysis/compare/cs-side-row.h"

G_BEGIN_DECLS

/* Lets the user choose one run of a comparison, and finds a row in that run. It emits "found" with
 * the CsSideRow, or "failed" with a message. */
#define CS_TYPE_SIDE_CHOOSER (cs_side_chooser_get_type ())
G_DECLARE_FINAL_TYPE (CsSideChooser, cs_side_chooser, CS, SIDE_CHOOSER, GtkBox)

/* @view is a view of @comparison. */
void
cs_side_chooser_find_row (CsSideChooser *self, CsComparison *comparison, CsView *view, CsRow row);

CsSide cs_side_chooser_get_side (const CsSideChooser *self);

G_END_DECLS
