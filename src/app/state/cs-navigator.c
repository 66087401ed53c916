#include "app/state/cs-navigator.h"

#include "report/timeline/cs-time-scale.h"

#define SETTLING_MS 150
#define LONGEST_PAUSE (600 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  CsLineChoice *choice;
  CsTraceRegion *chosen; /* the lines that it takes, whatever the limit */
  CsViewport viewport;
  gboolean is_recalled;

  /* As they were when it was last left. They come back only across a recalled step. */
  guint depth;
  CsTraceMoment cursor;
} Step;

struct _CsNavigator
{
  GObject parent_instance;

  CsCutLoader *cuts;
  CsTimelineCursor *cursor;

  CsTraceRegion *limit;
  CsTraceRegion *whole;
  CsTraceRegion *visible;
  GArray *history;
  guint step; /* the position in it of the one in sight */
  gint64 last_move_time;
  guint settle_source;
};

G_DEFINE_FINAL_TYPE (CsNavigator, cs_navigator, G_TYPE_OBJECT)

static void
settled_cb (gpointer user_data)
{
  CsNavigator *self = user_data;

  self->settle_source = 0;
  g_signal_emit_by_name (self, "settled");
}

static void
clear_step (gpointer data)
{
  Step *step = data;

  cs_line_choice_free (step->choice);
  cs_trace_region_unref (step->chosen);
}

static Step *
get_step (const CsNavigator *self, guint position)
{
  return &g_array_index (self->history, Step, position);
}

/* Puts it in the place of the current step and all after that, which @choice and @chosen may belong
 * to. */
static void
set_step (CsNavigator *self, const CsLineChoice *choice, CsTraceRegion *chosen, CsViewport viewport)
{
  const Step step = { cs_line_choice_copy (choice), cs_trace_region_ref (chosen), viewport };

  g_array_set_size (self->history, self->step);
  g_array_append_val (self->history, step);
}

/* NULL if the limit leaves no line. */
static CsTraceRegion *
dup_limited (const CsNavigator *self, CsTraceRegion *chosen)
{
  return self->limit != NULL ? cs_trace_region_new_on_shared_lines (chosen, self->limit)
                             : cs_trace_region_ref (chosen);
}

static void
show_step (CsNavigator *self)
{
  const Step *step = get_step (self, self->step);
  g_autoptr (CsTraceRegion) before = self->whole;

  self->whole = dup_limited (self, step->chosen);
  g_clear_pointer (&self->visible, cs_trace_region_unref);
  self->visible = cs_viewport_dup_region (step->viewport, self->whole);
  g_clear_handle_id (&self->settle_source, g_source_remove);
  self->settle_source = g_timeout_add_once (SETTLING_MS, settled_cb, self);

  if (!cs_trace_region_equal (self->whole, before))
    g_object_notify (G_OBJECT (self), "whole");
  g_object_notify (G_OBJECT (self), "visible");
}

static gboolean
start_history (CsNavigator *self, const CsLineChoice *choice, CsTraceRegion *chosen)
{
  g_autoptr (CsTraceRegion) whole = dup_limited (self, chosen);

  if (whole == NULL)
    return FALSE;

  self->step = 0;
  self->last_move_time = 0;
  set_step (
    self, choice, chosen,
    (CsViewport){ (self->visible != NULL ? self->visible : whole)->range, 0, whole->lines->len });
  show_step (self);
  cs_navigator_fetch_cursor (self);
  return TRUE;
}

static void
choose_all_lines (CsNavigator *self, CsTrace *trace)
{
  g_autoptr (CsTraceRegion) all = cs_trace_region_new (trace, NULL, cs_trace_get_extent (trace));

  start_history (self, &CS_ALL_LINES, all);
  g_signal_emit_by_name (self, "recalled");
}

static void
cs_navigator_finalize (GObject *object)
{
  CsNavigator *self = CS_NAVIGATOR (object);

  g_clear_handle_id (&self->settle_source, g_source_remove);
  g_clear_object (&self->cuts);
  g_clear_object (&self->cursor);
  g_clear_pointer (&self->limit, cs_trace_region_unref);
  g_clear_pointer (&self->whole, cs_trace_region_unref);
  g_clear_pointer (&self->visible, cs_trace_region_unref);
  g_clear_pointer (&self->history, g_array_unref);

  G_OBJECT_CLASS (cs_navigator_parent_class)->finalize (object);
}

