#include "app/timeline/cs-stack-pane.h"

#include <glib/gi18n.h>

#include "app/timeline/cs-procedure-list.h"
#include "app/timeline/cs-timeline-canvas.h"
#include "report/timeline/cs-place-words.h"

struct _CsStackPane
{
  CsPane parent_instance;

  GtkLabel *place_label;
  GtkWidget *jump_button;
  CsProcedureList *list;
  GtkLabel *message_label;

  CsTimelineState *state;
  GArray *frames; /* of CsRow, outermost first */
};

G_DEFINE_FINAL_TYPE (CsStackPane, cs_stack_pane, CS_TYPE_PANE)

static void
fill_row (gpointer owner, guint position, CsProcedureRow *row)
{
  const CsStackPane *self = owner;

  cs_procedure_row_show_frame (row, self->state, g_array_index (self->frames, CsRow, position),
                               position + 1);
}

static void
follow_depth (CsStackPane *self)
{
  const guint depth = MIN (cs_cut_loader_get_depth (self->state->cuts), self->frames->len);

  cs_procedure_list_select (self->list, depth > 0 ? depth - 1 : GTK_INVALID_LIST_POSITION);
  g_signal_emit_by_name (self, "frame-changed", FALSE);
}

static const char *
explain_empty_stack (const CsTrace *trace, const CsTimelineCursor *cursor)
{
  const CsRow context = cs_timeline_cursor_get (cursor)->context;

  if (!cs_timeline_cursor_has_context (cursor))
    return cs_timeline_cursor_is_busy (cursor) ? _ ("Reading the trace…")
                                               : _ ("The trace could not be read here.");
  if (context == CS_NO_ROW)
    return _ ("This track has no record at this time.");
  if (context == cs_trace_get_idle_row (trace))
    return _ ("This track has no activity at this time.");
  return _ ("The sample at this time has no frames to show.");
}

static void
show_stack (CsStackPane *self)
{
  const CsTraceMoment *cursor = cs_timeline_cursor_get (self->state->cursor);
  const CsTraceRegion *visible = cs_navigator_get_visible (self->state->navigator);
  g_autofree char *place = cs_trace_region_dup_place (visible, cursor->track, cursor->time);

  g_clear_pointer (&self->frames, g_array_unref);
  self->frames =
    cs_stack_cut_list_frames (cs_cut_loader_get_cut (self->state->cuts), cursor->context);
  cs_procedure_list_refill (self->list, self->frames->len);

  gtk_label_set_text (self->place_label, place);
  gtk_label_set_text (self->message_label,
                      explain_empty_stack (visible->trace, self->state->cursor));
  gtk_widget_set_visible (GTK_WIDGET (self->message_label), self->frames->len == 0);
  gtk_widget_set_visible (GTK_WIDGET (self->list), self->frames->len > 0);
  gtk_widget_set_sensitive (self->jump_button, self->frames->len > 0);
  follow_depth (self);
}

static void
chosen_cb (CsStackPane *self, guint position)
{
  cs_cut_loader_set_depth (self->state->cuts, position + 1);
  g_signal_emit_by_name (self, "frame-changed", TRUE);
}

static void
jump_cb (CsStackPane *self)
{
  const CsJump evidence = { .kind = CS_VIEW_TOP_DOWN,
                            .context = cs_timeline_state_find_frame (self->state) };

  cs_cursor_jump (self->state->page->cursor, &evidence);
}

static void
cs_stack_pane_finalize (GObject *object)
{
  CsStackPane *self = CS_STACK_PANE (object);

  g_clear_pointer (&self->frames, g_array_unref);

  G_OBJECT_CLASS (cs_stack_pane_parent_class)->finalize (object);
}

static void
cs_stack_pane_bind (CsPane *pane, GObject *state)
{
  CsStackPane *self = CS_STACK_PANE (pane);

  self->state = CS_TIMELINE_STATE (state);
  cs_follow (self->state->cursor, "notify::moment", show_stack, self);
  cs_follow (self->state->cuts, "notify::cut", show_stack, self);
  cs_follow (self->state->cuts, "notify::depth", follow_depth, self);
  cs_canvas_follow_colors (self->state, G_CALLBACK (show_stack), self);
  show_stack (self);
}

static void
cs_stack_pane_class_init (CsStackPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_stack_pane_bind;
  G_OBJECT_CLASS (klass)->finalize = cs_stack_pane_finalize;

  cs_class_add_signal (klass, "frame-changed", G_TYPE_BOOLEAN);

  cs_class_set_template (klass, "timeline/cs-stack-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, CsStackPane, place_label);
  gtk_widget_class_bind_template_child (widget_class, CsStackPane, jump_button);
  gtk_widget_class_bind_template_child (widget_class, CsStackPane, list);
  gtk_widget_class_bind_template_child (widget_class, CsStackPane, message_label);
  gtk_widget_class_bind_template_callback (widget_class, chosen_cb);
  gtk_widget_class_bind_template_callback (widget_class, jump_cb);
}

static void
cs_stack_pane_init (CsStackPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_procedure_list_set_func (self->list, fill_row, self);
  cs_procedure_list_set_label (self->list, _ ("Call Stack"));
}
