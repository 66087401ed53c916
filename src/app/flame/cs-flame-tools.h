#pragma once

#include "app/flame/cs-flame-page.h"
#include "app/state/cs-page-state.h"

G_BEGIN_DECLS

/* The flame graph's controls in the page's toolbar. */
#define CS_TYPE_FLAME_TOOLS (cs_flame_tools_get_type ())
G_DECLARE_FINAL_TYPE (CsFlameTools, cs_flame_tools, CS, FLAME_TOOLS, GtkBox)

/* @page and @state must outlive it. */
GtkWidget *cs_flame_tools_new (CsFlamePage *page, CsPageState *state);

G_END_DECLS
