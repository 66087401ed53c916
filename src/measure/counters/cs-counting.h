#pragma once

#include "measure/counters/cs-measurement.h"
#include "measure/cs-child.h"

G_BEGIN_DECLS

/* Counters for the next command that this thread runs, with all its threads and children. */
typedef struct _CsCounting CsCounting;

/* NULL @events are the usual few. It fails only for a wrong name: an event that cannot be counted
 * here comes out as unavailable. */
CsCounting *cs_counting_new (const char *const *events, GError **error);
void cs_counting_free (CsCounting *self);

/* Of CsMeasurement: times, peak memory, the events, and the rates that they allow. */
GArray *cs_counting_read (const CsCounting *self, const CsChildOutcome *outcome);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsCounting, cs_counting_free)

G_END_DECLS
