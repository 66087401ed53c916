#include <glib/gi18n.h>

#include "analysis/trace/cs-gpu-blame.h"
#include "analysis/views/cs-view-filters.h"
#include "app/cs-divider.h"
#include "app/narrowing/cs-filter-button.h"
#include "app/narrowing/cs-narrowing-banner.h"
#include "app/timeline/cs-line-chooser.h"
#include "app/timeline/cs-mini-map.h"
#include "app/timeline/cs-position-button.h"
#include "app/timeline/cs-statistics-pane.h"
#include "app/timeline/cs-timeline-panes-private.h"

G_DEFINE_FINAL_TYPE (CsTimelinePanes, cs_timeline_panes, GTK_TYPE_BOX)

static void
show_depth (CsTimelinePanes *self)
{
  const guint depth = cs_timeline_state_get_depth (self->state);
  const guint max_depth = MAX (cs_timeline_state_get_cut (self->state)->max_depth, 1);

  if (depth != CS_DEEPEST)
    self->finite_depth = depth;

  self->is_showing_depth = TRUE;
  gtk_spin_button_set_range (self->depth_button, 1, max_depth);
  gtk_spin_button_set_value (self->depth_button, MIN (depth, max_depth));
  self->is_showing_depth = FALSE;
}

static void
depth_changed_cb (CsTimelinePanes *self)
{
  if (!self->is_showing_depth)
    cs_timeline_state_set_depth (self->state,
                                 gtk_spin_button_get_value_as_int (self->depth_button));
}

static void
show_highlight (CsTimelinePanes *self)
{
  const CsHighlight *highlight = cs_timeline_state_get_highlight (self->state);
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
  const gboolean has_selection = cs_timeline_state_get_selection (self->state) != NULL;

  gtk_widget_set_visible (self->selection_button, has_selection);
  if (has_selection && gtk_widget_get_child_visible (GTK_WIDGET (self->source_pane)))
    show_details (self, "statistics");
}

static void
pointed_cb (CsTimelinePanes *self, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text != NULL ? text : "", "\n", -1);
  g_autofree char *line = g_strjoinv ("  ·  ", lines);

  gtk_label_set_text (self->pointed_label, line);
}

/* In the page's view, so that the costs beside the lines follow its filters and selection. */
static void
show_source (CsTimelinePanes *self)
{
  CsView *view = cs_page_state_get_view (cs_timeline_state_get_page (self->state));
  const CsFiltering *filtering = cs_view_get_filtering (view);
  CsRow context = cs_stack_pane_get_frame (self->stack_pane);

  if (!gtk_widget_get_mapped (GTK_WIDGET (self->source_pane)))
    return;

  if (context != CS_NO_ROW && filtering != NULL)
    context = filtering->new_rows[context];
  cs_source_pane_show_row (self->source_pane, view,
                           context != CS_NO_ROW ? cs_view_find_context (view, context) : CS_NO_ROW);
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

  g_clear_object (&self->export_job);
  g_clear_object (&self->actions);
  g_clear_object (&self->state);
}

static void
cs_timeline_panes_class_init (CsTimelinePanesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_timeline_panes_dispose;
  widget_class->grab_focus = cs_timeline_panes_grab_focus;

  g_type_ensure (CS_TYPE_JOB_SPINNER);
  g_type_ensure (CS_TYPE_SOURCE_PANE);
  gtk_widget_class_set_template_from_resource (
    widget_class, "/io/github/callscope/Callscope/cs-timeline-panes.ui");
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, paned);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, middle);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, side);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, positions_bin);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, depth_button);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, map_bin);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, spinner);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, lines_bin);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, filter_bin);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, view_bin);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, highlight_chip);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, highlight_label);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, selection_button);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, pointed_label);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, strip_bin);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, banner_bin);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, stack_bin);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, blame_button);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, details);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePanes, source_pane);
  gtk_widget_class_bind_template_callback (widget_class, depth_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, show_source);
}

