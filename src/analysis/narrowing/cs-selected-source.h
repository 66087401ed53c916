#pragma once

#include "analysis/narrowing/cs-thread-selection.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* The experiment as if only the selected threads had run. Values that cannot be summed from theirs,
 * such as a stored minimum, are undefined. */
CsExperiment *cs_select_threads (CsExperiment *experiment, CsThreadSelection *selection);

extern const CsRemoteStep cs_selection_step;

G_END_DECLS
