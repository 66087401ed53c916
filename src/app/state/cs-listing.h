#pragma once

#include "analysis/cs-view-order.h"
#include "analysis/search/cs-search.h"
#include "analysis/views/cs-fold.h"
#include "app/state/cs-view-source.h"

G_BEGIN_DECLS

/* Marks the number of a fold: a listing's entry for the small children of a row, or for the chain
 * below it. That number is the row's with this bit set, and means nothing to a view. */
#define CS_FOLD_BIT ((CsRow) 1 << 31)
#define CS_NO_POSITION G_MAXUINT

typedef enum
{
  CS_MARK_EXPANDED = 1 << 0,
  CS_MARK_COLLAPSED = 1 << 1, /* even if all rows are expanded, or it leads to a match */
  CS_MARK_UNFOLDED = 1 << 2,  /* all its children are listed, however small */
  CS_MARK_UNCHAINED = 1 << 3, /* it starts no chain */
  CS_MARK_HOT = 1 << 4,
  CS_MARK_ALL_EXPANDED = 1 << 5, /* of the root */
} CsMark;

/* Everything that determines a listing. */
typedef struct
{
  CsViewSource *source;
  CsView *view;
  CsOrder order;
  CsRow top;
  GArray *marks; /* a byte of CsMark for each row, up to the last that has any */
  GArray *found; /* as in CsMatches, to list only matches and their ancestors; or NULL */
  gboolean folds_small_rows;
  gboolean folds_chains;
  CsRow kept; /* always listed if its ancestors are expanded */
} CsOutline;

typedef struct
{
  CsRow row;
  guint32 depth;
} CsEntry;

/* The rows of a table from top to bottom: those whose ancestors are all expanded. It is immutable,
 * so any thread may use it. */
typedef struct
{
  CsOutline outline;
  GArray *entries;
  GHashTable *folds;   /* a CsFold by its number */
  gboolean is_toggled; /* it is the previous listing with one row expanded or collapsed */
} CsListing;

/* The copy holds references, and has marks of its own. */
CsOutline cs_outline_copy (const CsOutline *self);
void cs_outline_clear (CsOutline *self);

/* Lists the rows, which may mean sorting and building levels. Returns NULL if that would take more
 * than @budget rows and contexts. With a @base (optional) that has the same rows in the same order,
 * it lists only what lies below @toggled. That is CS_NO_ROW if only the hot path differs. */
CsListing *
cs_listing_new (const CsOutline *outline, const CsListing *base, CsRow toggled, gint64 budget);
CsListing *cs_listing_ref (CsListing *self);
void cs_listing_unref (CsListing *self);

static inline gboolean
cs_row_is_fold (CsRow row)
{
  return row != CS_NO_ROW && (row & CS_FOLD_BIT);
}

static inline CsEntry
cs_listing_get (const CsListing *self, guint position)
{
  return g_array_index (self->entries, CsEntry, position);
}

/* The position of @row, or CS_NO_POSITION if it is not listed. */
guint cs_listing_find (const CsListing *self, CsRow row);

/* The position of the parent of the entry at @position. */
guint cs_listing_find_parent (const CsListing *self, guint position);

/* The fold that @row numbers, or NULL for an ordinary row. */
const CsFold *cs_listing_get_fold (const CsListing *self, CsRow row);

/* These take a row or a fold. */
gboolean cs_outline_has_mark (const CsOutline *self, CsRow row, CsMark mark);
gboolean cs_outline_is_expanded (const CsOutline *self, CsRow row);
gboolean cs_listing_is_expandable (const CsListing *self, CsRow row);
double cs_listing_get_value (const CsListing *self, CsRow row, const CsMetric *metric);

/* The largest absolute value of @metric in any entry. */
double cs_listing_find_extent (const CsListing *self, const CsMetric *metric);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsListing, cs_listing_unref)

G_END_DECLS
