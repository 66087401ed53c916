#include "app/state/cs-navigator.h"

#include "report/timeline/cs-time-scale.h"

#define DEBOUNCE_MS 150
#define LONGEST_PAUSE (600 * G_TIME_SPAN_MILLISECOND)

/* Which tracks there are to see, and in what order. */
typedef struct
{
  CsTrackChoice *choice;
  CsTraceRegion *chosen; /* the tracks that it takes, whatever the limit */
  guint visit;
} Lineup;

/* Each recalled position begins one. These are as they were when it was last left. */
typedef struct
{
  guint depth;
  CsTraceMoment cursor;
} Visit;

struct _CsNavigator
{
  GObject parent_instance;

  CsCutLoader *cuts;
  CsTimelineCursor *cursor;

  /* All that there have been, since a visible area may name any. */
  GArray *lineups;
  GArray *visits;

  guint lineup;
  CsViewport viewport;
  CsTraceRegion *limit;
  CsTraceRegion *whole;
  CsTraceRegion *visible;
  gboolean is_overruled;
  gint64 last_move_time;
  guint debounce_source;
};

G_DEFINE_FINAL_TYPE (CsNavigator, cs_navigator, G_TYPE_OBJECT)

static void
stopped_moving_cb (gpointer user_data)
{
  CsNavigator *self = user_data;

  self->debounce_source = 0;
  g_signal_emit_by_name (self, "stopped-moving");
}

static void
clear_lineup (gpointer data)
{
  Lineup *lineup = data;

  cs_track_choice_free (lineup->choice);
  cs_trace_region_unref (lineup->chosen);
}

static Lineup *
get_lineup (const CsNavigator *self)
{
  return &g_array_index (self->lineups, Lineup, self->lineup);
}

static void
add_lineup (CsNavigator *self, const CsTrackChoice *choice, CsTraceRegion *chosen, guint visit)
{
  const Lineup lineup = { cs_track_choice_copy (choice), cs_trace_region_ref (chosen), visit };

  self->lineup = g_array_append_vals (self->lineups, &lineup, 1)->len - 1;
}

/* NULL if the limit leaves no track. */
static CsTraceRegion *
dup_limited (const CsNavigator *self, CsTraceRegion *chosen)
{
  return self->limit != NULL ? cs_trace_region_new_on_shared_tracks (chosen, self->limit)
                             : cs_trace_region_ref (chosen);
}

static void
show (CsNavigator *self, CsViewport viewport, gboolean is_gradual)
{
  CsTraceRegion *chosen = get_lineup (self)->chosen;
  g_autoptr (CsTraceRegion) before = self->whole;
  const gboolean was_overruled = self->is_overruled;

  self->whole = dup_limited (self, chosen);
  self->is_overruled = self->whole == NULL;
  if (self->is_overruled)
    self->whole = cs_trace_region_new_in_order (self->limit, chosen->order);

  self->viewport = cs_viewport_clamp (viewport, self->whole);
  g_clear_pointer (&self->visible, cs_trace_region_unref);
  self->visible = cs_viewport_dup_region (self->viewport, self->whole);
  self->last_move_time = 0;
  g_clear_handle_id (&self->debounce_source, g_source_remove);
  self->debounce_source = g_timeout_add_once (DEBOUNCE_MS, stopped_moving_cb, self);

  g_signal_emit_by_name (self, "moved", is_gradual);
  if (!cs_trace_region_equal (self->whole, before) || self->is_overruled != was_overruled)
    g_object_notify (G_OBJECT (self), "whole");
  g_object_notify (G_OBJECT (self), "visible");
}

static void
show_all_tracks (CsNavigator *self)
{
  show (self, (CsViewport){ self->viewport.range, 0, G_MAXUINT }, FALSE);
  cs_navigator_fetch_cursor (self);
}

static void
cs_navigator_finalize (GObject *object)
{
  CsNavigator *self = CS_NAVIGATOR (object);

  g_clear_handle_id (&self->debounce_source, g_source_remove);
  g_clear_object (&self->cuts);
  g_clear_object (&self->cursor);
  g_clear_pointer (&self->limit, cs_trace_region_unref);
  g_clear_pointer (&self->whole, cs_trace_region_unref);
  g_clear_pointer (&self->visible, cs_trace_region_unref);
  g_array_unref (self->lineups);
  g_array_unref (self->visits);

  G_OBJECT_CLASS (cs_navigator_parent_class)->finalize (object);
}

static void
cs_navigator_class_init (CsNavigatorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_navigator_finalize;

  cs_class_add_field (klass, "whole", G_TYPE_POINTER, offsetof (CsNavigator, whole));
  cs_class_add_field (klass, "visible", G_TYPE_POINTER, offsetof (CsNavigator, visible));
  cs_class_add_signal (klass, "moved", G_TYPE_BOOLEAN);
  cs_class_add_signal (klass, "stopped-moving", G_TYPE_NONE);
  cs_class_add_signal (klass, "recalled", G_TYPE_NONE);
}

