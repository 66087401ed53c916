#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Lists PAPI's events, and searches them. Activating one copies its name. */
#define CS_TYPE_EVENT_BROWSER (cs_event_browser_get_type ())
G_DECLARE_FINAL_TYPE (CsEventBrowser, cs_event_browser, CS, EVENT_BROWSER, AdwBin)

/* @events is of CsEvent. */
void cs_event_browser_set_events (CsEventBrowser *self, GPtrArray *events);

void cs_event_browser_focus_search (CsEventBrowser *self);

G_END_DECLS
