#pragma once

#include "analysis/trace/cs-trace-moment.h"
#include "analysis/trace/cs-trace-raster.h"

G_BEGIN_DECLS

/* A track and a time, as the property "moment". Until the context there has been read, it keeps the
 * one that it had, but only for a moment. "failed" gives the GError of a read. */
#define CS_TYPE_TIMELINE_CURSOR (cs_timeline_cursor_get_type ())
G_DECLARE_FINAL_TYPE (CsTimelineCursor, cs_timeline_cursor, CS, TIMELINE_CURSOR, GObject)

/* It starts halfway along the first track that holds any time. */
CsTimelineCursor *cs_timeline_cursor_new (CsTrace *trace);

const CsTraceMoment *cs_timeline_cursor_get (const CsTimelineCursor *self);
gboolean cs_timeline_cursor_is_busy (const CsTimelineCursor *self);

/* FALSE after a slow or failed read. The context is then CS_NO_ROW, as where there is no record. */
gboolean cs_timeline_cursor_has_context (const CsTimelineCursor *self);
void cs_timeline_cursor_place (CsTimelineCursor *self, guint track, gint64 time);

/* Goes to the middle of @slice, and then to a typical moment of it. For a click on @raster
 * (optional), that is one of the procedure that the pixel shows. */
void cs_timeline_cursor_pick (CsTimelineCursor *self,
                              CsTraceRaster *raster,
                              guint track,
                              CsTimeRange slice);

G_END_DECLS