static void
cs_navigator_init (CsNavigator *self)
{
  self->lineups = g_array_new (FALSE, FALSE, sizeof (Lineup));
  g_array_set_clear_func (self->lineups, clear_lineup);
  self->visits = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Visit)), 1);
}

CsNavigator *
cs_navigator_new (CsTrace *trace, CsCutLoader *cuts, CsTimelineCursor *cursor)
{
  CsNavigator *self = g_object_new (CS_TYPE_NAVIGATOR, NULL);
  const CsTrackChoice choice = cs_track_choice_get_default (trace);
  g_autoptr (GArray) tracks = cs_choose_tracks (trace, &choice);
  g_autoptr (CsTraceRegion) chosen =
    cs_trace_region_new (trace, tracks, cs_trace_get_extent (trace));

  self->cuts = g_object_ref (cuts);
  self->cursor = g_object_ref (cursor);
  self->viewport.range = chosen->range;
  add_lineup (self, &choice, chosen, 0);
  show_all_tracks (self);
  return self;
}

CsTraceRegion *
cs_navigator_get_whole (const CsNavigator *self)
{
  return self->whole;
}

CsTraceRegion *
cs_navigator_get_visible (const CsNavigator *self)
{
  return self->visible;
}

CsViewport
cs_navigator_get_viewport (const CsNavigator *self)
{
  return self->viewport;
}

const CsTrackChoice *
cs_navigator_get_choice (const CsNavigator *self)
{
  return get_lineup (self)->choice;
}

gboolean
cs_navigator_is_overruled (const CsNavigator *self)
{
  return self->is_overruled;
}

gboolean
cs_navigator_choose_tracks (CsNavigator *self, const CsTrackChoice *choice, GArray *tracks)
{
  Lineup *lineup = get_lineup (self);
  g_autoptr (CsTraceRegion) ascending =
    cs_trace_region_new (self->whole->trace, tracks, self->whole->range);
  g_autoptr (CsTraceRegion) chosen = cs_trace_region_new_in_order (ascending, self->whole->order);
  g_autoptr (CsTraceRegion) whole = tracks->len > 0 ? dup_limited (self, chosen) : NULL;

  /* Another way to say the same tracks is no move, so going back must not undo it. */
  if (cs_trace_region_equal (chosen, lineup->chosen))
    {
      g_autoptr (CsTrackChoice) before G_GNUC_UNUSED = lineup->choice;

      lineup->choice = cs_track_choice_copy (choice);
      return TRUE;
    }
  if (whole == NULL)
    return FALSE;

  add_lineup (self, choice, chosen, lineup->visit);
  show_all_tracks (self);
  return TRUE;
}

void
cs_navigator_sort (CsNavigator *self, CsTrackOrder *order)
{
  const Lineup *lineup = get_lineup (self);
  g_autoptr (CsTraceRegion) chosen = cs_trace_region_new_in_order (lineup->chosen, order);

  add_lineup (self, lineup->choice, chosen, lineup->visit);
  show (self, (CsViewport){ self->viewport.range, 0, self->viewport.n_tracks }, FALSE);
}

void
cs_navigator_set_limit (CsNavigator *self, CsTraceRegion *limit)
{
  if (cs_trace_region_equal (limit, self->limit))
    return;

  g_clear_pointer (&self->limit, cs_trace_region_unref);
  self->limit = limit != NULL ? cs_trace_region_ref (limit) : NULL;
  show_all_tracks (self);
}

static gboolean
is_elsewhere (const CsNavigator *self, CsViewport viewport)
{
  return !cs_viewport_equal (cs_viewport_clamp (viewport, self->whole), self->viewport);
}

void
cs_navigator_move (CsNavigator *self, CsViewport viewport)
{
  const gint64 now = g_get_monotonic_time ();

  if (!is_elsewhere (self, viewport))
    return;

  show (self, viewport, now - self->last_move_time <= LONGEST_PAUSE);
  self->last_move_time = now;
}

void
cs_navigator_jump (CsNavigator *self, CsViewport viewport)
{
  if (is_elsewhere (self, viewport))
    show (self, viewport, FALSE);
}

void
cs_navigator_zoom (CsNavigator *self, double time_factor, double track_factor)
{
  const CsTraceRegion *visible = self->visible;
  const CsTraceMoment *cursor = cs_timeline_cursor_get (self->cursor);
  const double x = cs_time_scale_get_x (&(CsTimeScale){ visible->range, 0, 1 }, cursor->time);
  const double y = cs_trace_region_contains (visible, cursor->track)
                     ? (cs_trace_region_find (visible, cursor->track) + 0.5) / visible->tracks->len
                     : 0.5;
  CsViewport viewport = cs_navigator_get_viewport (self);

  viewport = cs_viewport_zoom_time (viewport, x >= 0 && x <= 1 ? x : 0.5, time_factor, self->whole);
  cs_navigator_move (self, cs_viewport_zoom_tracks (viewport, y, track_factor, self->whole));
}

