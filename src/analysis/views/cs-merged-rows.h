#pragma once

#include "analysis/cs-context-set.h"
#include "analysis/views/cs-query.h"

G_BEGIN_DECLS

/* With very deep recursion, each level of callers has nearly as many contexts as the one before. So
 * chains of callers end at a maximum depth, or sooner if depth times contexts exceeds a limit. */
#define CS_MAX_CALLER_DEPTH 1000
#define CS_MAX_CHAINED_CONTEXTS 20000000

/* No merged row has this number, which a view gives to <other>. */
#define CS_MERGED_OTHER_ROW ((CsRow) 1)

/* A row of the bottom-up, flat or hotspots view. */
typedef struct
{
  CsContext key; /* what its contexts have in common; the parent is a merged row */
  guint32 depth;
  gboolean has_children;
  CsRow first_context;
  CsContextSet *contexts;
} CsMergedRow;

/* The rows of one of those views. A level is built on first use, from any thread. Rows never change
 * or move after that. */
typedef struct _CsMergedRows CsMergedRows;

CsMergedRows *cs_merged_rows_new (CsTree *tree, CsViewKind kind, CsHotspotLevel level);
CsMergedRows *cs_merged_rows_ref (CsMergedRows *self);
void cs_merged_rows_unref (CsMergedRows *self);

const CsMergedRow *cs_merged_rows_get (CsMergedRows *self, CsRow row);
CsScope cs_merged_rows_get_scope (CsMergedRows *self, CsRow row);

/* An array of CsRow. */
GArray *cs_merged_rows_list_children (CsMergedRows *self, CsRow row);

/* Frees the rows below @row permanently, and returns their numbers as an array of CsRow. Later rows
 * reuse these numbers, so nobody else may be using @self. */
GArray *cs_merged_rows_drop_descendants (CsMergedRows *self, CsRow row);

/* Row numbers depend on the order in which levels were built, but ids do not. */
guint64 cs_merged_rows_get_id (CsMergedRows *self, CsRow row);
CsRow cs_merged_rows_find_id (CsMergedRows *self, guint64 id);

/* The row that shows @context: its own row in flat, and otherwise the first-level row that has it
 * or its frame. CS_NO_ROW if there is none. */
CsRow cs_merged_rows_find_context (CsMergedRows *self, CsRow context);

G_END_DECLS
