#pragma once

#include "app/page/cs-page.h"

G_BEGIN_DECLS

/* A tab bar above its pages. Opening a profile again replaces its tab. The signals are those of
 * CsTabArea, except that "create-window" asks for a CsTabGroup. It also emits "entered" when the
 * user switches to it. */
#define CS_TYPE_TAB_GROUP (cs_tab_group_get_type ())
G_DECLARE_FINAL_TYPE (CsTabGroup, cs_tab_group, CS, TAB_GROUP, GtkBox)

guint cs_tab_group_count (const CsTabGroup *self);
CsPage *cs_tab_group_get_nth_page (const CsTabGroup *self, guint position);

/* The page of the selected tab, or NULL. */
CsPage *cs_tab_group_get_page (const CsTabGroup *self);

/* Whether a tab is being dragged. During that time, the tab is in no group. */
gboolean cs_tab_group_awaits_tab (const CsTabGroup *self);

/* Selects and loads @page. */
void cs_tab_group_add (CsTabGroup *self, CsPage *page);
void cs_tab_group_open (CsTabGroup *self, GFile *file);

/* These act on the selected tab. */
void cs_tab_group_close_page (CsTabGroup *self);
void cs_tab_group_move_page (CsTabGroup *self, CsTabGroup *destination);

/* Inserts all tabs of @other, even for profiles that it has already, and keeps its own
 * selection. */
void cs_tab_group_absorb (CsTabGroup *self, CsTabGroup *other, guint position);

/* Beside another group, it shows its bar even for one tab. Only an active group handles keys. */
void cs_tab_group_set_role (CsTabGroup *self, gboolean is_beside_another, gboolean is_active);

G_END_DECLS
