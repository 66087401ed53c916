#pragma once

#include "analysis/compare/cs-comparison.h"
#include "cli/cs-invocation.h"

G_BEGIN_DECLS

typedef struct
{
  char *metrics[CS_N_SIDES]; /* either may be NULL */
  CsQueryArguments dev;      /* its time and threads, where they differ from the reference's */
  gboolean takes_means;
} CsRunChoice;

/* Opens the invocation's two profiles, applies threads and filters to each, and compares them. The
 * comparison becomes the invocation's experiment. @pairing supplies the labels, cost and scaling,
 * and the units unless they are 0. */
CsComparison *cs_open_run_pair (CsInvocation *invocation,
                                CsPairing pairing,
                                const CsRunChoice *choice,
                                gboolean is_root_only,
                                GError **error);

G_END_DECLS
