#pragma once

#include "app/page/cs-page.h"

G_BEGIN_DECLS

/* The tabs of a window, which may be split into two halves. The half that was used last is active,
 * and gets new tabs.
 *   "changed"        another page is active, or the active page's state has changed
 *   "opened"         a profile has loaded; the GFile is its main file
 *   "create-window"  asks for the CsTabArea of a new window, for a tab that was dragged out */
#define CS_TYPE_TAB_AREA (cs_tab_area_get_type ())
G_DECLARE_FINAL_TYPE (CsTabArea, cs_tab_area, CS, TAB_AREA, AdwBin)

/* The page of the active half's selected tab, or NULL. */
CsPage *cs_tab_area_get_page (const CsTabArea *self);

/* An array of the CsPage in both halves. */
GPtrArray *cs_tab_area_list_pages (const CsTabArea *self);

/* Selects and loads @page. */
void cs_tab_area_add (CsTabArea *self, CsPage *page);

/* Opens @file in the active half, replacing any tab there that has the same profile. */
void cs_tab_area_open (CsTabArea *self, GFile *file);

void cs_tab_area_close_page (CsTabArea *self);

gboolean cs_tab_area_is_split (const CsTabArea *self);
gboolean cs_tab_area_can_split (const CsTabArea *self);

/* Splitting moves the selected tab to the other half. If it is the only tab, its profile is opened
 * there again. */
void cs_tab_area_set_split (CsTabArea *self, gboolean is_split);

void cs_tab_area_switch_halves (CsTabArea *self);

G_END_DECLS
