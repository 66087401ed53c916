#pragma once

#include "analysis/cs-view-order.h"
#include "analysis/views/cs-fold.h"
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
  gboolean gives_folds;  /* those with any cost are returned as one fold, after their siblings */
  gboolean folds_chains; /* chains are folded too, with the call that ends one below its fold */

  /* With a metric, only the hot path from @start is visited. */
  const CsMetric *hot_path_metric;
  double hot_path_threshold;

  /* Each of these, if set, keeps only the matching rows, without their ancestors. */
  const CsPathPattern *path;
  const CsMetric *condition;

  /* Frees the callers that the walk has passed. The view cannot be used afterwards. */
  gboolean drops_rows;
} CsWalkOptions;

/* Iterates over the rows of a view in pre-order. */
typedef struct _CsViewWalk CsViewWalk;

CsViewWalk *cs_view_walk_new (CsView *view, const CsWalkOptions *options);
void cs_view_walk_free (CsViewWalk *self);

/* Advances the walk. For a fold, @row gets CS_NO_ROW; the fold is valid until the next call. */
gboolean cs_view_walk_next (CsViewWalk *self, CsRow *row, guint *depth);

/* Whether a row is valid only until the next one is asked for. */
gboolean cs_view_walk_drops_rows (const CsViewWalk *self);
const CsFold *cs_view_walk_get_fold (const CsViewWalk *self);

/* Fails if the walk has ended early, because figures of spread could not be read. */
gboolean cs_view_walk_finish (CsViewWalk *self, GError **error);

/* Computes the figures of spread for the rows that a walk with @options returns. If the walk drops
 * rows, only the first are computed, and it reads the others as it goes. */
gboolean cs_view_prepare_walk (CsView *view,
                               const CsWalkOptions *options,
                               CsProgress *progress,
                               GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsViewWalk, cs_view_walk_free)

G_END_DECLS
