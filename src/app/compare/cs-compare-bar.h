#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* The verdict of a comparison, and the choices that make it: the sides, the scaling and the
 * metrics. It is hidden until its property "source" is a loaded comparison, and sets that to
 * another when the user changes a choice. */
#define CS_TYPE_COMPARE_BAR (cs_compare_bar_get_type ())
G_DECLARE_FINAL_TYPE (CsCompareBar, cs_compare_bar, CS, COMPARE_BAR, AdwBin)

G_END_DECLS