static void
cs_navigator_class_init (CsNavigatorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_navigator_finalize;

  cs_class_add_field (klass, "whole", G_TYPE_POINTER, offsetof (CsNavigator, whole));
  cs_class_add_field (klass, "visible", G_TYPE_POINTER, offsetof (CsNavigator, visible));
  cs_class_add_signal (klass, "settled", G_TYPE_NONE);
  cs_class_add_signal (klass, "recalled", G_TYPE_NONE);
}

static void
cs_navigator_init (CsNavigator *self)
{
  self->history = g_array_new (FALSE, FALSE, sizeof (Step));
  g_array_set_clear_func (self->history, clear_step);
}

CsNavigator *
cs_navigator_new (CsTrace *trace, CsCutLoader *cuts, CsTimelineCursor *cursor)
{
  CsNavigator *self = g_object_new (CS_TYPE_NAVIGATOR, NULL);

  self->cuts = g_object_ref (cuts);
  self->cursor = g_object_ref (cursor);
  choose_all_lines (self, trace);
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
  return get_step (self, self->step)->viewport;
}

const CsLineChoice *
cs_navigator_get_choice (const CsNavigator *self)
{
  return get_step (self, self->step)->choice;
}

/* The current step's region itself if it has these lines, so that steps compare by address. */
static CsTraceRegion *
dup_chosen (const CsNavigator *self, GArray *lines)
{
  CsTraceRegion *current = get_step (self, self->step)->chosen;
  g_autoptr (CsTraceRegion) chosen = cs_trace_region_new (current->trace, lines, current->range);

  return cs_trace_region_ref (cs_trace_region_equal (chosen, current) ? current : chosen);
}

gboolean
cs_navigator_choose_lines (CsNavigator *self, const CsLineChoice *choice, GArray *lines)
{
  g_autoptr (CsTraceRegion) chosen = lines->len > 0 ? dup_chosen (self, lines) : NULL;

  if (chosen != get_step (self, self->step)->chosen)
    return chosen != NULL && start_history (self, choice, chosen);

  /* Another way to say the same lines is no step, so going back must not undo it. */
  for (guint i = 0; i < self->history->len; i++)
    if (get_step (self, i)->chosen == chosen)
      {
        cs_line_choice_free (get_step (self, i)->choice);
        get_step (self, i)->choice = cs_line_choice_copy (choice);
      }
  return TRUE;
}

void
cs_navigator_set_limit (CsNavigator *self, CsTraceRegion *limit)
{
  const Step *step = get_step (self, self->step);

  if (cs_trace_region_equal (limit, self->limit))
    return;

  g_clear_pointer (&self->limit, cs_trace_region_unref);
  self->limit = limit != NULL ? cs_trace_region_ref (limit) : NULL;
  if (!start_history (self, step->choice, step->chosen))
    choose_all_lines (self, self->whole->trace);
}

void
cs_navigator_move (CsNavigator *self, CsViewport viewport)
{
  const gint64 now = g_get_monotonic_time ();
  const Step *step = get_step (self, self->step);

  viewport = cs_viewport_clamp (viewport, self->whole);
  if (cs_viewport_equal (viewport, step->viewport))
    return;

  self->step += now - self->last_move_time > LONGEST_PAUSE;
  self->last_move_time = now;
  set_step (self, step->choice, step->chosen, viewport);
  show_step (self);
}

void
cs_navigator_jump (CsNavigator *self, CsViewport viewport)
{
  self->last_move_time = 0;
  cs_navigator_move (self, viewport);
  self->last_move_time = 0;
}

void
cs_navigator_zoom (CsNavigator *self, double time_factor, double line_factor)
{
  const CsTraceRegion *visible = self->visible;
  const CsTraceMoment *cursor = cs_timeline_cursor_get (self->cursor);
  const double x = cs_time_scale_get_x (&(CsTimeScale){ visible->range, 0, 1 }, cursor->time);
  const double y = cs_lines_contain (visible->lines, cursor->line)
                     ? (cs_lines_find (visible->lines, cursor->line) + 0.5) / visible->lines->len
                     : 0.5;
  CsViewport viewport = cs_navigator_get_viewport (self);

  viewport = cs_viewport_zoom_time (viewport, x >= 0 && x <= 1 ? x : 0.5, time_factor, self->whole);
  cs_navigator_move (self, cs_viewport_zoom_lines (viewport, y, line_factor, self->whole));
}

