#include "app/timeline/cs-stack-pane.h"

#include <glib/gi18n.h>

#include "app/timeline/cs-procedure-list.h"
#include "report/timeline/cs-place-words.h"

struct _CsStackPane
{
  GtkBox parent_instance;

  GtkLabel *place_label;
  GtkWidget *jump_button;
  CsProcedureList *list;
  GtkLabel *message_label;

  CsTimelineState *state;
  GArray *frames; /* of CsRow, outermost first */
};

static guint frame_changed_signal;

G_DEFINE_FINAL_TYPE (CsStackPane, cs_stack_pane, GTK_TYPE_BOX)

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
  const guint depth = MIN (cs_timeline_state_get_depth (self->state), self->frames->len);

  cs_procedure_list_select (self->list, depth > 0 ? depth - 1 : GTK_INVALID_LIST_POSITION);
  g_signal_emit (self, frame_changed_signal, 0, FALSE);
}

static const char *
explain_empty_stack (const CsTrace *trace, CsRow context)
{
  if (context == CS_NO_ROW)
    return _ ("This line has no record at this time.");
  if (context == cs_trace_get_idle_row (trace))
    return _ ("This line has no activity at this time.");
  return _ ("The sample at this time has no frames to show.");
}

static void
show_stack (CsStackPane *self)
{
  const CsTraceMoment *cursor = cs_timeline_state_get_cursor (self->state);
  const CsTraceRegion *visible = cs_timeline_state_get_visible (self->state);
  g_autofree char *place = cs_trace_region_dup_place (visible, cursor->line, cursor->time);

  g_clear_pointer (&self->frames, g_array_unref);
  self->frames =
    cs_stack_cut_list_frames (cs_timeline_state_get_cut (self->state), cursor->context);
  cs_procedure_list_refill (self->list, self->frames->len);

  gtk_label_set_text (self->place_label, place);
  gtk_label_set_text (self->message_label, explain_empty_stack (visible->trace, cursor->context));
  gtk_widget_set_visible (GTK_WIDGET (self->message_label), self->frames->len == 0);
  gtk_widget_set_visible (GTK_WIDGET (self->list), self->frames->len > 0);
  gtk_widget_set_sensitive (self->jump_button, self->frames->len > 0);
  follow_depth (self);
}

static void
chosen_cb (CsStackPane *self, guint position)
{
  cs_timeline_state_set_depth (self->state, position + 1);
  g_signal_emit (self, frame_changed_signal, 0, TRUE);
}

static void
jump_cb (CsStackPane *self)
{
  const CsEvidence evidence = { .kind = CS_VIEW_TOP_DOWN,
                                .context = cs_stack_pane_get_frame (self) };

  cs_page_state_show_evidence (cs_timeline_state_get_page (self->state), &evidence);
}

static void
cs_stack_pane_finalize (GObject *object)
{
  CsStackPane *self = CS_STACK_PANE (object);

  g_clear_object (&self->state);
  g_clear_pointer (&self->frames, g_array_unref);

  G_OBJECT_CLASS (cs_stack_pane_parent_class)->finalize (object);
}

static void
cs_stack_pane_class_init (CsStackPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_stack_pane_finalize;

  frame_changed_signal = g_signal_new ("frame-changed", CS_TYPE_STACK_PANE, G_SIGNAL_RUN_LAST, 0,
                                       NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);

  g_type_ensure (CS_TYPE_PROCEDURE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/io/github/callscope/Callscope/cs-stack-pane.ui");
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

GtkWidget *
cs_stack_pane_new (CsTimelineState *state)
{
  CsStackPane *self = g_object_new (CS_TYPE_STACK_PANE, NULL);

  self->state = g_object_ref (state);
  g_signal_connect_object (state, "cursor-changed", G_CALLBACK (show_stack), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "cut-changed", G_CALLBACK (show_stack), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "colors-changed", G_CALLBACK (show_stack), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "depth-changed", G_CALLBACK (follow_depth), self,
                           G_CONNECT_SWAPPED);
  show_stack (self);
  return GTK_WIDGET (self);
}

CsRow
cs_stack_pane_get_frame (const CsStackPane *self)
{
  const guint position = cs_procedure_list_get_selected (self->list);

  return position < self->frames->len ? g_array_index (self->frames, CsRow, position) : CS_NO_ROW;
}
