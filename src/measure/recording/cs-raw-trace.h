#pragma once

#include "measure/database/cs-thread-store.h"

G_BEGIN_DECLS

/* Appends one thread's samples to its track, end to end. Times are as in its process's file. */
typedef struct
{
  CsStoredThread *thread;
  gint64 epoch;
  gint64 reached;
  gboolean has_begun;
  CsNode context; /* the last one added */
} CsRawTrace;

/* Extends the track up to @end, in @context. */
void cs_raw_trace_extend (CsRawTrace *self, CsNode context, gint64 end);

/* Whether a sample of @length, taken at @time, leaves a gap before it. The first sample never does,
 * and sets the track's start. */
gboolean cs_raw_trace_find_gap (CsRawTrace *self, gint64 time, gint64 length);

void cs_raw_trace_finish (const CsRawTrace *self);

G_END_DECLS
