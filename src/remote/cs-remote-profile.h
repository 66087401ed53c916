#pragma once

#include "model/cs-experiment.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* Like cs_open_experiment_with_delimiter(), for a local path or an ssh:// address. A remote
 * profile's tree, metrics and threads are fetched now, and its values when they are needed. */
CsExperiment *
cs_open_location (const char *location, char delimiter, CsProgress *progress, GError **error);

extern const CsRemoteStep cs_profile_step;
extern const CsRemoteCall cs_describe_call;

G_END_DECLS
