#pragma once

#include "model/cs-experiment.h"
#include "rpc/cs-tree-description.h"

G_BEGIN_DECLS

/* Describes a metric without its total. It must not be a figure of spread. */
#define CS_METRIC_TYPE "(ussmssmsuuuu" CS_FORMULA_DESCRIPTION_TYPE "bbbbbbu)"

GVariant *cs_metric_describe (const CsMetric *metric);

/* The described formula may read only the inputs of @experiment. */
CsMetric *cs_metric_new_from_description (GVariant *description,
                                          const CsExperiment *experiment,
                                          GError **error);

/* The same for an array of CsMetric. */
GVariant *cs_metrics_describe (const GPtrArray *metrics);
GPtrArray *cs_metrics_new_from_description (GVariant *description,
                                            const CsExperiment *experiment,
                                            GError **error);

/* Describes an experiment's tree, metrics and info, except for its path. */
#define CS_EXPERIMENT_TYPE "((sssuuudd)" CS_TREE_TYPE "a(bbbd)a" CS_METRIC_TYPE ")"

/* This reads any deferred totals. */
GVariant *cs_experiment_describe (const CsExperiment *experiment);

CsTree *cs_experiment_description_build_tree (GVariant *description, GError **error);

/* The new experiment has no thread sources yet. @tree is the description's tree. */
CsExperiment *cs_experiment_new_from_description (GVariant *description,
                                                  CsTree *tree,
                                                  const char *location,
                                                  gboolean is_archive,
                                                  CsSummarySource *summary,
                                                  GError **error);

G_END_DECLS
