#include <glib/gi18n.h>

#include "app/timeline/cs-timeline-panes-private.h"
#include "app/widgets/cs-divider.h"

G_DEFINE_FINAL_TYPE (CsTimelinePanes, cs_timeline_panes, CS_TYPE_PANE)

static void
show_depth (CsTimelinePanes *self)
{
  const guint depth = cs_cut_loader_get_depth (self->state->cuts);
  const guint max_depth = MAX (cs_cut_loader_get_cut (self->state->cuts)->max_depth, 1);

  if (depth != CS_DEEPEST)
    self->finite_depth = depth;

  self->is_showing_depth = TRUE;
  gtk_spin_button_set_range (self->depth_button, 1, max_depth);
  gtk_spin_button_set_value (self->depth_button, MIN (depth, max_depth));
  self->is_showing_depth = FALSE;
  gtk_widget_set_sensitive (gtk_widget_get_parent (GTK_WIDGET (self->depth_button)),
                            !cs_cut_loader_is_by_activity (self->state->cuts));
}

static void
depth_changed_cb (CsTimelinePanes *self)
{
  if (!self->is_showing_depth)
    cs_cut_loader_set_depth (self->state->cuts,
                             gtk_spin_button_get_value_as_int (self->depth_button));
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
  if (has_selection && gtk_widget_get_child_visible (GTK_WIDGET (self->source_pane)))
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
  if (gtk_widget_get_mapped (GTK_WIDGET (self->source_pane)))
    cs_source_pane_show_row (
      self->source_pane, cs_cursor_get_view (self->state->page->cursor),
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
  cs_mini_map_follow (self->mini_map, cs_timeline_view_get_job (self->view));
  cs_job_spinner_add (self->spinner, cs_timeline_view_get_job (self->view));
  cs_job_spinner_add (self->spinner, cs_sort_chip_get_job (self->sort_chip));
  cs_job_spinner_add (self->spinner, cs_timeline_search_get_job (self->search));
  gtk_widget_set_visible (
    self->blame_button,
    cs_thread_list_count_gpu_streams (cs_trace_get_threads (self->state->trace)) > 0);

  cs_follow (self->state->cuts, "notify", show_depth, self);
  cs_follow (self->state->highlighter, "notify::highlight", show_highlight, self);
  cs_follow (self->state, "notify::selection", show_selection, self);
  cs_follow (self->state->page->cursor, "notify::view", show_source, self);
  show_depth (self);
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
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, positions);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, search);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, sort_chip);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, depth_button);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, mini_map);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, spinner);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, view);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, highlight_chip);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, highlight_label);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, selection_button);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, pointed_label);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, strip);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, stack_pane);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, blame_button);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, details);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, source_pane);
  gtk_widget_class_bind_template_callback (widget_class, depth_changed_cb);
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
cs_timeline_panes_list (const CsTimelinePanes *self, GtkWidget *panes[3])
{
  panes[0] = gtk_widget_get_parent (GTK_WIDGET (self->view));
  panes[1] = GTK_WIDGET (self->stack_pane);
  panes[2] = GTK_WIDGET (self->details);
}
