#pragma once

#include <adwaita.h>

#include "analysis/cs-view.h"

G_BEGIN_DECLS

/* Plots one row's cost across threads. */
#define CS_TYPE_THREAD_PANE (cs_thread_pane_get_type ())
G_DECLARE_FINAL_TYPE (CsThreadPane, cs_thread_pane, CS, THREAD_PANE, AdwBin)

/* @row may be CS_NO_ROW, and @metric NULL for a profile that has none. */
void cs_thread_pane_show_row (CsThreadPane *self, CsView *view, CsRow row, CsMetric *metric);

G_END_DECLS
