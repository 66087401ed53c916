#pragma once

#include "analysis/cs-view.h"

G_BEGIN_DECLS

typedef struct
{
  CsRow root;
  const CsMetric *metric;
  guint max_depth;
  gboolean is_reversed; /* each line begins with its innermost frame */
} CsFoldOptions;

/* Writes a line such as "main;solve 1.5" for each stack of frames that has cost of its own. The
 * values add up to that of the root: stacks end at the greatest depth with all that is below, and
 * cost that the profile has pruned is a frame "<pruned>". Where the lines could pass for something
 * else, CS_FOLDED_MARK follows them. @view has the metrics that cs_folded_stacks_add_metrics() asks
 * for. */
gboolean cs_write_folded_stacks (GOutputStream *stream,
                                 const CsView *view,
                                 const CsFoldOptions *options,
                                 GError **error);

/* @metric is a result of cs_flame_find_metric(). */
void cs_folded_stacks_add_metrics (CsQuery *query,
                                   const CsExperiment *experiment,
                                   const CsMetric *metric);

G_END_DECLS
