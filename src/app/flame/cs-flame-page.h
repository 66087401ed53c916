#pragma once

#include "app/widgets/cs-pane.h"

G_BEGIN_DECLS

/* The flame graph of a page’s view. */
#define CS_TYPE_FLAME_PAGE (cs_flame_page_get_type ())
G_DECLARE_FINAL_TYPE (CsFlamePage, cs_flame_page, CS, FLAME_PAGE, CsPane)

/* The actions "flame.*", for controls that lie outside it. */
GActionGroup *cs_flame_page_get_actions (CsFlamePage *self);

G_END_DECLS
