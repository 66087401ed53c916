#include "model/cs-trace-cursor.h"

/* Reads begin small, since a look at one moment needs few records. */
#define FIRST_STEP 64

CsTraceCursor *
cs_trace_cursor_new (CsTrace *trace, guint capacity, CsProgress *progress, guint64 n_expected)
{
  CsTraceCursor *self = g_new (CsTraceCursor, 1);

  *self = (CsTraceCursor){
    .trace = trace,
    .progress = progress,
    .n_expected = n_expected,
    .buffer = g_new (CsTraceRecord, 1 + capacity + CS_TRACE_LOOKAHEAD),
    .capacity = capacity,
    .position = G_MAXUINT64,
  };
  self->next = self->last = self->buffer;
  return self;
}

void
cs_trace_cursor_free (CsTraceCursor *self)
{
  g_clear_error (&self->error);
  g_free (self->buffer);
  g_free (self);
}

/* Moves to a record at or a little before @time. Where the times are out of order, halving cannot
 * be trusted, and the rest is left to reading. */
static void
seek (CsTraceCursor *self, const CsTrack *track, gint64 time)
{
  guint64 high = track->n_records - 1;
  gint64 high_time = track->extent.end;

  self->position = 0;
  self->latest_time = track->extent.start;
  if (cs_trace_is_disordered (self->trace, self->track))
    {
      cs_trace_note_fault (self->trace, CS_TRACE_FAULT_ORDER, self->track);
      return;
    }

  while (time > track->extent.start && high - self->position > FIRST_STEP)
    {
      const guint64 middle = self->position + (high - self->position) / 2;
      CsTraceRecord around[3];
      const CsTraceRecord *record = &around[1];

      if (!cs_trace_read (self->trace, self->track, middle - 1, G_N_ELEMENTS (around), around,
                          &self->error)
          || record->time < MAX (self->latest_time, around[0].time)
          || record->time > MIN (high_time, around[2].time))
        return;

      if (record->time <= time)
        {
          self->position = middle;
          self->latest_time = record->time;
        }
      else
        {
          high = middle;
          high_time = record->time;
        }
    }
}

void
cs_trace_cursor_begin (CsTraceCursor *self, guint track, CsTimeRange range)
{
  const CsTrack *whole = cs_trace_get_track (self->trace, track);
  const CsTimeRange part = cs_time_range_intersect (range, whole->extent);

  self->track = track;
  self->step = MIN (FIRST_STEP, self->capacity);
  self->end_time = part.end;
  self->position = G_MAXUINT64;
  self->next = self->last = self->buffer;
  *self->buffer = (CsTraceRecord){ part.start, cs_trace_get_idle_row (self->trace) };
  if (part.start < part.end && self->error == NULL)
    seek (self, whole, part.start);
}

gboolean
cs_trace_cursor_check (const CsTraceCursor *self, GError **error)
{
  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL;
}

static gboolean
accept_whole (CsTraceCursor *self, const CsTraceBatch *batch, guint count)
{
  CsTraceRecord *last = &batch->records[count - 1];

  if (!batch->is_regular || batch->records->time <= self->buffer->time
      || last->time >= self->end_time)
    return FALSE;

  self->last = last;
  self->latest_time = last->time;
  return TRUE;
}

/* Keeps, of the first @count records of @batch, those that begin a span. */
static void
sift (CsTraceCursor *self, const CsTraceBatch *batch, guint count)
{
  const gint64 track_end = cs_trace_get_track (self->trace, self->track)->extent.end;
  const gint64 end_time = self->end_time;
  const CsTraceRecord *end = batch->records + batch->count;
  CsTraceRecord *kept = self->buffer;
  gint64 kept_time = kept->time;
  gint64 latest_time = self->latest_time;
  gboolean has_unknown = FALSE;

  for (const CsTraceRecord *record = batch->records; record < batch->records + count; record++)
    {
      const gint64 time = record->time;

      if (G_UNLIKELY (time < latest_time || time > track_end
                      || cs_trace_record_is_ahead (record, end, latest_time)))
        {
          cs_trace_note_fault (self->trace, CS_TRACE_FAULT_ORDER, self->track);
          continue;
        }
      if (G_UNLIKELY (time > end_time))
        {
          if (kept_time < end_time)
            (++kept)->time = end_time;
          self->position = G_MAXUINT64;
          break;
        }

      latest_time = time;
      has_unknown |= record->row == CS_ROOT_ROW && time < end_time;
      if (G_LIKELY (time > kept_time))
        (++kept)->time = kept_time = time;
      kept->row = record->row;
    }

  if (has_unknown)
    cs_trace_note_fault (self->trace, CS_TRACE_FAULT_CONTEXT, self->track);
  self->latest_time = latest_time;
  self->last = kept;
}

gboolean
cs_trace_cursor_refill (CsTraceCursor *self)
{
  const guint64 n_records = cs_trace_get_track (self->trace, self->track)->n_records;

  while (self->next == self->last && self->position < n_records && self->error == NULL)
    {
      const guint64 n_left = n_records - self->position;
      const guint count = MIN (n_left, self->step);
      CsTraceBatch batch = { self->buffer + 1, self->position,
                             MIN (n_left, count + CS_TRACE_LOOKAHEAD) };

      *self->buffer = *self->last;
      self->next = self->last = self->buffer;
      if (!cs_progress_update (self->progress, MIN (self->n_read, self->n_expected),
                               self->n_expected, &self->error)
          || !cs_trace_read_batch (self->trace, self->track, &batch, &self->error))
        return FALSE;

      self->n_read += count;
      self->position += count;
      self->step = MIN (4 * self->step, self->capacity);
      if (!accept_whole (self, &batch, count))
        sift (self, &batch, count);
    }
  return self->next != self->last;
}
