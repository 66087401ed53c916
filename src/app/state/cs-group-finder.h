#pragma once

#include "analysis/groups/cs-groups.h"
#include "app/state/cs-view-loader.h"

G_BEGIN_DECLS

/* Finds the groups of a page's whole run, by the metric that it opened on. The search starts on
 * first use, and it emits "found" when that has ended. */
#define CS_TYPE_GROUP_FINDER (cs_group_finder_get_type ())
G_DECLARE_FINAL_TYPE (CsGroupFinder, cs_group_finder, CS, GROUP_FINDER, GObject)

CsGroupFinder *cs_group_finder_new (CsViewSource *source);

/* The groups. NULL until they have been found, and always if the source has none. */
CsGroups *cs_group_finder_ask (CsGroupFinder *self);

/* Why there are no groups; NULL while the search may still find some. */
const char *cs_group_finder_get_failure (const CsGroupFinder *self);

G_END_DECLS
