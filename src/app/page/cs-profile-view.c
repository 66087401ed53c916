#include "app/page/cs-profile-view-private.h"

#include <glib/gi18n.h>

#include "app/export/cs-export.h"
#include "app/narrowing/cs-function-menu.h"
#include "app/source/cs-source-view.h"
#include "app/state/cs-series-source.h"
#include "app/tree/cs-tree-view.h"
#include "app/widgets/cs-menus.h"

/* A shorter wait would only flicker. */
#define DIM_DELAY_MS 200

G_DEFINE_FINAL_TYPE (CsProfileView, cs_profile_view, CS_TYPE_PANE)

static gboolean
has_feature (const CsProfileView *self, CsFeatures feature)
{
  return cs_view_source_has (cs_view_loader_get_source (self->state->loader), feature);
}

static void
show_notices (CsProfileView *self)
{
  const CsExperiment *experiment =
    cs_view_get_experiment (cs_cursor_get_view (self->state->cursor));
  const CsMetric *metric = cs_cursor_get_metric (self->state->cursor);

  cs_notice_follow (self->notice, cs_experiment_get_warnings (experiment));
  if (metric == NULL)
    cs_notice_add (self->notice, _ ("This profile has no metrics, so its rows have no costs. "
                                    "Measure again with an event, such as “hpcrun -e CPUTIME”."));
  else if (cs_metric_get_total (metric) == 0 && has_feature (self, CS_FEATURE_THREADS))
    cs_notice_add (self->notice, _ ("This profile has no samples. The run may have been too short, "
                                    "or the event may never have occurred."));

  if (cs_experiment_get_info (experiment)->is_flat)
    cs_notice_add (self->notice, _ ("This profile has no call paths, so it has only the flat "
                                    "view and hotspots."));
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
  const CsProfileView *self = CS_PROFILE_VIEW (widget);
  GtkWidget *page = get_main_pane (self);

  if (gtk_widget_is_ancestor (page, GTK_WIDGET (self->paned)) && !gtk_widget_is_visible (page))
    page = GTK_WIDGET (self->side);
  return gtk_widget_grab_focus (page) || gtk_widget_child_focus (page, GTK_DIR_TAB_FORWARD);
}

static void
dim_tree_cb (gpointer user_data)
{
  CsProfileView *self = user_data;

  self->dim_source = 0;
  gtk_widget_set_opacity (self->tree, 0.35);
}

/* Rows that lag must not pass for those of the view that the other panes show. */
static void
dim_lagging_rows (CsProfileView *self)
{
  const gboolean is_lagging = cs_row_list_is_lagging (self->state->rows);

  if (is_lagging && self->dim_source == 0)
    self->dim_source = g_timeout_add_once (DIM_DELAY_MS, dim_tree_cb, self);
  if (is_lagging)
    return;
  g_clear_handle_id (&self->dim_source, g_source_remove);
  gtk_widget_set_opacity (self->tree, 1);
}

/* The toolbar, with the table and the side panes below it. */
static GtkBox *
get_panes (const CsProfileView *self)
{
  return GTK_BOX (gtk_widget_get_parent (GTK_WIDGET (self->paned)));
}

/* A first drawing renders each glyph and icon, and is too much for one frame. So the first only
 * lays out, and the next three draw the toolbar, the table and the rest. Nothing moves, since a
 * transparent widget takes its room. */
static gboolean
first_frames_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  CsProfileView *self = CS_PROFILE_VIEW (widget);
  const guint frame = ++self->n_frames;

  gtk_widget_set_opacity (GTK_WIDGET (get_panes (self)), frame >= 2);
  gtk_widget_set_opacity (GTK_WIDGET (self->inner_stack), frame >= 3);
  gtk_widget_set_opacity (GTK_WIDGET (self->side), frame >= 4);
  return frame < 4;
}

static void
panes_mapped_cb (CsProfileView *self)
{
  if (self->n_frames == 0)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), first_frames_cb, NULL, NULL);
}

static void
cs_profile_view_bind (CsPane *pane, GObject *state)
{
  CsProfileView *self = CS_PROFILE_VIEW (pane);

  self->state = CS_PAGE_STATE (state);
  cs_export_add_actions (GTK_WIDGET (self), self->state);
  self->layout =
    cs_pane_layout_new (self->paned, self->side, self->details, G_ACTION_MAP (self->actions));
  cs_profile_view_add_actions (self);
  cs_function_menu_add_actions (GTK_WIDGET (self), G_ACTION_MAP (self->actions), self->state);

  cs_follow (self->state->rows, "notify::lagging", dim_lagging_rows, self);
  cs_follow (self->state->loader, "failed", cs_notice_add, self->notice);
  cs_follow (self->state->loader, "notify::source", show_notices, self);
  show_notices (self);
  dim_lagging_rows (self);
  if (CS_IS_SERIES_SOURCE (cs_view_loader_get_source (self->state->loader)))
    {
      cs_profile_view_show_page (self, "overview");
      cs_widget_paint_after_layout (get_main_pane (self));
    }
}

static void
cs_profile_view_dispose (GObject *object)
{
  CsProfileView *self = CS_PROFILE_VIEW (object);

  g_clear_handle_id (&self->dim_source, g_source_remove);
  g_clear_object (&self->layout);

  G_OBJECT_CLASS (cs_profile_view_parent_class)->dispose (object);

  g_clear_object (&self->actions);
}

