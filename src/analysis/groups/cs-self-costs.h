#pragma once

#include "analysis/groups/cs-clusters.h"
#include "analysis/groups/cs-members.h"

G_BEGIN_DECLS

/* Each member's total, and its self costs in the functions where the members differ most. Costs
 * that are a tiny part of a member's total are left out, so use these to tell members apart, and do
 * not show them. */
typedef struct
{
  CsFeatureTable table;     /* the first feature is the total */
  CsProcedureId *functions; /* by feature */
  guint32 *function_of_row; /* 0 for a row that is not a frame */
} CsSelfCosts;

/* Makes one pass over the per-thread values of @input, which must be exclusive. */
CsSelfCosts *cs_self_costs_read (const CsMembers *members,
                                 const CsTree *tree,
                                 CsInput input,
                                 CsProgress *progress,
                                 GError **error);
void cs_self_costs_free (CsSelfCosts *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSelfCosts, cs_self_costs_free)

G_END_DECLS
