#pragma once

#include "analysis/hotspots/cs-hotspots.h"

G_BEGIN_DECLS

typedef struct
{
  CsRow row;
  guint32 group : 31;
  guint32 is_outermost : 1;
} CsHotspotMember;

/* The contexts of each function, line, loop, file or module that is known. */
typedef struct
{
  GArray *scopes;  /* of CsScope, by group */
  GArray *members; /* of CsHotspotMember, in order of row */
} CsHotspotGroups;

CsHotspotGroups *cs_hotspot_groups_new (const CsTree *tree, CsHotspotLevel level);
void cs_hotspot_groups_free (CsHotspotGroups *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsHotspotGroups, cs_hotspot_groups_free)

G_END_DECLS
