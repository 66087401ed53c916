#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define CS_MAX_CLUSTERS 8

/* Some costs of each of many members. */
typedef struct
{
  const double *values; /* all members' values of one feature, and then of the next */
  guint n_members;
  guint n_features;
  double usual_total; /* of a member */
  double sample;      /* the cost of one sample; 0 if the costs are not sampled */
} CsFeatureTable;

/* Splits the members wherever a feature has a gap that noise does not explain, at the widest gaps
 * first, and then where one is spread too wide for its members to be alike. It gives each member's
 * cluster, and numbers these from the largest down. */
guint8 *cs_find_clusters (const CsFeatureTable *table, guint *n_clusters);

G_END_DECLS
