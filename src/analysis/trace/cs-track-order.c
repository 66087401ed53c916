#include "analysis/trace/cs-track-order.h"

static int
compare_times (gconstpointer first, gconstpointer second, gpointer times)
{
  const gint64 a = ((const gint64 *) times)[*(const guint *) first];
  const gint64 b = ((const gint64 *) times)[*(const guint *) second];

  return (a < b) - (a > b);
}

CsTrackOrder *
cs_track_order_new (const char *name, CsTimeRange range, gint64 *times, guint n_tracks)
{
  CsTrackOrder *self = g_atomic_rc_box_new (CsTrackOrder);
  g_autoptr (GArray) tracks = g_array_sized_new (FALSE, FALSE, sizeof (guint), n_tracks);

  *self = (CsTrackOrder){ g_strdup (name), range, times, g_new (guint, n_tracks) };
  for (guint track = 0; track < n_tracks; track++)
    g_array_append_val (tracks, track);
  g_array_sort_with_data (tracks, compare_times, times);
  for (guint place = 0; place < n_tracks; place++)
    self->places[g_array_index (tracks, guint, place)] = place;
  return self;
}

CsTrackOrder *
cs_track_order_new_by_group (const CsThreadList *tracks, CsTimeRange range, const CsGroups *groups)
{
  const guint n_tracks = cs_thread_list_get_length (tracks);
  gint64 *keys = g_new (gint64, n_tracks);

  for (guint track = 0; track < n_tracks; track++)
    keys[track] = (cs_groups_find (groups, cs_thread_list_get (tracks, track)) + 1)
                  % (cs_groups_get_length (groups) + 1);
  return cs_track_order_new (NULL, range, keys, n_tracks);
}

CsTrackOrder *
cs_track_order_ref (CsTrackOrder *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_order (gpointer data)
{
  CsTrackOrder *self = data;

  g_free (self->name);
  g_free (self->times);
  g_free (self->places);
}

void
cs_track_order_unref (CsTrackOrder *self)
{
  g_atomic_rc_box_release_full (self, clear_order);
}
