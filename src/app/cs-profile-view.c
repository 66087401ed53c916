#include "app/cs-profile-view-private.h"

#include <glib/gi18n.h>

#include "app/columns/cs-column-chooser.h"
#include "app/cs-divider.h"
#include "app/cs-focus.h"
#include "app/export/cs-export.h"
#include "app/flame/cs-flame-page.h"
#include "app/formulas/cs-formula-button.h"
#include "app/narrowing/cs-filter-button.h"
#include "app/narrowing/cs-narrowing-banner.h"
#include "app/narrowing/cs-thread-chooser.h"
#include "app/overview/cs-overview-page.h"
#include "app/search/cs-search-bar.h"
#include "app/source/cs-source-pane.h"
#include "app/threads/cs-thread-pane.h"
#include "app/timeline/cs-timeline-page.h"
#include "app/tree/cs-breadcrumbs.h"
#include "app/tree/cs-tree-view.h"

#define ROOM_FOR_TREE 650

G_DEFINE_FINAL_TYPE (CsProfileView, cs_profile_view, ADW_TYPE_BIN)

static void
show_selection (CsProfileView *self)
{
  CsView *view = cs_page_state_get_view (self->state);
  const CsRow row = cs_page_state_get_row (self->state);

  cs_thread_pane_show_row (CS_THREAD_PANE (self->thread_pane), view, row,
                           cs_page_state_get_metric (self->state));
  cs_divider_set_aside (self->side, cs_thread_pane_is_compact (CS_THREAD_PANE (self->thread_pane)));
  cs_source_pane_show_row (CS_SOURCE_PANE (self->source_pane), view, row);
}

static void
show_notices (CsProfileView *self)
{
  const CsExperiment *experiment = cs_view_get_experiment (cs_page_state_get_view (self->state));
  const CsMetric *metric = cs_page_state_get_metric (self->state);

  if (metric == NULL)
    cs_notice_add (self->notice, _ ("This profile has no metrics, so its rows have no costs. "
                                    "Measure again with an event, such as “hpcrun -e CPUTIME”."));
  else if (cs_metric_get_info (metric)->total == 0
           && cs_page_state_get_comparison (self->state) == NULL)
    cs_notice_add (self->notice, _ ("This profile has no samples. The run may have been too short, "
                                    "or the event may never have occurred."));

  if (cs_experiment_get_info (experiment)->is_flat)
    {
      gtk_widget_set_visible (self->top_down_button, FALSE);
      gtk_widget_set_visible (self->bottom_up_button, FALSE);
      cs_notice_add (self->notice, _ ("This profile has no call paths, so it has only the flat "
                                      "view and hotspots."));
    }

  cs_notice_follow (self->notice, cs_experiment_get_warnings (experiment));
}

/* A text view that changed in a hidden tab asks for a resize in the middle of its next allocation.
 * GTK 4.8 then skips a frame with a warning, unless all its ancestors are being resized anyway. */
static void
cs_profile_view_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (cs_profile_view_parent_class)->map (widget);

  gtk_widget_queue_resize (CS_PROFILE_VIEW (widget)->source_pane);
}

/* The overview, the tree, the flame graph or the timeline. */
static GtkWidget *
get_main_pane (const CsProfileView *self)
{
  GtkWidget *page = gtk_stack_get_visible_child (self->outer_stack);

  return gtk_widget_is_ancestor (GTK_WIDGET (self->inner_stack), page)
           ? gtk_stack_get_visible_child (self->inner_stack)
           : page;
}

static gboolean
cs_profile_view_grab_focus (GtkWidget *widget)
{
  GtkWidget *page = get_main_pane (CS_PROFILE_VIEW (widget));

  return gtk_widget_grab_focus (adw_bin_get_child (ADW_BIN (page)))
         || gtk_widget_child_focus (page, GTK_DIR_TAB_FORWARD);
}

static void
cs_profile_view_finalize (GObject *object)
{
  CsProfileView *self = CS_PROFILE_VIEW (object);

  g_clear_object (&self->state);
  g_clear_object (&self->actions);

  G_OBJECT_CLASS (cs_profile_view_parent_class)->finalize (object);
}

static void
cs_profile_view_class_init (CsProfileViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_profile_view_finalize;
  widget_class->focus = cs_bin_focus;
  widget_class->grab_focus = cs_profile_view_grab_focus;
  widget_class->map = cs_profile_view_map;

  g_type_ensure (CS_TYPE_NOTICE);
  g_type_ensure (CS_TYPE_SOURCE_PANE);
  g_type_ensure (CS_TYPE_THREAD_PANE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/io/github/callscope/Callscope/cs-profile-view.ui");
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, notice);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, paned);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, side);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, outer_stack);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, inner_stack);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, table_tools);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, top_down_button);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, bottom_up_button);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, hotspots_button);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, lines_label);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, level_drop_down);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, hot_path_button);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, zoom_button);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, callers_button);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, contexts_button);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, flatten_tools);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, imbalance_button);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, small_rows_check);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, spinner);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, crumbs_bin);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, overview_bin);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, formula_bin);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, filter_bin);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, threads_bin);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, banner_bin);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, search_bin);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, flame_bin);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, timeline_bin);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, columns_button);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, tree_bin);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, thread_pane);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, source_pane);
}

static void
cs_profile_view_init (CsProfileView *self)
{
  self->actions = g_simple_action_group_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_divider_remember_end_size (self->paned, "side-pane-width", ROOM_FOR_TREE);
  cs_divider_remember (self->side, "thread-pane-share");
}

