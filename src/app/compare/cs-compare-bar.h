#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* A bar with a comparison's verdict and its choices: the sides, the scaling and the metrics. It is
 * hidden until its property "source" is a loaded comparison. When the user changes a choice, it
 * sets that property to a new source. */
#define CS_TYPE_COMPARE_BAR (cs_compare_bar_get_type ())
G_DECLARE_FINAL_TYPE (CsCompareBar, cs_compare_bar, CS, COMPARE_BAR, AdwBin)

G_END_DECLS
