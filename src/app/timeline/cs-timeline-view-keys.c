#include "analysis/trace/cs-line-choice.h"
#include "app/timeline/cs-timeline-view-private.h"

#define STEPS_PER_WIDTH 100
#define PAN_PER_KEY 0.2
#define ZOOM_PER_KEY 2.0

static guint
find_position (const CsTimelineView *self, guint line)
{
  const GArray *lines = cs_timeline_state_get_whole (self->state)->lines;

  return MIN (cs_lines_find (lines, line), lines->len - 1);
}

/* With @seeks_activity, a step along a GPU line stops on a kernel that it would have passed. */
static void
step_cursor (CsTimelineView *self, int dx, int dy, gboolean seeks_activity)
{
  const CsTraceRegion *whole = cs_timeline_state_get_whole (self->state);
  const CsTraceRegion *visible = cs_timeline_state_get_visible (self->state);
  const CsTraceMoment *cursor = cs_timeline_state_get_cursor (self->state);
  const gint64 step = MAX (cs_time_range_get_length (visible->range) / STEPS_PER_WIDTH, 1);
  const gint64 time = CLAMP (cursor->time + dx * step, whole->range.start, whole->range.end - 1);
  const guint position =
    CLAMP ((gint64) find_position (self, cursor->line) + dy, 0, whole->lines->len - 1);
  const gint64 reach =
    seeks_activity && dx != 0 && cs_trace_region_get_thread (whole, position)->is_gpu_stream
      ? (step - 1) / 2
      : 0;

  cs_timeline_state_place_cursor (
    self->state, cs_trace_region_get_line (whole, position),
    cs_time_range_intersect ((CsTimeRange){ time - reach, time + reach + 1 }, whole->range));
  cs_timeline_state_reveal_cursor (self->state);
}

static void
step_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CsTimelineView *self = CS_TIMELINE_VIEW (widget);
  int dx, dy;

  g_variant_get (parameter, "(ii)", &dx, &dy);
  self->has_anchor = FALSE;
  cs_timeline_state_fetch_cursor (self->state);
  step_cursor (self, dx, dy, TRUE);
}

static void
extend_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CsTimelineView *self = CS_TIMELINE_VIEW (widget);
  const CsTraceMoment *cursor = cs_timeline_state_get_cursor (self->state);
  g_autoptr (CsTraceRegion) region = NULL;
  CsTimeRange range;
  int dx, dy;

  g_variant_get (parameter, "(ii)", &dx, &dy);
  cs_timeline_state_fetch_cursor (self->state);
  if (!self->has_anchor || cs_timeline_state_get_selection (self->state) == NULL)
    self->anchor = *cursor;
  self->has_anchor = TRUE;
  step_cursor (self, dx, dy, FALSE);

  range =
    (CsTimeRange){ MIN (self->anchor.time, cursor->time), MAX (self->anchor.time, cursor->time) };
  if (cs_time_range_get_length (range) == 0)
    range = cs_timeline_state_get_visible (self->state)->range;
  region = cs_trace_region_new_part (cs_timeline_state_get_whole (self->state),
                                     find_position (self, self->anchor.line),
                                     find_position (self, cursor->line), range);
  cs_timeline_state_select (self->state, region);
}

static void
pan_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CsTimelineState *state = CS_TIMELINE_VIEW (widget)->state;
  const CsViewport viewport = cs_timeline_state_get_viewport (state);
  int dx, dy;

  g_variant_get (parameter, "(ii)", &dx, &dy);
  cs_timeline_state_move (state, cs_viewport_pan (viewport, dx * PAN_PER_KEY,
                                                  dy * MAX (PAN_PER_KEY, 1 / viewport.n_lines),
                                                  cs_timeline_state_get_whole (state)));
}

static void
go_to_end_action (GtkWidget *widget, const char *name, GVariant *is_end)
{
  CsTimelineView *self = CS_TIMELINE_VIEW (widget);
  const guint line = cs_timeline_state_get_cursor (self->state)->line;
  const CsTimeRange extent =
    cs_trace_get_line (cs_timeline_state_get_trace (self->state), line)->extent;
  const gint64 time =
    g_variant_get_boolean (is_end) ? MAX (extent.end - 1, extent.start) : extent.start;

  self->has_anchor = FALSE;
  cs_timeline_state_place_cursor (self->state, line, (CsTimeRange){ time, time + 1 });
  cs_timeline_state_reveal_cursor (self->state);
}

static void
zoom_lines_action (GtkWidget *widget, const char *name, GVariant *factor)
{
  cs_timeline_state_zoom (CS_TIMELINE_VIEW (widget)->state, 1, g_variant_get_double (factor));
}

static gboolean
cancel_drag_cb (GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  return cs_timeline_gestures_cancel (CS_TIMELINE_VIEW (widget)->gestures);
}

void
cs_timeline_view_bind_keys (GtkWidgetClass *widget_class)
{
  static const struct
  {
    guint key;
    int dx;
    int dy;
  } arrows[] = {
    { GDK_KEY_Left, -1, 0 },
    { GDK_KEY_Right, 1, 0 },
    { GDK_KEY_Up, 0, -1 },
    { GDK_KEY_Down, 0, 1 },
  };
  static const struct
  {
    GdkModifierType modifiers;
    const char *name;
    GtkWidgetActionActivateFunc func;
  } moves[] = {
    { 0, "cursor.step", step_action },
    { GDK_SHIFT_MASK, "cursor.extend", extend_action },
    { GDK_CONTROL_MASK, "viewport.pan", pan_action },
  };
  static const struct
  {
    const char *keys;
    const char *action;
  } commands[] = {
    { "plus|equal|KP_Add", "timeline.zoom-in" },
    { "minus|KP_Subtract", "timeline.zoom-out" },
    { "0|KP_0", "timeline.show-all" },
    { "Return|KP_Enter", "timeline.zoom-to-selection" },
    { "BackSpace", "timeline.back" },
    { "<Control>a", "timeline.select-visible" },
    { "bracketleft", "timeline.shallower" },
    { "bracketright", "timeline.deeper" },
    { "m", "timeline.deepest" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (moves); i++)
    {
      gtk_widget_class_install_action (widget_class, moves[i].name, "(ii)", moves[i].func);
      for (gsize j = 0; j < G_N_ELEMENTS (arrows); j++)
        gtk_widget_class_add_binding_action (widget_class, arrows[j].key, moves[i].modifiers,
                                             moves[i].name, "(ii)", arrows[j].dx, arrows[j].dy);
    }

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autoptr (GtkShortcut) shortcut =
        gtk_shortcut_new (gtk_shortcut_trigger_parse_string (commands[i].keys),
                          gtk_named_action_new (commands[i].action));

      gtk_widget_class_add_shortcut (widget_class, shortcut);
    }

  gtk_widget_class_install_action (widget_class, "cursor.go-to-end", "b", go_to_end_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Home, 0, "cursor.go-to-end", "b",
                                       FALSE);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_End, 0, "cursor.go-to-end", "b", TRUE);

  gtk_widget_class_install_action (widget_class, "viewport.zoom-lines", "d", zoom_lines_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Page_Up, 0, "viewport.zoom-lines", "d",
                                       ZOOM_PER_KEY);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Page_Down, 0, "viewport.zoom-lines",
                                       "d", 1 / ZOOM_PER_KEY);

  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, cancel_drag_cb, NULL);
}
