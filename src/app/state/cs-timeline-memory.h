#pragma once

#include "analysis/trace/cs-trace-position.h"
#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* Where the timeline of a profile was left. */
typedef struct
{
  CsTracePosition *position;
  GArray *tracks; /* the tracks that the position chooses */
  gboolean is_by_activity;
} CsLeftTimeline;

void cs_timeline_memory_store (const CsExperiment *profile,
                               const CsTrace *trace,
                               const CsTracePosition *position,
                               gboolean is_by_activity);

/* The stored entry for @profile, or NULL. */
GVariant *cs_timeline_memory_dup_entry (const CsExperiment *profile);

/* NULL if @entry describes another run. It chooses tracks, so call it in a worker thread. */
CsLeftTimeline *cs_left_timeline_new (GVariant *entry, CsTrace *trace);
void cs_left_timeline_free (CsLeftTimeline *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsLeftTimeline, cs_left_timeline_free)

G_END_DECLS
