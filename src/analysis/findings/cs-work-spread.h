#pragma once

#include "analysis/findings/cs-survey.h"
#include "analysis/spread/cs-thread-plan.h"

G_BEGIN_DECLS

/* How the work of each of the program's own functions is spread over ranks or threads. Work is
 * inclusive cost without the waiting in it. */
typedef struct _CsWorkSpread CsWorkSpread;

/* One pass over the per-thread values. It counts the ranks or threads that enter the program's own
 * code, which a library's helper threads do not. @survey and @plan must outlive it. */
CsWorkSpread *cs_work_spread_new (const CsSurvey *survey,
                                  const CsThreadPlan *plan,
                                  CsProgress *progress,
                                  GError **error);
void cs_work_spread_free (CsWorkSpread *self);

guint cs_work_spread_count_groups (const CsWorkSpread *self);

/* The largest whole cost of one of them, waiting included. */
double cs_work_spread_get_slowest (const CsWorkSpread *self);

/* The costliest of the procedure's outermost frames. */
CsRow cs_work_spread_get_context (const CsWorkSpread *self, CsProcedureId procedure);

/* Max less mean. There must be a group. */
double cs_work_spread_get_lost (const CsWorkSpread *self, CsProcedureId procedure);

/* Every figure of one procedure, whose values it reads again. The worst is a position among the
 * plan's groups. */
gboolean cs_work_spread_read (const CsWorkSpread *self,
                              CsProcedureId procedure,
                              CsSpread *spread,
                              CsProgress *progress,
                              GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsWorkSpread, cs_work_spread_free)

G_END_DECLS
