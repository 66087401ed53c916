#include "measure/recording/cs-raw-trace.h"

/* A gap that is this many times shorter than the sample after it is the timer's. */
#define JITTER_RATIO 100

void
cs_raw_trace_extend (CsRawTrace *self, CsNode context, gint64 end)
{
  GArray *moments = self->moments;
  const CsDraftMoment stop = { self->epoch + MIN (end, G_MAXINT64 / 2), CS_DRAFT_ROOT };
  const CsDraftMoment start = { self->epoch + self->reached, context };

  if (stop.time <= start.time)
    return;

  g_array_set_size (moments, MAX (moments->len, 1) - 1);
  if (moments->len == 0
      || g_array_index (moments, CsDraftMoment, moments->len - 1).context != context)
    g_array_append_val (moments, start);
  g_array_append_val (moments, stop);
  self->reached = stop.time - self->epoch;
}

gboolean
cs_raw_trace_find_gap (CsRawTrace *self, gint64 time, gint64 length)
{
  if (self->moments->len == 0)
    self->reached = MAX (time - length, 0);
  return time - length - self->reached > length / JITTER_RATIO;
}