void
cs_navigator_fetch_cursor (CsNavigator *self)
{
  const CsTraceRegion *visible = self->visible;
  const CsTraceMoment *cursor = cs_timeline_cursor_get (self->cursor);
  const guint position = cs_trace_region_find (visible, cursor->track);
  const guint track = cs_trace_region_get_track (visible, MIN (position, visible->tracks->len - 1));
  const gint64 time = CLAMP (cursor->time, visible->range.start, visible->range.end - 1);

  if (track != cursor->track || time != cursor->time)
    cs_timeline_cursor_place (self->cursor, track, time);
}

void
cs_navigator_reveal_cursor (CsNavigator *self)
{
  const CsTraceMoment *cursor = cs_timeline_cursor_get (self->cursor);

  cs_navigator_move (self, cs_viewport_reveal (cs_navigator_get_viewport (self),
                                               cs_trace_region_find (self->whole, cursor->track),
                                               cursor->time));
}

GVariant *
cs_navigator_describe_visible_area (const CsNavigator *self)
{
  return g_variant_new ("(uxxdd)", self->lineup, self->viewport.range.start,
                        self->viewport.range.end, self->viewport.first_track,
                        self->viewport.n_tracks);
}

static void
leave_visit (CsNavigator *self)
{
  g_array_index (self->visits, Visit, get_lineup (self)->visit) =
    (Visit){ cs_cut_loader_get_depth (self->cuts), *cs_timeline_cursor_get (self->cursor) };
}

static void
enter_visit (CsNavigator *self)
{
  const Visit visit = g_array_index (self->visits, Visit, get_lineup (self)->visit);

  cs_cut_loader_set_depth (self->cuts, visit.depth);
  cs_timeline_cursor_place (self->cursor, visit.cursor.track, visit.cursor.time);
}

void
cs_navigator_restore_visible_area (CsNavigator *self, GVariant *visible_area)
{
  const guint lineup = self->lineup;
  const guint visit = get_lineup (self)->visit;
  CsViewport viewport;

  leave_visit (self);
  g_variant_get (visible_area, "(uxxdd)", &self->lineup, &viewport.range.start, &viewport.range.end,
                 &viewport.first_track, &viewport.n_tracks);
  show (self, viewport, FALSE);
  if (self->lineup != lineup)
    g_signal_emit_by_name (self, "recalled");
  if (get_lineup (self)->visit != visit)
    enter_visit (self);
  else if (!cs_trace_region_contains (self->whole, cs_timeline_cursor_get (self->cursor)->track))
    cs_navigator_fetch_cursor (self);
}

CsTracePosition *
cs_navigator_dup_position (const CsNavigator *self)
{
  const Lineup *lineup = get_lineup (self);
  const CsTraceMoment *cursor = cs_timeline_cursor_get (self->cursor);
  g_autoptr (CsTraceRegion) chosen =
    self->is_overruled ? cs_trace_region_new (self->whole->trace, NULL, self->whole->range)
                       : cs_trace_region_new_in_order (lineup->chosen, NULL);
  g_autoptr (CsTraceRegion) run =
    cs_viewport_dup_region (cs_viewport_around (self->visible, chosen), chosen);

  return cs_trace_position_new (self->is_overruled ? &CS_ALL_TRACKS : lineup->choice, run,
                                cs_cut_loader_get_depth (self->cuts), cursor->track, cursor->time);
}

void
cs_navigator_recall (CsNavigator *self, const CsTracePosition *position, GArray *tracks)
{
  g_autoptr (CsTraceRegion) chosen =
    cs_trace_region_new (self->whole->trace, tracks, self->whole->range);
  const CsTraceMoment *cursor = cs_timeline_cursor_get (self->cursor);
  const CsViewport viewport = { position->range,
                                cs_trace_region_find (chosen, position->first_track),
                                position->n_tracks };
  const Visit visit = { position->depth, { position->cursor_track, position->cursor_time } };

  g_return_if_fail (self->limit == NULL);

  /* Going to where one is makes no step. */
  if (!cs_track_choice_equal (position->choice, cs_navigator_get_choice (self))
      || self->whole->order != NULL || is_elsewhere (self, viewport)
      || visit.depth != cs_cut_loader_get_depth (self->cuts) || visit.cursor.track != cursor->track
      || visit.cursor.time != cursor->time)
    {
      leave_visit (self);
      add_lineup (self, position->choice, chosen,
                  g_array_append_vals (self->visits, &visit, 1)->len - 1);
      show (self, viewport, FALSE);
      enter_visit (self);
    }
  g_signal_emit_by_name (self, "recalled");
}
