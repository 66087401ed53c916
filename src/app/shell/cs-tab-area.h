#pragma once

#include "app/page/cs-page.h"

G_BEGIN_DECLS

/* The tabs of a window, in one half or split into two. The half that was used last is
 * the active one, and gets new tabs.
 *
 *   "changed"        the active page is another, or has gone from one state to another
 *   "opened"         a profile has loaded, from the GFile that is its main file
 *   "create-window"  asks for the CsTabArea of a new window, for a tab that was dragged out
 */
#define CS_TYPE_TAB_AREA (cs_tab_area_get_type ())
G_DECLARE_FINAL_TYPE (CsTabArea, cs_tab_area, CS, TAB_AREA, AdwBin)

/* That of the active half's selected tab, or NULL. */
CsPage *cs_tab_area_get_page (const CsTabArea *self);

/* An array of the CsPage in both halves. */
GPtrArray *cs_tab_area_list_pages (const CsTabArea *self);

/* Selects and loads @page. */
void cs_tab_area_add (CsTabArea *self, CsPage *page);

/* A tab of the active half that already has the profile is replaced. */
void cs_tab_area_open (CsTabArea *self, GFile *file);

void cs_tab_area_close_page (CsTabArea *self);

gboolean cs_tab_area_is_split (const CsTabArea *self);
gboolean cs_tab_area_can_split (const CsTabArea *self);

/* Splitting moves the selected tab to the other half; an only tab is opened there once more. */
void cs_tab_area_set_split (CsTabArea *self, gboolean is_split);

void cs_tab_area_switch_halves (CsTabArea *self);

G_END_DECLS
