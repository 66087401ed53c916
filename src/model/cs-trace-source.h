#pragma once

#include "model/cs-tree.h"

G_BEGIN_DECLS

/* Leaves room to add and subtract times. */
#define CS_LATEST_TIME (G_MAXINT64 / 4)

typedef struct
{
  gint64 time; /* in nanoseconds */
  CsRow row;   /* the root for an unknown context, and one past the last row for no activity */
} CsTraceRecord;

/* Some records to be read. */
typedef struct
{
  CsTraceRecord *records;
  guint64 first;
  guint count;
  gint64
    origin; /* what their times are to count from; as stored, they are from 0 to CS_LATEST_TIME */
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

/* @slot is that of the line's CsThread. */
const char *cs_trace_source_get_path (CsTraceSource *self, guint32 slot);
guint64 cs_trace_source_count_records (CsTraceSource *self, guint32 slot);
gboolean
cs_trace_source_read (CsTraceSource *self, guint32 slot, CsTraceBatch *batch, GError **error);

G_END_DECLS
