#pragma once

#include <adwaita.h>

#include "app/state/cs-page-state.h"

G_BEGIN_DECLS

/* The form for one derived column. It emits "applied" once the page has the column. */
#define CS_TYPE_FORMULA_EDITOR (cs_formula_editor_get_type ())
G_DECLARE_FINAL_TYPE (CsFormulaEditor, cs_formula_editor, CS, FORMULA_EDITOR, AdwBin)

/* @metric is the derived column to change, or NULL for a new one. */
GtkWidget *cs_formula_editor_new (CsPageState *state, CsMetric *metric);

G_END_DECLS
