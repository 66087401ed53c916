#pragma once

#include "analysis/views/cs-merged-rows.h"

G_BEGIN_DECLS

/* The flat view's levels are module, file and procedure. */
#define CS_FLAT_PROCEDURE_DEPTH 3

typedef struct
{
  CsMergedRow row;
  GArray *callers; /* of CsRow, one for each context; NULL while they are the contexts themselves */
} CsMergedGroup;

/* These return the children of @parent as an array of CsMergedGroup. The caller owns the
 * contents. */

/* The procedures, or else the next callers of @parent's contexts, by procedure and call site. */
GArray *cs_merge_callers (const CsTree *tree, const CsMergedRow *parent, const GArray *callers);

/* Modules, then files, then procedures, and then their contents down to the calls. */
GArray *cs_merge_flat (const CsTree *tree, const CsMergedRow *parent);

/* Each function, line, loop, file or module that is known. */
GArray *cs_merge_hotspots (const CsTree *tree, const CsMergedRow *root, CsHotspotLevel level);

G_END_DECLS
