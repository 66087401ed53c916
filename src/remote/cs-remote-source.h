#pragma once

#include "model/cs-experiment.h"
#include "rpc/cs-proxy.h"
#include "rpc/cs-thread-description.h"

G_BEGIN_DECLS

/* The values of a profile on another machine, as a CsSummarySource and a CsThreadSource. It cannot
 * scan, so anything that reads whole threads must run on the server. */
#define CS_TYPE_REMOTE_SOURCE (cs_remote_source_get_type ())
G_DECLARE_FINAL_TYPE (CsRemoteSource, cs_remote_source, CS, REMOTE_SOURCE, GObject)

CsSummarySource *cs_remote_source_new_summary (CsProxy *proxy, guint32 n_rows);

#define CS_THREAD_SOURCE_TYPE "(ubay" CS_THREADS_TYPE ")"

GVariant *cs_thread_source_describe (CsThreadSource *source, guint n_inputs);
CsThreadSource *
cs_remote_source_new_threads (CsProxy *proxy, GVariant *description, GError **error);

G_END_DECLS
