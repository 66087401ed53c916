#pragma once

#include "analysis/findings/cs-work-map.h"

G_BEGIN_DECLS

/* How the work in each of the program's own functions is spread, either over the ranks of a program
 * or over a process's threads with the same role. A CsGrouping chooses which. */
typedef struct _CsWorkSpread CsWorkSpread;

/* A part with at least this fraction of a loss counts as explaining it. */
#define CS_EXPLAINING_FRACTION 0.9

typedef struct
{
  double lost;
  gboolean is_limited;      /* less than maximum minus mean, because other work compensates */
  guint team;               /* the team that loses most, counted from 1 */
  gboolean assumes_overlap; /* nothing shows that its threads ran at the same time */
} CsLoss;

/* Makes one pass over the per-thread values. If there is nothing to compare, it fails with
 * CS_ERROR_MISSING and the reason. @survey must outlive the result. */
CsWorkSpread *cs_work_spread_new (const CsSurvey *survey, CsProgress *progress, GError **error);
void cs_work_spread_free (CsWorkSpread *self);

gboolean cs_work_spread_compares (const CsWorkSpread *self, CsGrouping grouping);

/* The largest total cost of a rank or thread that runs the program, including waiting. */
double cs_work_spread_get_slowest (const CsWorkSpread *self, CsGrouping grouping);

/* The losses, indexed by procedure. The root's procedure stands for all work. */
const CsLoss *cs_work_spread_get_losses (const CsWorkSpread *self, CsGrouping grouping);

/* The costliest of the procedure's outermost frames. */
CsRow cs_work_spread_get_context (const CsWorkSpread *self, CsProcedureId procedure);

/* Fills in the spread, the bars and the worst rank or thread of @finding. It reads the values of
 * @procedure again, which must have a loss. */
gboolean cs_work_spread_read (const CsWorkSpread *self,
                              CsGrouping grouping,
                              CsProcedureId procedure,
                              CsFinding *finding,
                              CsProgress *progress,
                              GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsWorkSpread, cs_work_spread_free)

G_END_DECLS