GtkWidget *
cs_profile_view_new (const CsOpening *opening, CsComparison *comparison)
{
  CsProfileView *self = g_object_new (CS_TYPE_PROFILE_VIEW, NULL);

  self->state = comparison != NULL ? cs_page_state_new_compared (opening, comparison)
                                   : cs_page_state_new (opening);
  self->tree = cs_tree_view_new (self->state, opening->hot_path);
  adw_bin_set_child (self->tree_bin, self->tree);
  adw_bin_set_child (self->crumbs_bin, cs_breadcrumbs_new (self->state));
  adw_bin_set_child (self->flame_bin, cs_flame_page_new (self->state));
  adw_bin_set_child (self->formula_bin, cs_formula_button_new (self->state));
  adw_bin_set_child (self->filter_bin, cs_filter_button_new (self->state));
  adw_bin_set_child (self->banner_bin, cs_narrowing_banner_new (self->state));
  adw_bin_set_child (self->search_bin, cs_search_bar_new (self->state));
  if (comparison == NULL)
    {
      adw_bin_set_child (self->overview_bin, cs_overview_page_new (self->state));
      adw_bin_set_child (self->timeline_bin, cs_timeline_page_new (self->state));
      adw_bin_set_child (self->threads_bin, cs_thread_chooser_new (self->state));
    }
  gtk_widget_set_visible (self->hotspots_button, comparison == NULL);
  gtk_widget_set_visible (self->imbalance_button, comparison == NULL);
  gtk_widget_set_visible (self->small_rows_check, comparison != NULL);
  gtk_stack_set_visible_child_name (self->outer_stack, "panes");
  cs_thread_pane_set_state (CS_THREAD_PANE (self->thread_pane), self->state);
  cs_source_pane_set_state (CS_SOURCE_PANE (self->source_pane), self->state);
  cs_export_add_actions (GTK_WIDGET (self), self->state);
  cs_profile_view_add_actions (self);
  cs_profile_view_add_table_actions (self);

  gtk_menu_button_set_popover (self->columns_button, cs_column_chooser_new (self->state));
  gtk_widget_set_sensitive (GTK_WIDGET (self->columns_button), cs_profile_view_has_metrics (self));
  g_signal_connect_object (self->state, "failed", G_CALLBACK (cs_notice_add), self->notice,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->state, "selection-changed", G_CALLBACK (show_selection), self,
                           G_CONNECT_SWAPPED);

  show_notices (self);
  show_selection (self);
  return GTK_WIDGET (self);
}

void
cs_profile_view_take_over (CsProfileView *self, const CsProfileView *before)
{
  g_autoptr (GVariant) shows_small_rows =
    g_action_group_get_action_state (G_ACTION_GROUP (before->actions), "small-rows");

  g_action_group_change_action_state (G_ACTION_GROUP (self->actions), "small-rows",
                                      shows_small_rows);
  if (!g_str_equal (gtk_stack_get_visible_child_name (before->inner_stack), "profile"))
    cs_profile_view_show_page (self, "flame");
  cs_page_state_take_over (self->state, before->state);
}

CsPageState *
cs_profile_view_get_state (const CsProfileView *self)
{
  return self->state;
}

GActionGroup *
cs_profile_view_get_actions (const CsProfileView *self)
{
  return G_ACTION_GROUP (self->actions);
}

gboolean
cs_profile_view_has_metrics (const CsProfileView *self)
{
  return cs_page_state_get_metric (self->state) != NULL;
}

void
cs_profile_view_follow_hot_path (CsProfileView *self)
{
  cs_profile_view_show_page (self, "profile");
  cs_tree_view_follow_hot_path (CS_TREE_VIEW (self->tree));
}

static gboolean
grab_focus_cb (gpointer widget)
{
  gtk_widget_grab_focus (widget);
  return G_SOURCE_REMOVE;
}

/* A popover may still hand the focus to its button after it has closed. */
static void
return_focus_cb (CsProfileView *self, GtkPopover *chooser)
{
  g_signal_handlers_disconnect_by_func (chooser, return_focus_cb, self);
  g_idle_add_full (G_PRIORITY_DEFAULT, grab_focus_cb, g_object_ref (self->tree), g_object_unref);
}

void
cs_profile_view_choose_columns (CsProfileView *self)
{
  cs_profile_view_show_page (self, "profile");
  g_signal_connect_object (gtk_menu_button_get_popover (self->columns_button), "closed",
                           G_CALLBACK (return_focus_cb), self, G_CONNECT_SWAPPED);
  gtk_menu_button_popup (self->columns_button);
}

CsTimelinePanes *
cs_profile_view_get_timeline (const CsProfileView *self)
{
  GtkWidget *page = adw_bin_get_child (self->timeline_bin);

  return get_main_pane (self) == GTK_WIDGET (self->timeline_bin)
           ? cs_timeline_page_get_panes (CS_TIMELINE_PAGE (page))
           : NULL;
}

void
cs_profile_view_move_focus (CsProfileView *self, int direction)
{
  CsTimelinePanes *timeline = cs_profile_view_get_timeline (self);
  GtkWidget *panes[] = { get_main_pane (self), self->thread_pane, self->source_pane };
  const int n_panes =
    timeline != NULL || gtk_widget_get_mapped (self->thread_pane) ? G_N_ELEMENTS (panes) : 1;
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));
  int index = -direction;

  if (timeline != NULL)
    cs_timeline_panes_list (timeline, panes);
  for (int i = 0; i < n_panes; i++)
    if (focus != NULL && gtk_widget_is_ancestor (focus, panes[i]))
      index = i;

  /* A side pane may have nothing to focus. */
  do
    index = (index + direction + n_panes) % n_panes;
  while (index != 0 && !gtk_widget_child_focus (panes[index], GTK_DIR_TAB_FORWARD));
  if (index == 0)
    gtk_widget_grab_focus (GTK_WIDGET (self));
}
