#pragma once

#include "formats/building/cs-builder.h"

G_BEGIN_DECLS

/* A sample in a trace. The time up to it is spent in its context. */
typedef struct
{
  gint64 time; /* in nanoseconds */
  CsNode node;
  guint32 duration; /* in nanoseconds; 0 if the event is not a clock */
} CsTimedSample;

/* Adds a trace to @experiment, which @builder has made. @tracks has an array of CsTimedSample for
 * each thread's slot. The trace keeps and changes these. */
void cs_perf_add_trace (CsExperiment *experiment, const CsBuilder *builder, GPtrArray *tracks);

G_END_DECLS