static void
cs_timeline_panes_init (CsTimelinePanes *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_divider_remember (self->paned, "timeline-width-share");
  cs_divider_remember (self->middle, "timeline-height-share");
  cs_divider_remember (self->side, "stack-pane-share");
}

static void
add_panes (CsTimelinePanes *self)
{
  CsTimelineState *state = self->state;
  CsPageState *page = cs_timeline_state_get_page (state);
  const gboolean has_gpu = cs_trace_region_has_gpu (cs_timeline_state_get_whole (state));

  self->view = CS_TIMELINE_VIEW (cs_timeline_view_new (state));
  self->strip = CS_TIME_STRIP (cs_time_strip_new (state));
  self->stack_pane = CS_STACK_PANE (cs_stack_pane_new (state));
  adw_bin_set_child (self->view_bin, GTK_WIDGET (self->view));
  adw_bin_set_child (self->strip_bin, GTK_WIDGET (self->strip));
  adw_bin_set_child (self->stack_bin, GTK_WIDGET (self->stack_pane));
  adw_bin_set_child (self->map_bin, cs_mini_map_new (state, cs_timeline_view_get_job (self->view)));
  adw_bin_set_child (self->positions_bin, cs_position_button_new (state));
  g_signal_connect_swapped (adw_bin_get_child (self->positions_bin), "recalled",
                            G_CALLBACK (gtk_widget_grab_focus), self);
  adw_bin_set_child (self->lines_bin, cs_line_chooser_new (state));
  adw_bin_set_child (self->filter_bin, cs_filter_button_new (page));
  adw_bin_set_child (self->banner_bin, cs_narrowing_banner_new (page));
  cs_source_pane_set_state (self->source_pane, page);

  gtk_stack_add_named (self->details, cs_statistics_pane_new (state, FALSE), "statistics");
  if (has_gpu)
    gtk_stack_add_named (self->details, cs_statistics_pane_new (state, TRUE), "blame");
  gtk_widget_set_visible (self->blame_button, has_gpu);
}

GtkWidget *
cs_timeline_panes_new (CsTimelineState *state)
{
  CsTimelinePanes *self = g_object_new (CS_TYPE_TIMELINE_PANES, NULL);
  const GConnectFlags swapped = G_CONNECT_SWAPPED;

  self->state = g_object_ref (state);
  add_panes (self);
  cs_timeline_panes_add_actions (self);

  cs_job_spinner_add (self->spinner, cs_timeline_view_get_job (self->view));
  g_signal_connect_object (self->view, "pointed", G_CALLBACK (pointed_cb), self, swapped);
  g_signal_connect_object (self->strip, "pointed", G_CALLBACK (pointed_cb), self, swapped);
  g_signal_connect_object (self->stack_pane, "frame-changed", G_CALLBACK (frame_changed_cb), self,
                           swapped);
  g_signal_connect_object (state, "depth-changed", G_CALLBACK (show_depth), self, swapped);
  g_signal_connect_object (state, "cut-changed", G_CALLBACK (show_depth), self, swapped);
  g_signal_connect_object (state, "highlight-changed", G_CALLBACK (show_highlight), self, swapped);
  g_signal_connect_object (state, "selection-changed", G_CALLBACK (show_selection), self, swapped);
  g_signal_connect_object (cs_timeline_state_get_page (state), "view-changed",
                           G_CALLBACK (show_source), self, swapped);

  show_depth (self);
  show_details (self, "statistics");
  show_selection (self);
  return GTK_WIDGET (self);
}

CsTimelineState *
cs_timeline_panes_get_state (const CsTimelinePanes *self)
{
  return self->state;
}

void
cs_timeline_panes_list (const CsTimelinePanes *self, GtkWidget *panes[3])
{
  panes[0] = GTK_WIDGET (self->view_bin);
  panes[1] = GTK_WIDGET (self->stack_bin);
  panes[2] = GTK_WIDGET (self->details);
}
