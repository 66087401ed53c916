#pragma once

#include "analysis/trace/cs-trace-summary.h"
#include "report/timeline/cs-track-stacks.h"

G_BEGIN_DECLS

/* "1.250 ms": in the unit that suits @latest, with enough digits to resolve @step. */
char *cs_time_dup_label (gint64 time, gint64 latest, gint64 step);

/* A time, with enough digits to resolve the pixels of a picture of @shown. */
char *cs_time_dup_description (gint64 time, CsTimeRange shown);

/* "1.250 s to 1.375 s", with enough digits to give the length to three places, and up to two more
 * if they make an end exact. */
char *cs_time_range_dup_description (CsTimeRange range);

/* Rounds @range so that its description is exact. An end at the end of @extent is kept. The ends
 * move by at most 1/2000 of the length. */
CsTimeRange cs_time_range_round (CsTimeRange range, CsTimeRange extent);

/* "4 of 64 tracks, 1.250 s to 1.375 s". */
char *cs_trace_region_dup_description (const CsTraceRegion *region);
char *cs_trace_part_dup_description (const CsTrace *trace, guint n_taken, CsTimeRange time);

/* The names of the pictures and their key figures, for titles and screen readers. @statistics is
 * optional. */
char *cs_timeline_dup_label (const CsStackCut *cut);
char *cs_timeline_dup_description (const CsTraceRegion *region,
                                   const CsTraceStatistics *statistics);
char *cs_trace_summary_dup_label (const CsTraceSummary *summary);
char *cs_trace_summary_dup_description (const CsTraceSummary *summary);
char *cs_track_stacks_dup_label (const CsTrackStacks *stacks);
char *cs_track_stacks_dup_description (const CsTrackStacks *stacks);

/* Describes the order of @region, which must have one. */
char *cs_track_order_dup_description (const CsTraceRegion *region);

/* A procedure's short name, or an activity's title. */
char *cs_label_dup_name (const CsStackCut *cut, CsLabel label);

G_END_DECLS
