#pragma once

#include "model/cs-trace.h"

G_BEGIN_DECLS

/* A non-empty interval that one track spends in one context. */
typedef struct
{
  gint64 start;
  gint64 end;
  CsRow row;
} CsSpan;

/* Iterates over part of a track in order of time, with a small buffer. For use by one thread. Its
 * spans cover that part exactly, even in a damaged trace. The first failure is kept, and ends the
 * iteration. */
typedef struct
{
  CsTraceRecord *next;
  CsTraceRecord *last; /* where the buffer's last span ends */

  CsTrace *trace;
  CsProgress *progress;
  guint64 n_expected;
  guint64 n_read;
  GError *error;

  CsTraceRecord *buffer;
  guint capacity;
  guint step;

  guint track;
  guint64 position;
  gint64 latest_time; /* of the records that were in order */
  gint64 end_time;
} CsTraceCursor;

#define CS_TRACE_CURSOR_FULL_CAPACITY 8192

/* Borrows @trace and @progress. Progress is complete after @n_expected records. */
CsTraceCursor *
cs_trace_cursor_new (CsTrace *trace, guint capacity, CsProgress *progress, guint64 n_expected);
void cs_trace_cursor_free (CsTraceCursor *self);

/* Starts on @range of @track, which it finds by binary search. */
void cs_trace_cursor_begin (CsTraceCursor *self, guint track, CsTimeRange range);

gboolean cs_trace_cursor_check (const CsTraceCursor *self, GError **error);

gboolean cs_trace_cursor_refill (CsTraceCursor *self);

/* Takes the next span, or the part of it before @until. The rest is left for the next call. */
static inline gboolean
cs_trace_cursor_take (CsTraceCursor *self, gint64 until, CsSpan *span)
{
  CsTraceRecord *record;

  if (G_UNLIKELY (self->next == self->last) && !cs_trace_cursor_refill (self))
    return FALSE;

  record = self->next;
  *span = (CsSpan){ record[0].time, record[1].time, record->row };
  if (G_LIKELY (span->end <= until))
    {
      self->next++;
      return TRUE;
    }
  if (span->start >= until)
    return FALSE;

  record->time = span->end = until;
  return TRUE;
}

typedef void (*CsSpanFunc) (CsRow row, gint64 time, gpointer user_data);

/* Calls @func for all spans before @until. This is quicker than taking them one by one, if @func
 * can be inlined. */
G_ALWAYS_INLINE static inline void
cs_trace_cursor_visit (CsTraceCursor *self, gint64 until, CsSpanFunc func, gpointer user_data)
{
  CsSpan span;

  do
    {
      CsTraceRecord *record = self->next;

      for (const CsTraceRecord *last = self->last; record < last && record[1].time <= until;
           record++)
        func (record->row, record[1].time - record[0].time, user_data);
      self->next = record;

      if (!cs_trace_cursor_take (self, until, &span))
        return;
      func (span.row, span.end - span.start, user_data);
    }
  while (span.end < until);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsTraceCursor, cs_trace_cursor_free)

G_END_DECLS