static void
cs_profile_view_class_init (CsProfileViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_profile_view_dispose;
  CS_PANE_CLASS (klass)->bind = cs_profile_view_bind;
  widget_class->focus = cs_bin_focus;
  widget_class->grab_focus = cs_profile_view_grab_focus;

  cs_class_set_template (klass, "page/cs-profile-view.ui");
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, notice);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, paned);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, side);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, outer_stack);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, inner_stack);
  gtk_widget_class_bind_template_child (widget_class, CsProfileView, details);
  gtk_widget_class_bind_template_callback (widget_class, panes_mapped_cb);
}

static void
cs_profile_view_init (CsProfileView *self)
{
  self->actions = g_simple_action_group_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}

gboolean
cs_profile_view_build_step (CsProfileView *self)
{
  switch (self->n_steps++)
    {
    case 0:
      self->search_bar = cs_pane_new_inner (self, "CsSearchBar");
      cs_follow (self->search_bar, "stopped", gtk_widget_grab_focus, self);
      gtk_box_insert_child_after (GTK_BOX (adw_bin_get_child (ADW_BIN (self))),
                                  GTK_WIDGET (self->search_bar), GTK_WIDGET (self->notice));
      self->timeline = cs_pane_new_inner (self, "CsTimelinePage");
      gtk_stack_add_named (self->outer_stack, GTK_WIDGET (self->timeline), "timeline");
      return TRUE;
    case 1:
      self->toolbar = cs_pane_new_inner (self, "CsProfileToolbar");
      gtk_box_prepend (get_panes (self), GTK_WIDGET (self->toolbar));
      return TRUE;
    case 2:
      cs_profile_toolbar_add_choosers (self->toolbar);
      return TRUE;
    case 3:
      self->tree = g_object_new (CS_TYPE_TREE_VIEW, NULL);
      cs_search_bar_begin_on_typing (self->search_bar, self->tree);
      gtk_stack_add_named (self->inner_stack, self->tree, "profile");
      return TRUE;
    case 4:
      gtk_stack_add_named (self->details, cs_pane_new_inner (self, "CsThreadPane"), "threads");
      return TRUE;
    case 5:
      gtk_stack_add_named (self->inner_stack, cs_pane_new_inner (self, "CsFlamePage"), "flame");
      gtk_stack_add_named (self->details, cs_pane_new_inner (self, "CsInspector"), "metrics");
      gtk_stack_add_named (self->details, cs_pane_new_inner (self, "CsCallsPane"), "calls");
      return TRUE;
    case 6:
      cs_source_view_load_styles ();
      return TRUE;
    case 7:
      self->source_pane = cs_pane_new_inner (self, "CsSourcePane");
      gtk_paned_set_end_child (self->side, self->source_pane);
      return TRUE;
    case 8:
      /* This loads fonts and shapes text, which the first layout then finds done. */
      gtk_widget_get_preferred_size (GTK_WIDGET (get_panes (self)), NULL, NULL);
      return TRUE;
    default:
      return FALSE;
    }
}

void
cs_profile_view_prepare (CsProfileView *self, CsPageState *state)
{
  const gboolean is_series = CS_IS_SERIES_SOURCE (cs_view_loader_get_source (state->loader));

  gtk_stack_add_named (self->outer_stack,
                       cs_pane_new_inner (self, is_series ? "CsSeriesPage" : "CsOverviewPage"),
                       "overview");
  g_object_set (self->tree, "state", state, NULL);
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
  return cs_cursor_get_metric (self->state->cursor) != NULL;
}

void
cs_profile_view_follow_hot_path (CsProfileView *self)
{
  cs_profile_view_show_page (self, "profile");
  cs_row_list_follow_hot_path (self->state->rows);
}

void
cs_profile_view_choose_columns (CsProfileView *self)
{
  cs_profile_view_show_page (self, "profile");
  cs_menu_button_pop_up_from (cs_profile_toolbar_get_columns_button (self->toolbar), self->tree);
}

void
cs_profile_view_move_focus (CsProfileView *self, int direction)
{
  CsTimelinePanes *timeline = get_main_pane (self) == GTK_WIDGET (self->timeline)
                                ? cs_timeline_page_get_panes (self->timeline)
                                : NULL;
  GtkWidget *panes[] = { get_main_pane (self), GTK_WIDGET (self->details), self->source_pane };
  const int n_panes =
    timeline != NULL || gtk_widget_get_mapped (GTK_WIDGET (self->paned)) ? G_N_ELEMENTS (panes) : 1;
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));
  int index = -direction;

  if (timeline != NULL)
    cs_timeline_panes_list (timeline, panes);
  for (int i = 0; i < n_panes; i++)
    if (focus != NULL && gtk_widget_is_ancestor (focus, panes[i]))
      index = i;

  /* A pane may be hidden, or have nothing to focus. */
  for (int i = 0; i < n_panes; i++)
    {
      index = (index + direction + n_panes) % n_panes;
      if (!gtk_widget_is_visible (panes[index]))
        continue;
      if (index == 0 || panes[index] == self->source_pane
            ? gtk_widget_grab_focus (index == 0 ? GTK_WIDGET (self) : self->source_pane)
            : gtk_widget_child_focus (panes[index], GTK_DIR_TAB_FORWARD))
        return;
    }
}
