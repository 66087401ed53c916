#pragma once

#include "model/cs-experiment.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* A CsTraceOpener whose data is the proxy of the experiment. */
CsTrace *cs_remote_trace_open (const CsExperiment *experiment,
                               gpointer proxy,
                               CsProgress *progress,
                               GError **error);

/* On a server: the same experiment with its trace open, and the warnings from opening it. */
extern const CsRemoteStep cs_trace_step;
extern const CsRemoteCall cs_tracks_call;

G_END_DECLS
