#pragma once

#include "measure/counters/cs-measurement.h"
#include "measure/cs-child.h"

G_BEGIN_DECLS

/* Counters for the next command that this thread runs, with all its threads and children. */
typedef struct _CsCounting CsCounting;

/* NULL @events means the default ones. It fails only for a wrong name. An event that cannot be
 * counted here is reported as unavailable. */
CsCounting *cs_counting_new (const char *const *events, GError **error);
void cs_counting_free (CsCounting *self);

/* An array of CsMeasurement: times, peak memory, the events, and the rates derived from them. */
GArray *cs_counting_read (const CsCounting *self, const CsChildOutcome *outcome);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsCounting, cs_counting_free)

G_END_DECLS
