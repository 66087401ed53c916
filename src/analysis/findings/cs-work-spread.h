#pragma once

#include "analysis/findings/cs-work-map.h"

G_BEGIN_DECLS

/* How the work of each of the program's own functions is spread over the ranks of a program, and
 * over the threads of a process that have one role. A CsGrouping chooses between these two. */
typedef struct _CsWorkSpread CsWorkSpread;

/* A part that has this much of a loss explains it. */
#define CS_EXPLAINING_FRACTION 0.9

typedef struct
{
  double lost;
  gboolean is_limited; /* to less than the largest work less the mean, as other work makes up */
  guint team;          /* the one that loses most, counted from 1 */
  gboolean assumes_overlap; /* nothing shows that its threads ran at the same time */
} CsLoss;

/* One pass over the per-thread values. If there is nothing to compare, it fails with
 * CS_ERROR_MISSING and the reason. @survey must outlive it. */
CsWorkSpread *cs_work_spread_new (const CsSurvey *survey, CsProgress *progress, GError **error);
void cs_work_spread_free (CsWorkSpread *self);

gboolean cs_work_spread_compares (const CsWorkSpread *self, CsGrouping grouping);

/* The largest whole cost of a rank or thread that runs the program, waiting included. */
double cs_work_spread_get_slowest (const CsWorkSpread *self, CsGrouping grouping);

/* By procedure. The root's procedure stands for all work. */
const CsLoss *cs_work_spread_get_losses (const CsWorkSpread *self, CsGrouping grouping);

/* The costliest of the procedure's outermost frames. */
CsRow cs_work_spread_get_context (const CsWorkSpread *self, CsProcedureId procedure);

/* Reads the values of a procedure that has a loss again, for the spread, the bars and the worst
 * rank or thread of @finding. */
gboolean cs_work_spread_read (const CsWorkSpread *self,
                              CsGrouping grouping,
                              CsProcedureId procedure,
                              CsFinding *finding,
                              CsProgress *progress,
                              GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsWorkSpread, cs_work_spread_free)

G_END_DECLS
