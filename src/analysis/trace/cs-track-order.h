#pragma once

#include "analysis/groups/cs-groups.h"

G_BEGIN_DECLS

/* An order of all tracks of a trace, by their time in some contexts, longest first. Ties keep the
 * trace's order. It is immutable. */
typedef struct
{
  char *name;        /* printable name of those contexts; NULL if sorted by group */
  CsTimeRange range; /* the range in which the times were measured */
  gint64 *times;     /* by track */
  guint *places;     /* by track, from 0 */
} CsTrackOrder;

/* Takes ownership of @times. */
CsTrackOrder *
cs_track_order_new (const char *name, CsTimeRange range, gint64 *times, guint n_tracks);

/* An order with the tracks of each group together, the smallest group first. */
CsTrackOrder *
cs_track_order_new_by_group (const CsThreadList *tracks, CsTimeRange range, const CsGroups *groups);
CsTrackOrder *cs_track_order_ref (CsTrackOrder *self);
void cs_track_order_unref (CsTrackOrder *self);

/* The place of @track in the order. NULL @self means the trace's own order. */
static inline guint
cs_track_order_get_place (const CsTrackOrder *self, guint track)
{
  return self != NULL ? self->places[track] : track;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsTrackOrder, cs_track_order_unref)

G_END_DECLS
