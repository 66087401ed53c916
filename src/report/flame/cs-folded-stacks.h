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

/* Writes a line such as "main;solve 1.5" for each stack of frames that has self cost. The values
 * add up to the root's: a stack at the maximum depth includes all that is below it, and cost that
 * the profile has pruned is a frame "<pruned>". If the lines could be mistaken for another format,
 * CS_FOLDED_MARK follows them. @view must have the metrics from cs_folded_stacks_add_metrics(). */
gboolean cs_write_folded_stacks (GOutputStream *stream,
                                 const CsView *view,
                                 const CsFoldOptions *options,
                                 GError **error);

/* @metric is a result of cs_flame_find_metric(). */
void cs_folded_stacks_add_metrics (CsQuery *query,
                                   const CsExperiment *experiment,
                                   const CsMetric *metric);

G_END_DECLS
