#include <glib/gi18n.h>

#include "app/timeline/cs-timeline-panes-private.h"
#include "app/widgets/cs-divider.h"

G_DEFINE_FINAL_TYPE (CsTimelinePanes, cs_timeline_panes, CS_TYPE_PANE)

static void
note_depth (CsTimelinePanes *self)
{
  const guint depth = cs_cut_loader_get_depth (self->state->cuts);

  if (depth != CS_DEEPEST)
    self->finite_depth = depth;
}

static void
show_highlight (CsTimelinePanes *self)
{
  const CsHighlight *highlight = cs_highlighter_get (self->state->highlighter);
  g_autofree char *text =
    highlight != NULL ? g_strdup_printf (_ ("Highlighting %s"), highlight->name) : g_strdup ("");

  gtk_label_set_text (self->highlight_label, text);
  gtk_widget_set_visible (self->highlight_chip, highlight != NULL);
}

static void
show_details (CsTimelinePanes *self, const char *name)
{
  g_action_group_change_action_state (G_ACTION_GROUP (self->actions), "details",
                                      g_variant_new_string (name));
}

static void
show_selection (CsTimelinePanes *self)
{
  const gboolean has_selection = self->state->selection != NULL;

  gtk_widget_set_visible (self->selection_button, has_selection);
  if (has_selection && gtk_widget_get_child_visible (GTK_WIDGET (self->source_bin)))
    show_details (self, "statistics");
}

static void
pointed_cb (CsTimelinePanes *self, const char *text)
{
  g_auto (GStrv) tracks = g_strsplit (text != NULL ? text : "", "\n", -1);
  g_autofree char *track = g_strjoinv ("  ·  ", tracks);

  gtk_label_set_text (self->pointed_label, track);
}

/* In the page's view, so that the costs beside the lines follow its filters and selection. */
static void
show_source (CsTimelinePanes *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self->source_bin)))
    return;

  if (adw_bin_get_child (self->source_bin) == NULL)
    adw_bin_set_child (self->source_bin, g_object_new (CS_TYPE_SOURCE_PANE, NULL));
  cs_source_pane_show_row (
    CS_SOURCE_PANE (adw_bin_get_child (self->source_bin)),
    cs_cursor_get_view (self->state->page->cursor),
    cs_timeline_state_find_row (self->state, cs_timeline_state_find_frame (self->state)),
    cs_cursor_get_metric (self->state->page->cursor));
}

static void
frame_changed_cb (CsTimelinePanes *self, gboolean is_chosen)
{
  if (is_chosen)
    show_details (self, "source");
  show_source (self);
}

static gboolean
cs_timeline_panes_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (CS_TIMELINE_PANES (widget)->view));
}

static void
cs_timeline_panes_dispose (GObject *object)
{
  CsTimelinePanes *self = CS_TIMELINE_PANES (object);

  G_OBJECT_CLASS (cs_timeline_panes_parent_class)->dispose (object);

  g_clear_object (&self->actions);
}

static void
cs_timeline_panes_bind (CsPane *pane, GObject *state)
{
  CsTimelinePanes *self = CS_TIMELINE_PANES (pane);

  self->state = CS_TIMELINE_STATE (state);
  cs_timeline_panes_add_actions (self);
  cs_timeline_toolbar_follow_picture (self->toolbar, cs_timeline_view_get_job (self->view));
  cs_timeline_toolbar_watch (self->toolbar, cs_sort_chip_get_job (self->sort_chip));
  cs_timeline_toolbar_watch (self->toolbar, cs_timeline_search_get_job (self->search));
  gtk_widget_set_visible (
    self->blame_button,
    cs_thread_list_count_gpu_streams (cs_trace_get_threads (self->state->trace)) > 0);

  cs_follow (self->state->cuts, "notify", note_depth, self);
  cs_follow (self->state->highlighter, "notify::highlight", show_highlight, self);
  cs_follow (self->state, "notify::selection", show_selection, self);
  cs_follow (self->state->page->cursor, "notify::view", show_source, self);
  note_depth (self);
  show_details (self, "statistics");
  show_selection (self);
}

static void
cs_timeline_panes_class_init (CsTimelinePanesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_timeline_panes_bind;
  G_OBJECT_CLASS (klass)->dispose = cs_timeline_panes_dispose;
  widget_class->grab_focus = cs_timeline_panes_grab_focus;

  cs_class_set_template (klass, "timeline/cs-timeline-panes.ui");
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, paned);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, middle);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, side);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, search);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, sort_chip);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, view);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, highlight_chip);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, highlight_label);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, selection_button);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, pointed_label);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, strip);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, stack_pane);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, blame_button);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, details);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, source_bin);
  gtk_widget_class_bind_template_callback (widget_class, show_source);
  gtk_widget_class_bind_template_callback (widget_class, pointed_cb);
  gtk_widget_class_bind_template_callback (widget_class, frame_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, gtk_widget_grab_focus);
}

static void
cs_timeline_panes_init (CsTimelinePanes *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_divider_remember (self->paned, "timeline-width-share");
  cs_divider_remember (self->middle, "timeline-height-share");
  cs_divider_remember (self->side, "stack-pane-share");
}

void
cs_timeline_panes_add_toolbar (CsTimelinePanes *self)
{
  self->toolbar = cs_pane_new_inner (self, "CsTimelineToolbar");
  cs_follow (self->toolbar, "recalled", gtk_widget_grab_focus, self);
  gtk_box_prepend (GTK_BOX (adw_bin_get_child (ADW_BIN (self))), GTK_WIDGET (self->toolbar));
}

void
cs_timeline_panes_list (const CsTimelinePanes *self, GtkWidget *panes[3])
{
  panes[0] = gtk_widget_get_parent (GTK_WIDGET (self->view));
  panes[1] = GTK_WIDGET (self->stack_pane);
  panes[2] = GTK_WIDGET (self->details);
}
