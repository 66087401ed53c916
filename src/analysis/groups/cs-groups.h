#pragma once

#include "analysis/groups/cs-members.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* Ranks, threads or nodes that spend their time alike. */
typedef struct
{
  GArray *members; /* of CsThread */
  double mean;     /* the cost per member */

  /* What distinguishes it most from the first group. The first group has neither field. */
  CsRow context;     /* a frame of the distinguishing function, or CS_NO_ROW */
  double difference; /* in that function's self cost per member */
} CsGroup;

/* All the groups of a run, largest first. It is immutable. */
#define CS_TYPE_GROUPS (cs_groups_get_type ())
G_DECLARE_FINAL_TYPE (CsGroups, cs_groups, CS, GROUPS, GObject)

/* The arguments are as for cs_members_new(). It reads all per-thread values. */
CsGroups *cs_groups_new (CsExperiment *experiment,
                         const CsMetric *metric,
                         const CsGrouping *grouping,
                         CsProgress *progress,
                         GError **error);

guint cs_groups_get_length (const CsGroups *self);
const CsGroup *cs_groups_get (const CsGroups *self, guint position);
CsGrouping cs_groups_get_grouping (const CsGroups *self);
CsMetric *cs_groups_get_metric (const CsGroups *self);

/* The scope of the group's context. */
CsScope cs_groups_get_scope (const CsGroups *self, guint position);

/* The position of the group that has @thread, or its rank or node; the number of groups if there is
 * none. */
guint cs_groups_find (const CsGroups *self, const CsThread *thread);

/* Selects all threads of a group, among those of the original profile. */
CsThreadSelection *cs_groups_select (const CsGroups *self, guint position);

extern const CsRemoteCall cs_groups_call;

G_END_DECLS
