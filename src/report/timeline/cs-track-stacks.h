#pragma once

#include "analysis/trace/cs-stack-cut.h"
#include "model/cs-trace.h"

G_BEGIN_DECLS

/* Deeper frames get no box. */
#define CS_MAX_STACK_LEVELS 256

/* An interval during which a track's stack has one frame. */
typedef struct
{
  CsRow frame;
  guint depth; /* from 1 */
  CsTimeRange range;
} CsStackBox;

/* One track's call stack over time, whatever the size of the picture. It never changes. */
typedef struct
{
  CsTrace *trace;
  CsStackCut *cut;
  guint track;
  CsTimeRange range;
  GArray *boxes; /* of CsStackBox */
  guint n_levels;
} CsTrackStacks;

/* Resolves @width slices of time. It reads the track, so call it in a worker thread. */
CsTrackStacks *cs_track_stacks_new (CsTrace *trace,
                                    CsStackCut *cut,
                                    guint track,
                                    CsTimeRange range,
                                    guint width,
                                    CsProgress *progress,
                                    GError **error);
void cs_track_stacks_free (CsTrackStacks *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsTrackStacks, cs_track_stacks_free)

G_END_DECLS
