#pragma once

#include "measure/counters/cs-event-definition.h"
#include "measure/counters/cs-measurement.h"

G_BEGIN_DECLS

/* Appends an event's count, from a reading of each of its terms. A multiplexed counter is scaled up
 * to the whole run, unless some cores lack it, since those run at other rates. */
void cs_measurements_add_count (GArray *measurements,
                                const CsEventDefinition *definition,
                                const CsCounterReading *readings);

void cs_measurements_add_uncounted (GArray *measurements,
                                    const CsEventDefinition *definition,
                                    const char *reason);

G_END_DECLS
