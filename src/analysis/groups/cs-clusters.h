#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define CS_MAX_CLUSTERS 8

/* The input for clustering: a few costs (features) for each of many members. */
typedef struct
{
  const double *values; /* all members' values of one feature, and then of the next */
  guint n_members;
  guint n_features;
  double usual_total; /* of a member */
  double sample;      /* the cost of one sample; 0 if the costs are not sampled */
} CsFeatureTable;

/* Clusters the members. It splits them wherever a feature has a gap that noise does not explain,
 * widest gaps first, and then wherever a feature varies too much within a cluster. Returns each
 * member's cluster, numbered from the largest down. */
guint8 *cs_find_clusters (const CsFeatureTable *table, guint *n_clusters);

G_END_DECLS
