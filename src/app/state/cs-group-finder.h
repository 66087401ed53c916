#pragma once

#include "analysis/groups/cs-groups.h"
#include "app/state/cs-view-loader.h"

G_BEGIN_DECLS

/* The groups of a page's whole run, by the metric that it opened on. They are looked for when they
 * are first asked for, and "found" tells that this is over. */
#define CS_TYPE_GROUP_FINDER (cs_group_finder_get_type ())
G_DECLARE_FINAL_TYPE (CsGroupFinder, cs_group_finder, CS, GROUP_FINDER, GObject)

CsGroupFinder *cs_group_finder_new (CsViewSource *source);

/* NULL until they have been found, and for good if the source has none. */
CsGroups *cs_group_finder_ask (CsGroupFinder *self);

/* Why there are none; NULL while they may yet come. */
const char *cs_group_finder_get_failure (const CsGroupFinder *self);

G_END_DECLS
