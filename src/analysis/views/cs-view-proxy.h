#pragma once

#include "analysis/cs-view.h"
#include "rpc/cs-experiment-description.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* On a server: a view with the same rows, and with no metrics. */
extern const CsRemoteStep cs_view_step;

/* The proxy of such a view, which has the values of @group; NULL if they are on this machine. */
CsProxy *cs_view_find_proxy (const CsView *view, guint group);

/* Describes rows so that any equal view can find them. Row numbers will not do, since those of
 * merged rows depend on the order in which they were built. */
#define CS_ROWS_TYPE "(ayayay)"

GVariant *cs_view_describe_rows (const CsView *view, const CsRow *rows, guint n_rows);

/* The described rows, as a non-empty array of CsRow. */
GArray *cs_view_find_described_rows (const CsView *view, GVariant *description, GError **error);

#define CS_THREAD_OPTIONS_TYPE "(uuu)"

GVariant *cs_thread_options_describe (const CsThreadOptions *options);
gboolean cs_thread_options_parse (CsThreadOptions *options, GVariant *description, GError **error);

G_END_DECLS
