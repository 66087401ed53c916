#pragma once

#include "analysis/narrowing/cs-thread-selection.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* The experiment as if only the selected threads had run. What cannot be added up from their
 * values, such as a stored minimum, is undefined there. */
CsExperiment *cs_select_threads (CsExperiment *experiment, CsThreadSelection *selection);

extern const CsRemoteStep cs_selection_step;

G_END_DECLS
