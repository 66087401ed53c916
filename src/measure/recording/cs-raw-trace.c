#include "measure/recording/cs-raw-trace.h"

/* A gap that is this many times shorter than the sample after it is the timer's. */
#define JITTER_RATIO 100

void
cs_raw_trace_extend (CsRawTrace *self, CsNode context, gint64 end)
{
  end = MIN (end, G_MAXINT64 / 2);
  if (end <= self->reached)
    return;

  if (!self->has_begun || self->context != context)
    cs_stored_thread_add_moment (self->thread, self->epoch + self->reached, context);
  self->reached = end;
  self->has_begun = TRUE;
  self->context = context;
}

gboolean
cs_raw_trace_find_gap (CsRawTrace *self, gint64 time, gint64 length)
{
  if (!self->has_begun)
    self->reached = MAX (time - length, 0);
  return time - length - self->reached > length / JITTER_RATIO;
}

void
cs_raw_trace_finish (const CsRawTrace *self)
{
  if (self->has_begun)
    cs_stored_thread_add_moment (self->thread, self->epoch + self->reached, CS_DRAFT_ROOT);
}
