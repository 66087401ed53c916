#pragma once

#include "formats/building/cs-builder.h"

G_BEGIN_DECLS

/* The time up to a sample is spent in its context. */
typedef struct
{
  gint64 time; /* in nanoseconds */
  CsNode node;
  guint32 duration; /* in nanoseconds; 0 if the event is no clock */
} CsTimedSample;

/* Gives @experiment, which @builder has made, a trace. @tracks has an array of CsTimedSample for
 * each thread's slot. It keeps and changes these. */
void cs_perf_add_trace (CsExperiment *experiment, const CsBuilder *builder, GPtrArray *tracks);

G_END_DECLS
