#pragma once

#include "analysis/trace/cs-trace-region.h"
#include "analysis/trace/cs-track-choice.h"

G_BEGIN_DECLS

/* A saved position in a timeline: what was visible, the depth and the cursor. Tracks are numbered
 * as in the trace. */
typedef struct
{
  CsTrackChoice *choice;
  CsTimeRange range;
  guint first_track;
  guint last_track;
  guint n_tracks; /* the chosen tracks from the first to the last */
  guint depth;    /* from 1, or CS_DEEPEST */
  guint cursor_track;
  gint64 cursor_time;
} CsTracePosition;

/* @visible has consecutive tracks among those that @choice selects, in the trace's order. */
CsTracePosition *cs_trace_position_new (const CsTrackChoice *choice,
                                        const CsTraceRegion *visible,
                                        guint depth,
                                        guint cursor_track,
                                        gint64 cursor_time);
CsTracePosition *cs_trace_position_copy (const CsTracePosition *self);
void cs_trace_position_free (CsTracePosition *self);

/* A fingerprint that distinguishes a trace from a later run at the same path. It reads no
 * records. */
char *cs_trace_dup_fingerprint (const CsTrace *trace);

/* The position as a floating a{sv}. @fingerprint is that of its trace. */
GVariant *cs_trace_position_serialize (const CsTracePosition *self, const char *fingerprint);

/* Parses @stored, which may be any a{sv}. It fails, and never adjusts, unless that is a valid
 * position in @trace, which has @fingerprint. */
CsTracePosition *cs_trace_position_parse (GVariant *stored,
                                          const CsTrace *trace,
                                          const char *fingerprint,
                                          GError **error);

/* The tracks that the position's choice selects. This is as slow as cs_choose_tracks(). It fails if
 * the visible tracks or the cursor are not among them. */
GArray *
cs_trace_position_choose_tracks (const CsTracePosition *self, CsTrace *trace, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsTracePosition, cs_trace_position_free)

G_END_DECLS
