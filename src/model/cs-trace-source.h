#pragma once

#include "model/cs-tree.h"

G_BEGIN_DECLS

/* Leaves room to add or subtract two times. Counted from 1970, it is in February 2116. */
#define CS_LATEST_TIME (G_MAXINT64 / 2)

typedef struct
{
  gint64 time; /* in nanoseconds */
  CsRow row;   /* the root for an unknown context, and one past the last row for no activity */
} CsTraceRecord;

/* How many records after one it takes to tell whether it is ahead of its time. */
#define CS_TRACE_LOOKAHEAD 2

/* Whether @record alone is too late: those after it, of which there are none from @end on, go on in
 * order from @latest, the time before it. Keeping it would lose them all. */
static inline gboolean
cs_trace_record_is_ahead (const CsTraceRecord *record, const CsTraceRecord *end, gint64 latest)
{
  return end - record > CS_TRACE_LOOKAHEAD && record[0].time > record[2].time
         && record[2].time >= record[1].time && record[1].time >= latest;
}

/* Some records to be read. As stored, their times are from 0 to CS_LATEST_TIME. */
typedef struct
{
  CsTraceRecord *records;
  guint64 first;
  guint count;
  gint64 origin;       /* what their times are to count from */
  gboolean is_regular; /* gets whether their times all rise, and their contexts are all known */
} CsTraceBatch;

/* The records of a trace as they are stored. It may be used from several threads at once. */
#define CS_TYPE_TRACE_SOURCE (cs_trace_source_get_type ())
G_DECLARE_INTERFACE (CsTraceSource, cs_trace_source, CS, TRACE_SOURCE, GObject)

struct _CsTraceSourceInterface
{
  GTypeInterface parent_interface;

  const char *(*get_path) (CsTraceSource *self, guint32 slot);
  guint64 (*count_records) (CsTraceSource *self, guint32 slot);
  gboolean (*read) (CsTraceSource *self, guint32 slot, CsTraceBatch *batch, GError **error);
};

/* @slot is that of the track's CsThread. */
const char *cs_trace_source_get_path (CsTraceSource *self, guint32 slot);
guint64 cs_trace_source_count_records (CsTraceSource *self, guint32 slot);
gboolean
cs_trace_source_read (CsTraceSource *self, guint32 slot, CsTraceBatch *batch, GError **error);

G_END_DECLS
