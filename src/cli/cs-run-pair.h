#pragma once

#include "analysis/compare/cs-comparison.h"
#include "cli/cs-invocation.h"

G_BEGIN_DECLS

/* Opens the invocation's two profiles, chooses threads and filters in each, and compares them. The
 * comparison becomes the invocation's experiment.
 *
 * @pairing has the labels, cost and scaling, and its units unless they are 0. Either of
 * @metric_names may be NULL. */
CsComparison *cs_open_run_pair (CsInvocation *invocation,
                                CsPairing pairing,
                                const char *const metric_names[CS_N_SIDES],
                                gboolean is_root_only,
                                GError **error);

G_END_DECLS
