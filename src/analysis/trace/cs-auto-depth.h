#pragma once

#include "analysis/trace/cs-stack-cut.h"
#include "analysis/trace/cs-trace-region.h"

G_BEGIN_DECLS

/* The depth at which a region's tracks best show their phases, judged from a few records. It is the
 * shallowest at which they vary nearly as much as at any depth. @cut supplies the stacks. Returns 0
 * on failure. */
guint cs_find_auto_depth (const CsTraceRegion *region,
                          const CsStackCut *cut,
                          CsProgress *progress,
                          GError **error);

G_END_DECLS
