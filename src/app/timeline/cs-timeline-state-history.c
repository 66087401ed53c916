#include "analysis/trace/cs-line-choice.h"
#include "app/timeline/cs-timeline-state-private.h"
#include "report/timeline/cs-time-scale.h"

#define SETTLING_MS 150
#define LONGEST_PAUSE (600 * G_TIME_SPAN_MILLISECOND)

static void
settled_cb (gpointer user_data)
{
  CsTimelineState *self = user_data;

  self->settle_source = 0;
  g_signal_emit_by_name (self, "settled");
}

static void
show_step (CsTimelineState *self)
{
  g_clear_pointer (&self->visible, cs_trace_region_unref);
  self->visible = cs_viewport_dup_region (cs_timeline_state_get_viewport (self), self->whole);

  g_clear_handle_id (&self->settle_source, g_source_remove);
  self->settle_source = g_timeout_add_once (SETTLING_MS, settled_cb, self);
}

void
cs_timeline_state_start_history (CsTimelineState *self, CsTimeRange range)
{
  const CsViewport viewport = { range, 0, self->whole->lines->len };

  g_array_set_size (self->history, 0);
  g_array_append_val (self->history, viewport);
  self->step = 0;
  self->last_move_time = 0;
  show_step (self);
}

CsViewport
cs_timeline_state_get_viewport (const CsTimelineState *self)
{
  return g_array_index (self->history, CsViewport, self->step);
}

CsTraceRegion *
cs_timeline_state_get_visible (const CsTimelineState *self)
{
  return self->visible;
}

void
cs_timeline_state_move (CsTimelineState *self, CsViewport viewport)
{
  const gint64 now = g_get_monotonic_time ();

  viewport = cs_viewport_clamp (viewport, self->whole);
  if (cs_viewport_equal (viewport, cs_timeline_state_get_viewport (self)))
    return;

  self->step += now - self->last_move_time > LONGEST_PAUSE;
  self->last_move_time = now;
  g_array_set_size (self->history, self->step);
  g_array_append_val (self->history, viewport);
  show_step (self);
  g_signal_emit_by_name (self, "moved");
}

void
cs_timeline_state_jump (CsTimelineState *self, CsViewport viewport)
{
  self->last_move_time = 0;
  cs_timeline_state_move (self, viewport);
  self->last_move_time = 0;
}

void
cs_timeline_state_zoom (CsTimelineState *self, double time_factor, double line_factor)
{
  const CsTraceRegion *visible = self->visible;
  const CsTimeScale scale = { visible->range, 0, 1 };
  const double x = cs_time_scale_get_x (&scale, self->cursor.time);
  const double y =
    cs_lines_contain (visible->lines, self->cursor.line)
      ? (cs_lines_find (visible->lines, self->cursor.line) + 0.5) / visible->lines->len
      : 0.5;
  CsViewport viewport = cs_timeline_state_get_viewport (self);

  viewport = cs_viewport_zoom_time (viewport, x >= 0 && x <= 1 ? x : 0.5, time_factor, self->whole);
  cs_timeline_state_move (self, cs_viewport_zoom_lines (viewport, y, line_factor, self->whole));
}

void
cs_timeline_state_reveal_cursor (CsTimelineState *self)
{
  const guint position = cs_lines_find (self->whole->lines, self->cursor.line);

  cs_timeline_state_move (
    self, cs_viewport_reveal (cs_timeline_state_get_viewport (self), position, self->cursor.time));
}

gboolean
cs_timeline_state_can_go (const CsTimelineState *self, int direction)
{
  return direction < 0 ? self->step > 0 : self->step + 1 < self->history->len;
}

void
cs_timeline_state_go (CsTimelineState *self, int direction)
{
  g_return_if_fail (cs_timeline_state_can_go (self, direction));

  self->step += direction;
  self->last_move_time = 0;
  show_step (self);
  g_signal_emit_by_name (self, "moved");
}
