#pragma once

#include "analysis/narrowing/cs-filter.h"
#include "analysis/narrowing/cs-thread-selection.h"
#include "model/cs-time-range.h"

G_BEGIN_DECLS

typedef enum
{
  CS_VIEW_TOP_DOWN,
  CS_VIEW_BOTTOM_UP,
  CS_VIEW_FLAT,
  CS_VIEW_HOTSPOTS,
  CS_N_VIEW_KINDS,
} CsViewKind;

/* What the rows of the hotspots view are. */
typedef enum
{
  CS_HOTSPOTS_BY_FUNCTION,
  CS_HOTSPOTS_BY_LINE,
  CS_HOTSPOTS_BY_LOOP,
  CS_HOTSPOTS_BY_FILE,
  CS_HOTSPOTS_BY_MODULE,
} CsHotspotLevel;

typedef enum
{
  CS_COVERAGE_WORKING, /* threads with any cost in the metric, anywhere in the run */
  CS_COVERAGE_ALL,
  CS_COVERAGE_ACTIVE, /* threads that are active in the row */
} CsCoverage;

/* Which threads to list. All zero is the default. */
typedef struct
{
  CsGrouping grouping;
  CsCoverage coverage;
  guint experiment_group; /* 0 for the first that has the metric */
} CsThreadOptions;

/* Everything that determines a view. A front end fills one in, and the view keeps a copy. */
typedef struct
{
  CsViewKind kind;
  CsHotspotLevel level;
  guint flattening;   /* how many top levels are replaced by their children */
  GPtrArray *metrics; /* of CsMetric: the profile's, derived ones and figures of spread */

  /* With a range, the values are times in that part of the trace, the metrics are those of
   * cs-trace-time.h, and the selection is among the trace's tracks. */
  gboolean has_range;
  CsTimeRange range;

  CsThreadSelection *selection; /* owned; NULL for all threads */
  GPtrArray *filters;           /* of CsFilter */
  gboolean is_frames_only;      /* without loops and lines */

  CsThreadOptions spread; /* the threads that figures of spread are about */
  guint depth_origin;     /* the depth that formulas count as 0 */
} CsQuery;

/* A top-down query with no metrics. */
CsQuery *cs_query_new (void);
CsQuery *cs_query_copy (const CsQuery *self);
void cs_query_free (CsQuery *self);

/* Adds @metric, unless it is NULL or is there already. */
void cs_query_add_metric (CsQuery *self, const CsMetric *metric);

gboolean cs_query_has_same_filters (const CsQuery *self, const CsQuery *other);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsQuery, cs_query_free)

G_END_DECLS
