#pragma once

#include "analysis/spread/cs-thread-plan.h"

G_BEGIN_DECLS

/* The ranks, threads or nodes that did the work in one metric, without helpers and idle threads. */
typedef struct
{
  CsThreadPlan *plan; /* of the inclusive sum */
  guint length;
  guint *groups;          /* by member, its position among the plan's groups */
  guint *member_of_group; /* the reverse, with G_MAXUINT for none */
  double *totals;         /* by member */
} CsMembers;

/* Without @grouping, the members are the ranks, or the threads if there is one rank. Fails with
 * CS_ERROR_MISSING if @metric has no per-thread values or no cost. */
CsMembers *cs_members_new (const CsExperiment *experiment,
                           const CsMetric *metric,
                           const CsGrouping *grouping,
                           CsProgress *progress,
                           GError **error);
void cs_members_free (CsMembers *self);

CsGrouping cs_members_get_grouping (const CsMembers *self);
const CsThread *cs_members_get_thread (const CsMembers *self, guint member);

/* For each member, the sum of @input over an array of CsRow. */
double *cs_members_read (const CsMembers *self,
                         CsInput input,
                         const GArray *rows,
                         CsProgress *progress,
                         GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsMembers, cs_members_free)

G_END_DECLS
