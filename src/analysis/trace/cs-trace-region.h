#pragma once

#include "analysis/trace/cs-track-order.h"
#include "model/cs-trace-cursor.h"

G_BEGIN_DECLS

/* A region of a trace: some tracks during a time range. It is immutable. */
typedef struct
{
  CsTrace *trace;
  GArray *tracks; /* of guint, sorted by @order */
  CsTimeRange range;
  CsTrackOrder *order; /* NULL for ascending order */
} CsTraceRegion;

/* @tracks must be in ascending order, or NULL for all. */
CsTraceRegion *cs_trace_region_new (CsTrace *trace, GArray *tracks, CsTimeRange range);
CsTraceRegion *cs_trace_region_new_for_track (CsTrace *trace, guint track, CsTimeRange range);

/* A copy of @self sorted by @order, or for NULL in the trace's order. */
CsTraceRegion *cs_trace_region_new_in_order (const CsTraceRegion *self, CsTrackOrder *order);

/* The tracks of @whole from position @first to @last, which may come in either order. */
CsTraceRegion *
cs_trace_region_new_part (const CsTraceRegion *whole, guint first, guint last, CsTimeRange range);

/* A copy of @self with only the tracks that @other has too. NULL if there are none. */
CsTraceRegion *cs_trace_region_new_on_shared_tracks (const CsTraceRegion *self,
                                                     const CsTraceRegion *other);

CsTraceRegion *cs_trace_region_ref (CsTraceRegion *self);
void cs_trace_region_unref (CsTraceRegion *self);

/* Either may be NULL. */
gboolean cs_trace_region_equal (const CsTraceRegion *self, const CsTraceRegion *other);

static inline guint
cs_trace_region_get_track (const CsTraceRegion *self, guint position)
{
  return g_array_index (self->tracks, guint, position);
}

static inline const CsThread *
cs_trace_region_get_thread (const CsTraceRegion *self, guint position)
{
  return cs_thread_list_get (cs_trace_get_threads (self->trace),
                             cs_trace_region_get_track (self, position));
}

/* The position of @track, or else of the next track in the region's order. That may be one past the
 * end. */
guint cs_trace_region_find (const CsTraceRegion *self, guint track);
gboolean cs_trace_region_contains (const CsTraceRegion *self, guint track);

gboolean cs_trace_region_has_gpu (const CsTraceRegion *self);

/* Estimates the number of records, as if each track's were evenly spaced. */
guint64 cs_trace_region_estimate_records (const CsTraceRegion *self);

/* Does one of @n_parts parts of some work, with a cursor of its own. */
typedef void (*CsTracePartFunc) (CsTraceCursor *cursor,
                                 guint part,
                                 guint n_parts,
                                 gpointer user_data);

/* Runs @func in as many parallel parts as the region's size justifies. Fails if any cursor
 * fails. */
gboolean cs_trace_region_run (const CsTraceRegion *self,
                              CsTracePartFunc func,
                              gpointer user_data,
                              CsProgress *progress,
                              GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsTraceRegion, cs_trace_region_unref)

G_END_DECLS
