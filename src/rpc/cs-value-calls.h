#pragma once

#include "model/cs-experiment.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* The two calls that transfer plain values. Their proxy stands for an experiment. */
extern const CsRemoteCall cs_columns_call;
extern const CsRemoteCall cs_add_rows_call;

/* As cs_summary_source_read(), for a tree of @n_rows. */
gboolean cs_proxy_read_columns (CsProxy *proxy,
                                guint32 n_rows,
                                const CsColumnRequest *requests,
                                guint n_requests,
                                CsProgress *progress,
                                GError **error);

/* As cs_thread_source_add_rows(), on the source that has the group and the threads of @source. */
gboolean cs_proxy_add_rows (CsProxy *proxy,
                            CsThreadSource *source,
                            CsInput input,
                            const GArray *rows,
                            double *values,
                            CsProgress *progress,
                            GError **error);

G_END_DECLS
