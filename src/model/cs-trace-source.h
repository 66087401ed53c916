#pragma once

#include "model/cs-tree.h"

G_BEGIN_DECLS

/* Leaves room to add and subtract times. */
#define CS_LATEST_TIME (G_MAXINT64 / 4)

typedef struct
{
  gint64 time; /* in nanoseconds, from 0 to CS_LATEST_TIME */
  CsRow row;   /* the root for an unknown context, and one past the last row for no activity */
} CsTraceRecord;

/* The records of a trace as they are stored. It may be used from several threads at once. */
#define CS_TYPE_TRACE_SOURCE (cs_trace_source_get_type ())
G_DECLARE_INTERFACE (CsTraceSource, cs_trace_source, CS, TRACE_SOURCE, GObject)

struct _CsTraceSourceInterface
{
  GTypeInterface parent_interface;

  const char *(*get_path) (CsTraceSource *self, guint32 slot);
  guint64 (*count_records) (CsTraceSource *self, guint32 slot);
  gboolean (*read) (CsTraceSource *self,
                    guint32 slot,
                    guint64 first,
                    guint count,
                    CsTraceRecord *records,
                    GError **error);
};

/* @slot is that of the line's CsThread. */
const char *cs_trace_source_get_path (CsTraceSource *self, guint32 slot);
guint64 cs_trace_source_count_records (CsTraceSource *self, guint32 slot);
gboolean cs_trace_source_read (CsTraceSource *self,
                               guint32 slot,
                               guint64 first,
                               guint count,
                               CsTraceRecord *records,
                               GError **error);

G_END_DECLS
