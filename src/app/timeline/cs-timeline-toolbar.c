#include "app/timeline/cs-timeline-toolbar.h"

#include "app/state/cs-timeline-state.h"
#include "app/timeline/cs-mini-map.h"
#include "app/timeline/cs-position-button.h"
#include "app/widgets/cs-job-spinner.h"

struct _CsTimelineToolbar
{
  CsPane parent_instance;

  CsPositionButton *positions;
  GtkSpinButton *depth_button;
  CsMiniMap *mini_map;
  CsJobSpinner *spinner;

  CsTimelineState *state;
  gboolean is_showing_depth;
};

G_DEFINE_FINAL_TYPE (CsTimelineToolbar, cs_timeline_toolbar, CS_TYPE_PANE)

static void
show_depth (CsTimelineToolbar *self)
{
  const guint depth = cs_cut_loader_get_depth (self->state->cuts);
  const guint max_depth = MAX (cs_cut_loader_get_cut (self->state->cuts)->max_depth, 1);

  self->is_showing_depth = TRUE;
  gtk_spin_button_set_range (self->depth_button, 1, max_depth);
  gtk_spin_button_set_value (self->depth_button, MIN (depth, max_depth));
  self->is_showing_depth = FALSE;
  gtk_widget_set_sensitive (gtk_widget_get_parent (GTK_WIDGET (self->depth_button)),
                            !cs_cut_loader_is_by_activity (self->state->cuts));
}

static void
depth_changed_cb (CsTimelineToolbar *self)
{
  if (!self->is_showing_depth)
    cs_cut_loader_set_depth (self->state->cuts,
                             gtk_spin_button_get_value_as_int (self->depth_button));
}

static void
recalled_cb (CsTimelineToolbar *self)
{
  g_signal_emit_by_name (self, "recalled");
}

static void
cs_timeline_toolbar_bind (CsPane *pane, GObject *state)
{
  CsTimelineToolbar *self = CS_TIMELINE_TOOLBAR (pane);

  self->state = CS_TIMELINE_STATE (state);
  cs_follow (self->state->cuts, "notify", show_depth, self);
  show_depth (self);
}

static void
cs_timeline_toolbar_class_init (CsTimelineToolbarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_timeline_toolbar_bind;
  cs_class_add_signal (klass, "recalled", G_TYPE_NONE);

  cs_class_set_template (klass, "timeline/cs-timeline-toolbar.ui");
  gtk_widget_class_bind_template_child (widget_class, CsTimelineToolbar, positions);
  gtk_widget_class_bind_template_child (widget_class, CsTimelineToolbar, depth_button);
  gtk_widget_class_bind_template_child (widget_class, CsTimelineToolbar, mini_map);
  gtk_widget_class_bind_template_child (widget_class, CsTimelineToolbar, spinner);
  gtk_widget_class_bind_template_callback (widget_class, depth_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, recalled_cb);
}

static void
cs_timeline_toolbar_init (CsTimelineToolbar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
cs_timeline_toolbar_follow_picture (CsTimelineToolbar *self, CsJob *job)
{
  cs_mini_map_follow (self->mini_map, job);
  cs_timeline_toolbar_watch (self, job);
}

void
cs_timeline_toolbar_watch (CsTimelineToolbar *self, CsJob *job)
{
  cs_job_spinner_add (self->spinner, job);
}

void
cs_timeline_toolbar_pop_up_positions (CsTimelineToolbar *self, GtkWidget *origin)
{
  cs_position_button_popup (self->positions, origin);
}

void
cs_timeline_toolbar_step_depth (CsTimelineToolbar *self, GtkSpinType direction)
{
  gtk_spin_button_spin (self->depth_button, direction, 1);
}
