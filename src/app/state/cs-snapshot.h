#pragma once

#include "analysis/cs-view.h"

G_BEGIN_DECLS

/* A bookmark finds a row again in any view with the same kind and filters, even after the profile
 * has been reread. */
typedef struct
{
  guint64 address;
  guint32 check; /* a hash of the row's name and source location */
} CsBookmark;

CsBookmark cs_view_get_bookmark (const CsView *view, CsRow row);

/* The bookmarked row, or CS_NO_ROW. This may build levels of the view. */
CsRow cs_view_find_bookmark (const CsView *view, CsBookmark bookmark);

/* A place in a page. It holds no view and no values, so many can be kept. */
typedef struct
{
  const char *page; /* interned */
  CsQuery *query;   /* its metrics are ignored */

  /* The query's threads and group from before a time range was selected. */
  CsThreadSelection *profile_threads;
  guint profile_group;

  char *sorted; /* the name of a metric, or NULL to sort by name */
  gboolean is_ascending;
  CsBookmark zoom;
  CsBookmark row;
  gboolean is_row_chosen; /* by the user, and not automatically */

  GVariant *visible_area; /* of the timeline; NULL until that has been shown */
} CsSnapshot;

CsSnapshot *cs_snapshot_copy (const CsSnapshot *self);
void cs_snapshot_free (CsSnapshot *self);

typedef enum
{
  CS_SNAPSHOT_PAGE = 1 << 0,
  CS_SNAPSHOT_VIEW = 1 << 1,      /* its kind, level, flattening or filters */
  CS_SNAPSHOT_NARROWING = 1 << 2, /* threads or time */
  CS_SNAPSHOT_ORDER = 1 << 3,
  CS_SNAPSHOT_ZOOM = 1 << 4,
  CS_SNAPSHOT_SELECTION = 1 << 5,
  CS_SNAPSHOT_VISIBLE_AREA = 1 << 6,
} CsSnapshotParts;

/* The parts in which they differ. */
CsSnapshotParts cs_snapshot_compare (const CsSnapshot *self, const CsSnapshot *other);
CsSnapshotParts cs_snapshot_compare_query (const CsSnapshot *self, const CsQuery *query);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSnapshot, cs_snapshot_free)

G_END_DECLS
