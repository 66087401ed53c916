#include "analysis/trace/cs-line-choice.h"
#include "app/timeline/cs-timeline-state-private.h"
#include "report/timeline/cs-time-scale.h"

#define SETTLING_MS 150
#define LONGEST_PAUSE (600 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  CsLineChoice *choice;
  CsTraceRegion *whole;
  CsViewport viewport;
  gboolean is_recalled;

  /* As they were when it was last left. They come back only across a recalled step. */
  guint depth;
  CsTraceMoment cursor;
} Step;

static void
settled_cb (gpointer user_data)
{
  CsTimelineState *self = user_data;

  self->settle_source = 0;
  g_signal_emit_by_name (self, "settled");
}

static void
clear_step (gpointer data)
{
  Step *step = data;

  cs_line_choice_free (step->choice);
  cs_trace_region_unref (step->whole);
}

static Step *
get_step (const CsTimelineState *self, guint position)
{
  return &g_array_index (self->history, Step, position);
}

/* Puts it in the place of the current step and all after that, which @choice and @whole may belong
 * to. */
static void
set_step (CsTimelineState *self,
          const CsLineChoice *choice,
          CsTraceRegion *whole,
          CsViewport viewport)
{
  const Step step = { cs_line_choice_copy (choice), cs_trace_region_ref (whole), viewport };

  g_array_set_size (self->history, self->step);
  g_array_append_val (self->history, step);
}

static void
show_step (CsTimelineState *self)
{
  const Step *step = get_step (self, self->step);

  g_clear_pointer (&self->whole, cs_trace_region_unref);
  g_clear_pointer (&self->visible, cs_trace_region_unref);
  self->whole = cs_trace_region_ref (step->whole);
  self->visible = cs_viewport_dup_region (step->viewport, self->whole);

  g_clear_handle_id (&self->settle_source, g_source_remove);
  self->settle_source = g_timeout_add_once (SETTLING_MS, settled_cb, self);
}

void
cs_timeline_state_start_history (CsTimelineState *self,
                                 const CsLineChoice *choice,
                                 CsTraceRegion *whole,
                                 CsTimeRange range)
{
  if (self->history == NULL)
    {
      self->history = g_array_new (FALSE, FALSE, sizeof (Step));
      g_array_set_clear_func (self->history, clear_step);
    }

  self->step = 0;
  self->last_move_time = 0;
  set_step (self, choice, whole, (CsViewport){ range, 0, whole->lines->len });
  show_step (self);
}

const CsLineChoice *
cs_timeline_state_get_choice (const CsTimelineState *self)
{
  return get_step (self, self->step)->choice;
}

/* The current whole itself if it has these lines, so that steps can be compared by address. */
static CsTraceRegion *
dup_whole (const CsTimelineState *self, GArray *lines)
{
  g_autoptr (CsTraceRegion) whole =
    cs_trace_region_new (self->whole->trace, lines, self->whole->range);

  return cs_trace_region_ref (cs_trace_region_equal (whole, self->whole) ? self->whole : whole);
}

/* Another way to say the same lines is no step, so going back must not undo it. */
static void
reword_choice (CsTimelineState *self, const CsLineChoice *choice)
{
  for (guint i = 0; i < self->history->len; i++)
    {
      Step *step = get_step (self, i);

      if (step->whole != self->whole)
        continue;
      cs_line_choice_free (step->choice);
      step->choice = cs_line_choice_copy (choice);
    }
}

void
cs_timeline_state_choose_lines (CsTimelineState *self, const CsLineChoice *choice, GArray *lines)
{
  g_autoptr (CsTraceRegion) whole = NULL;

  g_return_if_fail (lines->len > 0);

  whole = dup_whole (self, lines);
  if (whole == self->whole)
    {
      reword_choice (self, choice);
      return;
    }

  cs_timeline_state_start_history (self, choice, whole, self->visible->range);
  g_signal_emit_by_name (self, "lines-changed");
  g_signal_emit_by_name (self, "moved");
  cs_timeline_state_fetch_cursor (self);
}

CsViewport
cs_timeline_state_get_viewport (const CsTimelineState *self)
{
  return get_step (self, self->step)->viewport;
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
  const CsLineChoice *choice = cs_timeline_state_get_choice (self);

  viewport = cs_viewport_clamp (viewport, self->whole);
  if (cs_viewport_equal (viewport, cs_timeline_state_get_viewport (self)))
    return;

  self->step += now - self->last_move_time > LONGEST_PAUSE;
  self->last_move_time = now;
  set_step (self, choice, self->whole, viewport);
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

static void
leave_step (CsTimelineState *self, int direction)
{
  Step *step = get_step (self, self->step);

  step->depth = self->depth;
  step->cursor = self->cursor;
  self->step += direction;
  self->last_move_time = 0;
}

static void
show_recalled_step (CsTimelineState *self, guint depth, CsTraceMoment cursor)
{
  const gboolean has_other_lines = get_step (self, self->step)->whole != self->whole;

  show_step (self);
  if (has_other_lines)
    g_signal_emit_by_name (self, "lines-changed");
  g_signal_emit_by_name (self, "moved");
  g_signal_emit_by_name (self, "recalled");
  cs_timeline_state_set_depth (self, depth);
  cs_timeline_state_place_cursor (self, cursor.line, (CsTimeRange){ cursor.time, cursor.time + 1 });
}

void
cs_timeline_state_go (CsTimelineState *self, int direction)
{
  const Step *step;

  g_return_if_fail (cs_timeline_state_can_go (self, direction));

  leave_step (self, direction);
  step = get_step (self, self->step);
  if (get_step (self, self->step + (direction < 0))->is_recalled)
    {
      show_recalled_step (self, step->depth, step->cursor);
      return;
    }

  show_step (self);
  g_signal_emit_by_name (self, "moved");
}

CsTracePosition *
cs_timeline_state_dup_position (const CsTimelineState *self)
{
  return cs_trace_position_new (cs_timeline_state_get_choice (self), self->visible, self->depth,
                                self->cursor.line, self->cursor.time);
}

void
cs_timeline_state_recall (CsTimelineState *self, const CsTracePosition *position, GArray *lines)
{
  g_autoptr (CsTraceRegion) whole = dup_whole (self, lines);
  const CsViewport viewport = { position->range, cs_lines_find (lines, position->first_line),
                                position->n_lines };
  const CsTraceMoment cursor = { position->cursor_line, position->cursor_time, CS_NO_ROW };

  /* Going to where one is makes no step. */
  if (cs_line_choice_equal (position->choice, cs_timeline_state_get_choice (self))
      && cs_viewport_equal (viewport, cs_timeline_state_get_viewport (self))
      && position->depth == self->depth && cursor.line == self->cursor.line
      && cursor.time == self->cursor.time)
    {
      g_signal_emit_by_name (self, "recalled");
      return;
    }

  leave_step (self, 1);
  set_step (self, position->choice, whole, viewport);
  get_step (self, self->step)->is_recalled = TRUE;
  show_recalled_step (self, position->depth, cursor);
}
