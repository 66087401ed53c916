#pragma once

#include "app/flame/cs-flame-page.h"
#include "app/widgets/cs-pane.h"

G_BEGIN_DECLS

/* The toolbar above the table and the flame graph. */
#define CS_TYPE_PROFILE_TOOLBAR (cs_profile_toolbar_get_type ())
G_DECLARE_FINAL_TYPE (CsProfileToolbar, cs_profile_toolbar, CS, PROFILE_TOOLBAR, CsPane)

/* The second half of building it, before "state" is set. */
void cs_profile_toolbar_add_choosers (CsProfileToolbar *self);

/* Shows the tools of @flame, or for NULL those of the table. */
void cs_profile_toolbar_show_tools (CsProfileToolbar *self, CsFlamePage *flame);

GtkMenuButton *cs_profile_toolbar_get_columns_button (const CsProfileToolbar *self);

G_END_DECLS
