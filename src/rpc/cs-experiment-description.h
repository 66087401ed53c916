#pragma once

#include "model/cs-experiment.h"
#include "rpc/cs-tree-description.h"

G_BEGIN_DECLS

/* A metric that is no figure of spread, without its total. */
#define CS_METRIC_TYPE "(ussmssmsuuuu" CS_FORMULA_DESCRIPTION_TYPE "bbbbbbu)"

GVariant *cs_metric_describe (const CsMetric *metric);

/* Its formula may read only the inputs of @experiment. */
CsMetric *cs_metric_new_from_description (GVariant *description,
                                          const CsExperiment *experiment,
                                          GError **error);

/* The same for an array of CsMetric. */
GVariant *cs_metrics_describe (const GPtrArray *metrics);
GPtrArray *cs_metrics_new_from_description (GVariant *description,
                                            const CsExperiment *experiment,
                                            GError **error);

/* The tree and the metrics of an experiment, and what it says of itself but for its path. */
#define CS_EXPERIMENT_TYPE "((sssuuudd)" CS_TREE_TYPE "a(bbbd)a" CS_METRIC_TYPE ")"

/* It reads the totals that are deferred. */
GVariant *cs_experiment_describe (const CsExperiment *experiment);

CsTree *cs_experiment_description_build_tree (GVariant *description, GError **error);

/* It has no thread sources yet. @tree is that of the description. */
CsExperiment *cs_experiment_new_from_description (GVariant *description,
                                                  CsTree *tree,
                                                  const char *location,
                                                  gboolean is_archive,
                                                  CsSummarySource *summary,
                                                  GError **error);

G_END_DECLS