void
cs_navigator_fetch_cursor (CsNavigator *self)
{
  const CsTraceRegion *visible = self->visible;
  const CsTraceMoment *cursor = cs_timeline_cursor_get (self->cursor);
  const guint position = cs_lines_find (visible->lines, cursor->line);
  const guint line = cs_trace_region_get_line (visible, MIN (position, visible->lines->len - 1));
  const gint64 time = CLAMP (cursor->time, visible->range.start, visible->range.end - 1);

  if (line != cursor->line || time != cursor->time)
    cs_timeline_cursor_place (self->cursor, line, time);
}

void
cs_navigator_reveal_cursor (CsNavigator *self)
{
  const CsTraceMoment *cursor = cs_timeline_cursor_get (self->cursor);

  cs_navigator_move (self, cs_viewport_reveal (cs_navigator_get_viewport (self),
                                               cs_lines_find (self->whole->lines, cursor->line),
                                               cursor->time));
}

gboolean
cs_navigator_can_go (const CsNavigator *self, int direction)
{
  return direction < 0 ? self->step > 0 : self->step + 1 < self->history->len;
}

static void
leave_step (CsNavigator *self, int direction)
{
  Step *step = get_step (self, self->step);

  step->depth = cs_cut_loader_get_depth (self->cuts);
  step->cursor = *cs_timeline_cursor_get (self->cursor);
  self->step += direction;
  self->last_move_time = 0;
}

static void
show_recalled_step (CsNavigator *self, guint depth, CsTraceMoment cursor)
{
  show_step (self);
  g_signal_emit_by_name (self, "recalled");
  cs_cut_loader_set_depth (self->cuts, depth);
  cs_timeline_cursor_place (self->cursor, cursor.line, cursor.time);
}

void
cs_navigator_go (CsNavigator *self, int direction)
{
  const Step *step;

  g_return_if_fail (cs_navigator_can_go (self, direction));

  leave_step (self, direction);
  step = get_step (self, self->step);
  if (get_step (self, self->step + (direction < 0))->is_recalled)
    show_recalled_step (self, step->depth, step->cursor);
  else
    show_step (self);
}

CsTracePosition *
cs_navigator_dup_position (const CsNavigator *self)
{
  const Step *step = get_step (self, self->step);
  const CsTraceRegion *visible = self->visible;
  const CsTraceMoment *cursor = cs_timeline_cursor_get (self->cursor);
  g_autoptr (CsTraceRegion) run = cs_trace_region_new_part (
    step->chosen, cs_lines_find (step->chosen->lines, cs_trace_region_get_line (visible, 0)),
    cs_lines_find (step->chosen->lines,
                   cs_trace_region_get_line (visible, visible->lines->len - 1)),
    visible->range);

  return cs_trace_position_new (step->choice, run, cs_cut_loader_get_depth (self->cuts),
                                cursor->line, cursor->time);
}

void
cs_navigator_recall (CsNavigator *self, const CsTracePosition *position, GArray *lines)
{
  g_autoptr (CsTraceRegion) chosen = dup_chosen (self, lines);
  const CsTraceMoment *cursor = cs_timeline_cursor_get (self->cursor);
  const CsViewport viewport = { position->range, cs_lines_find (lines, position->first_line),
                                position->n_lines };

  g_return_if_fail (self->limit == NULL);

  /* Going to where one is makes no step. */
  if (cs_line_choice_equal (position->choice, cs_navigator_get_choice (self))
      && cs_viewport_equal (viewport, cs_navigator_get_viewport (self))
      && position->depth == cs_cut_loader_get_depth (self->cuts)
      && position->cursor_line == cursor->line && position->cursor_time == cursor->time)
    {
      g_signal_emit_by_name (self, "recalled");
      return;
    }

  leave_step (self, 1);
  set_step (self, position->choice, chosen, viewport);
  get_step (self, self->step)->is_recalled = TRUE;
  show_recalled_step (self, position->depth,
                      (CsTraceMoment){ position->cursor_line, position->cursor_time, CS_NO_ROW });
}
