#pragma once

#include "analysis/cs-spread.h"
#include "analysis/groups/cs-members.h"

G_BEGIN_DECLS

/* How well a run used its ranks or threads, by the POP method. Work is cost minus waiting. */
typedef struct
{
  CsGrouping grouping;
  CsSpread costs;
  CsSpread work;
  double load_balance;  /* mean work / largest work */
  double communication; /* largest work / largest cost */
} CsEfficiency;

/* @waiting is from cs_classify_waiting_rows(). */
gboolean cs_efficiency_measure (CsEfficiency *self,
                                const CsMembers *members,
                                const CsTree *tree,
                                const guint8 *waiting,
                                CsProgress *progress,
                                GError **error);

G_END_DECLS
