#pragma once

#include "measure/database/cs-draft.h"

G_BEGIN_DECLS

/* Lays one thread's samples end to end in its trace. Times are those of its process's file. */
typedef struct
{
  GArray *moments; /* of CsDraftMoment */
  gint64 epoch;
  gint64 reached;
} CsRawTrace;

/* Puts the thread in @context from where its trace has come to, up to @end. */
void cs_raw_trace_extend (CsRawTrace *self, CsNode context, gint64 end);

/* Whether a sample of @length that was taken at @time leaves a gap before it. The first leaves
 * none, and sets the trace's start. */
gboolean cs_raw_trace_find_gap (CsRawTrace *self, gint64 time, gint64 length);

G_END_DECLS
