#pragma once

#include <adwaita.h>

#include "analysis/cs-view.h"
#include "app/source/cs-cost-gutter.h"
#include "app/state/cs-column-styles.h"

G_BEGIN_DECLS

/* Keeps a gutter's costs up to date, names their metric, and lets the user choose between the
 * row's costs and the whole run's. */
#define CS_TYPE_COST_BAR (cs_cost_bar_get_type ())
G_DECLARE_FINAL_TYPE (CsCostBar, cs_cost_bar, CS, COST_BAR, AdwBin)

void cs_cost_bar_set_gutter (CsCostBar *self, CsCostGutter *gutter);

/* For the names that the user has given to metrics. The caller keeps @styles alive. */
void cs_cost_bar_set_styles (CsCostBar *self, CsColumnStyles *styles);

/* @file is the one beside the gutter. @metric is NULL for a profile that has none. */
void cs_cost_bar_show_costs (CsCostBar *self,
                             CsView *view,
                             CsRow row,
                             const char *file,
                             CsMetric *metric);

G_END_DECLS
