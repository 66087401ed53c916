#pragma once

#include <adwaita.h>

#include "app/state/cs-page-state.h"

G_BEGIN_DECLS

/* A dialog with the formulas of a profile, and the saved and ready-made ones that fit it. */
#define CS_TYPE_FORMULA_WINDOW (cs_formula_window_get_type ())
G_DECLARE_FINAL_TYPE (CsFormulaWindow, cs_formula_window, CS, FORMULA_WINDOW, AdwWindow)

GtkWindow *cs_formula_window_new (GtkWindow *parent, CsPageState *state);

G_END_DECLS
