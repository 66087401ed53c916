#pragma once

#include "analysis/trace/cs-stack-cut.h"
#include "analysis/trace/cs-trace-region.h"

G_BEGIN_DECLS

/* The depth at which a region's tracks show their phases, judged from a few of its records:
 * the shallowest at which they vary nearly as much as they do at any. @cut gives the stacks.
 * Returns 0 on failure. */
guint cs_find_auto_depth (const CsTraceRegion *region,
                          const CsStackCut *cut,
                          CsProgress *progress,
                          GError **error);

G_END_DECLS
