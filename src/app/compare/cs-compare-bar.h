#pragma once

#include <adwaita.h>

#include "app/compare/cs-compared-runs.h"

G_BEGIN_DECLS

/* The verdict of a comparison, and the choices that make it: the sides, the scaling and the
 * metrics. It emits "changed" when the user wants another. */
#define CS_TYPE_COMPARE_BAR (cs_compare_bar_get_type ())
G_DECLARE_FINAL_TYPE (CsCompareBar, cs_compare_bar, CS, COMPARE_BAR, AdwBin)

/* It stays hidden until it is shown an outcome. */
GtkWidget *cs_compare_bar_new (const CsComparedRuns *wanted);

const CsComparedRuns *cs_compare_bar_get_wanted (const CsCompareBar *self);

/* @runs have been loaded, and become what is wanted. */
void cs_compare_bar_show (CsCompareBar *self, const CsComparedRuns *runs);

G_END_DECLS
