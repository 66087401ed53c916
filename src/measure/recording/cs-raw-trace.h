#pragma once

#include "measure/database/cs-thread-store.h"

G_BEGIN_DECLS

/* Lays one thread's samples end to end in its trace. Times are those of its process's file. */
typedef struct
{
  CsStoredThread *thread;
  gint64 epoch;
  gint64 reached;
  gboolean has_begun;
  CsNode context; /* the last */
} CsRawTrace;

/* Puts the thread in @context from where its trace has come to, up to @end. */
void cs_raw_trace_extend (CsRawTrace *self, CsNode context, gint64 end);

/* Whether a sample of @length that was taken at @time leaves a gap before it. The first leaves
 * none, and sets the trace's start. */
gboolean cs_raw_trace_find_gap (CsRawTrace *self, gint64 time, gint64 length);

void cs_raw_trace_finish (const CsRawTrace *self);

G_END_DECLS
