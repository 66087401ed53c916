#pragma once

#include "app/state/cs-snapshot.h"

G_BEGIN_DECLS

/* A snapshot of @profile as an a{sv}, which is floating. Its keywords and their types must stay.
 * The options of spread are left out, and the timeline's sight is in cs-timeline-memory.h. */
GVariant *cs_snapshot_describe (const CsSnapshot *self, CsExperiment *profile);

/* Whether reading it needs the trace, and so belongs in a worker thread. */
gboolean cs_snapshot_description_has_time (GVariant *description);

/* NULL if any of @description makes no sense, or if @profile is no longer the run that it was
 * about.
 * @usual gives what is not stored. */
CsSnapshot *cs_snapshot_new_from_description (GVariant *description,
                                              CsExperiment *profile,
                                              const CsSnapshot *usual,
                                              CsProgress *progress);

G_END_DECLS
