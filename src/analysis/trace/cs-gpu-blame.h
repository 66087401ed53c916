#pragma once

#include "analysis/trace/cs-trace-statistics.h"

G_BEGIN_DECLS

/* By row, the idle row included: whether a GPU stream there is at work. It is not in <gpu sync>. */
guint8 *cs_find_gpu_work (const CsTree *tree);

gboolean cs_trace_region_has_gpu (const CsTraceRegion *region);

/* Divides the time in which none of a rank's GPU streams works equally among the procedures of its
 * running CPU threads. Only the region's lines count, and ranks without a GPU line are skipped. */
CsTraceStatistics *cs_blame_gpu_idleness (const CsTraceRegion *region,
                                          CsStackCut *cut,
                                          CsProgress *progress,
                                          GError **error);

G_END_DECLS
