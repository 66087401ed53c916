#pragma once

#include "model/cs-tree.h"

G_BEGIN_DECLS

/* The latest allowed time, which leaves room to add or subtract two times. Counted from 1970, it is
 * in February 2116. */
#define CS_LATEST_TIME (G_MAXINT64 / 2)

typedef struct
{
  gint64 time; /* in nanoseconds */
  CsRow row;   /* the root for an unknown context, and one past the last row for no activity */
} CsTraceRecord;

/* How many following records are needed to tell whether a record's time is too late. */
#define CS_TRACE_LOOKAHEAD 2

/* Whether the time of @record is an outlier: the records after it, up to @end, continue in order
 * from @latest, the time before it. Keeping it would put them all out of order. */
static inline gboolean
cs_trace_record_is_ahead (const CsTraceRecord *record, const CsTraceRecord *end, gint64 latest)
{
  return end - record > CS_TRACE_LOOKAHEAD && record[0].time > record[2].time
         && record[2].time >= record[1].time && record[1].time >= latest;
}

/* A batch of records to read. As stored, their times are from 0 to CS_LATEST_TIME. */
typedef struct
{
  CsTraceRecord *records;
  guint64 first;
  guint count;
  gint64 origin;       /* the time that becomes 0 */
  gboolean is_regular; /* set to whether all times rise, and all contexts are known */
} CsTraceBatch;

/* The records of a trace as they are stored. Several threads may use it at once. */
#define CS_TYPE_TRACE_SOURCE (cs_trace_source_get_type ())
G_DECLARE_INTERFACE (CsTraceSource, cs_trace_source, CS, TRACE_SOURCE, GObject)

struct _CsTraceSourceInterface
{
  GTypeInterface parent_interface;

  const char *(*get_path) (CsTraceSource *self, guint32 slot);
  guint64 (*count_records) (CsTraceSource *self, guint32 slot);
  gboolean (*read) (CsTraceSource *self, guint32 slot, CsTraceBatch *batch, GError **error);
};

/* @slot is the slot of the track's CsThread. */
const char *cs_trace_source_get_path (CsTraceSource *self, guint32 slot);
guint64 cs_trace_source_count_records (CsTraceSource *self, guint32 slot);
gboolean
cs_trace_source_read (CsTraceSource *self, guint32 slot, CsTraceBatch *batch, GError **error);

G_END_DECLS
