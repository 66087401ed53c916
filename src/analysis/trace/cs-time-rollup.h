#pragma once

#include "analysis/trace/cs-row-times.h"
#include "model/cs-metric.h"

G_BEGIN_DECLS

typedef struct
{
  CsRow row;
  double seconds[2]; /* by CsCost */
} CsRolledTime;

/* Turns the time spent right in some rows into the costs of those and the rows above, at a price
 * that follows their number. For use by one thread. */
typedef struct _CsTimeRollup CsTimeRollup;

/* It borrows @tree. */
CsTimeRollup *cs_time_rollup_new (const CsTree *tree);
void cs_time_rollup_free (CsTimeRollup *self);

/* Time in the idle row is ignored. */
void cs_time_rollup_add (CsTimeRollup *self, CsRow row, double nanoseconds);

/* An array of CsRolledTime for all that was added since the last call. It lasts until the next. */
const GArray *cs_time_rollup_finish (CsTimeRollup *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsTimeRollup, cs_time_rollup_free)

G_END_DECLS
