#pragma once

#include "app/page/cs-profile-view.h"

G_BEGIN_DECLS

/* The content of a tab. It shows its property "source" loading, loaded, or failed with the reason.
 * It emits "changed" when it goes from one of these states to another. */
#define CS_TYPE_PAGE (cs_page_get_type ())
G_DECLARE_FINAL_TYPE (CsPage, cs_page, CS, PAGE, AdwBin)

CsPage *cs_page_new (CsViewSource *source);
CsViewSource *cs_page_get_source (const CsPage *self);

/* Does nothing if the profile is loading or has loaded. */
void cs_page_load (CsPage *self);
void cs_page_stop_loading (CsPage *self);
gboolean cs_page_is_loading (const CsPage *self);

/* NULL until the profile has loaded, and for a comparison. */
GFile *cs_page_get_main_file (const CsPage *self);

/* NULL unless the profile has loaded and has rows to show. */
CsProfileView *cs_page_get_profile_view (const CsPage *self);

/* Makes a page that has not finished loading open on its timeline. */
void cs_page_start_on_timeline (CsPage *self);

/* Makes a new page open with these CsFilter. */
void cs_page_start_with_filters (CsPage *self, GPtrArray *filters);

G_END_DECLS
