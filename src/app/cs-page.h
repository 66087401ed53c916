#pragma once

#include "app/compare/cs-compared-runs.h"
#include "app/cs-profile-view.h"

G_BEGIN_DECLS

/* The content of a tab: a profile or a comparison while it loads, once it has loaded, or why it
 * would not. It emits "changed" when it goes from one of these to another. */
#define CS_TYPE_PAGE (cs_page_get_type ())
G_DECLARE_FINAL_TYPE (CsPage, cs_page, CS, PAGE, AdwBin)

GtkWidget *cs_page_new (GFile *file);
GtkWidget *cs_page_new_comparison (const CsComparedRuns *wanted);

/* Does nothing if the profile is loading or has loaded. */
void cs_page_load (CsPage *self);
void cs_page_stop_loading (CsPage *self);
gboolean cs_page_is_loading (const CsPage *self);

/* Whether @file is the one that was asked for, or the main file. */
gboolean cs_page_has_file (const CsPage *self, GFile *file);

/* NULL until the profile has loaded, and for a comparison. */
GFile *cs_page_get_main_file (const CsPage *self);
CsExperiment *cs_page_get_experiment (const CsPage *self);

/* NULL unless the profile has loaded and has rows to show. */
CsProfileView *cs_page_get_profile_view (const CsPage *self);

char *cs_page_dup_title (const CsPage *self);

/* NULL until the profile has loaded. */
char *cs_page_dup_subtitle (const CsPage *self);

/* For a page that has not finished loading. */
void cs_page_start_on_timeline (CsPage *self);

G_END_DECLS
