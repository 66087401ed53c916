#pragma once

#include "analysis/cs-view-order.h"
#include "analysis/views/cs-path-pattern.h"

G_BEGIN_DECLS

typedef struct
{
  CsRow start;
  CsOrder order;
  guint max_depth; /* counted from @start */

  /* Subtrees with less than this share of @share_metric are left out. */
  double min_share;
  const CsMetric *share_metric;

  /* With a metric, only the hot path from @start is visited. */
  const CsMetric *hot_path_metric;
  double hot_path_threshold;

  /* Each of these, if set, keeps some of those rows, without their ancestors. */
  const CsPathPattern *path;
  const CsMetric *condition;
} CsWalkOptions;

/* Goes through the rows of a view in pre-order. */
typedef struct _CsViewWalk CsViewWalk;

CsViewWalk *cs_view_walk_new (CsView *view, const CsWalkOptions *options);
void cs_view_walk_free (CsViewWalk *self);

gboolean cs_view_walk_next (CsViewWalk *self, CsRow *row, guint *depth);

/* Makes the view's figures of spread ready for every row that such a walk gives. */
gboolean cs_view_prepare_walk (CsView *view,
                               const CsWalkOptions *options,
                               CsProgress *progress,
                               GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsViewWalk, cs_view_walk_free)

G_END_DECLS
