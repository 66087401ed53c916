#pragma once

#include "app/state/cs-snapshot.h"

G_BEGIN_DECLS

/* A snapshot of @profile as a floating a{sv}. Its keywords and their types must not change. It
 * leaves out the options of spread, and the timeline's visible area; see cs-timeline-memory.h for
 * that. */
GVariant *cs_snapshot_describe (const CsSnapshot *self, CsExperiment *profile);

/* Whether parsing @description needs the trace, and so belongs in a worker thread. */
gboolean cs_snapshot_description_has_time (GVariant *description);

/* NULL if any part of @description is invalid, or if @profile is no longer the run that it
 * describes. @usual supplies what is not stored. */
CsSnapshot *cs_snapshot_new_from_description (GVariant *description,
                                              CsExperiment *profile,
                                              const CsSnapshot *usual,
                                              CsProgress *progress);

G_END_DECLS
