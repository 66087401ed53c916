#include "model/cs-trace-source.h"

G_DEFINE_INTERFACE (CsTraceSource, cs_trace_source, G_TYPE_OBJECT)

static void
cs_trace_source_default_init (CsTraceSourceInterface *iface)
{
}

const char *
cs_trace_source_get_path (CsTraceSource *self, guint32 slot)
{
  return CS_TRACE_SOURCE_GET_IFACE (self)->get_path (self, slot);
}

guint64
cs_trace_source_count_records (CsTraceSource *self, guint32 slot)
{
  return CS_TRACE_SOURCE_GET_IFACE (self)->count_records (self, slot);
}

gboolean
cs_trace_source_read (CsTraceSource *self, guint32 slot, CsTraceBatch *batch, GError **error)
{
  return CS_TRACE_SOURCE_GET_IFACE (self)->read (self, slot, batch, error);
}
