#pragma once

#include "analysis/trace/cs-trace-moment.h"
#include "analysis/trace/cs-trace-raster.h"

G_BEGIN_DECLS

/* The timeline's cursor: a track and a time, as the property "moment". While the context there is
 * being read, it briefly keeps the previous one. It emits "failed" with the GError of a read. */
#define CS_TYPE_TIMELINE_CURSOR (cs_timeline_cursor_get_type ())
G_DECLARE_FINAL_TYPE (CsTimelineCursor, cs_timeline_cursor, CS, TIMELINE_CURSOR, GObject)

/* The cursor starts halfway along the first track that is not empty. */
CsTimelineCursor *cs_timeline_cursor_new (CsTrace *trace);

const CsTraceMoment *cs_timeline_cursor_get (const CsTimelineCursor *self);
gboolean cs_timeline_cursor_is_busy (const CsTimelineCursor *self);

/* FALSE after a slow or failed read. The context is then CS_NO_ROW, as where there is no record. */
gboolean cs_timeline_cursor_has_context (const CsTimelineCursor *self);
void cs_timeline_cursor_place (CsTimelineCursor *self, guint track, gint64 time);

/* Moves to the middle of @slice, and then to a typical moment in it. For a click on @raster
 * (optional), that is a moment in the procedure that the pixel shows. */
void cs_timeline_cursor_pick (CsTimelineCursor *self,
                              CsTraceRaster *raster,
                              guint track,
                              CsTimeRange slice);

G_END_DECLS
