#pragma once

#include <adwaita.h>

#include "app/cs-page-state.h"

G_BEGIN_DECLS

/* Defines the derived columns of a page. */
#define CS_TYPE_FORMULA_BUTTON (cs_formula_button_get_type ())
G_DECLARE_FINAL_TYPE (CsFormulaButton, cs_formula_button, CS, FORMULA_BUTTON, AdwBin)

GtkWidget *cs_formula_button_new (CsPageState *state);

G_END_DECLS
