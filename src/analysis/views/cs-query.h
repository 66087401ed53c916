#pragma once

#include "analysis/narrowing/cs-filter.h"
#include "analysis/narrowing/cs-thread-selection.h"

G_BEGIN_DECLS

typedef enum
{
  CS_VIEW_TOP_DOWN,
  CS_VIEW_BOTTOM_UP,
  CS_VIEW_FLAT,
} CsViewKind;

typedef enum
{
  CS_COVERAGE_WORKING, /* those with any cost in the metric, anywhere in the run */
  CS_COVERAGE_ALL,
  CS_COVERAGE_ACTIVE, /* those that are active in the row */
} CsCoverage;

/* Which threads to list. All zero is the default. */
typedef struct
{
  CsGrouping grouping;
  CsCoverage coverage;
  guint experiment_group; /* 0 for the first that has the metric */
} CsThreadOptions;

/* All that decides a view. A front end fills one in, and the view keeps a copy. */
typedef struct
{
  CsViewKind kind;
  guint flattening;   /* how many top levels give way to their children */
  GPtrArray *metrics; /* of CsMetric: the profile's, derived ones and figures of spread */

  CsThreadSelection *selection; /* owned; NULL for all threads */
  GPtrArray *filters;           /* of CsFilter */
  gboolean is_frames_only;      /* without loops and lines */

  CsThreadOptions spread; /* the threads that figures of spread are about */
  guint depth_origin;     /* the depth that formulas count as 0 */
} CsQuery;

/* Top-down, with no metrics. */
CsQuery *cs_query_new (void);
CsQuery *cs_query_copy (const CsQuery *self);
void cs_query_free (CsQuery *self);

/* Does nothing for NULL or a metric that is there already. */
void cs_query_add_metric (CsQuery *self, const CsMetric *metric);

gboolean cs_query_has_same_filters (const CsQuery *self, const CsQuery *other);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsQuery, cs_query_free)

G_END_DECLS
