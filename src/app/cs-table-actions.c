#include "app/cs-profile-view-private.h"
#include "app/tree/cs-tree-view.h"

static const CsExperiment *
get_experiment (const CsProfileView *self)
{
  return cs_view_get_experiment (cs_page_state_get_view (self->state));
}

static void
zoom_in_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsProfileView *self = user_data;

  cs_page_state_zoom (self->state, cs_page_state_get_row (self->state));
}

static void
zoom_back_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_page_state_zoom_back (CS_PROFILE_VIEW (self)->state);
}

/* It changes the root's children, which a zoom would hide. */
static void
change_flattening (CsProfileView *self, int change)
{
  g_autoptr (CsQuery) query = cs_page_state_dup_query (self->state);

  query->flattening += change;
  cs_page_state_zoom (self->state, CS_ROOT_ROW);
  cs_page_state_request (self->state, query);
}

static void
flatten_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  change_flattening (self, 1);
}

static void
unflatten_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  change_flattening (self, -1);
}

static void
show_callers_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsProfileView *self = user_data;

  cs_page_state_show_context (self->state, CS_VIEW_BOTTOM_UP, cs_page_state_get_row (self->state));
}

static void
list_contexts_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_profile_view_show_page (self, "profile");
  cs_tree_view_list_contexts (CS_TREE_VIEW (CS_PROFILE_VIEW (self)->tree));
}

static CsMetric *
get_figure (const CsProfileView *self, CsFigure figure)
{
  return cs_page_state_get_figure (self->state, cs_page_state_get_metric (self->state), figure);
}

static void
imbalance_cb (GSimpleAction *action, GVariant *value, gpointer user_data)
{
  CsProfileView *self = user_data;
  const gboolean is_wanted = g_variant_get_boolean (value);

  cs_profile_view_show_page (self, "profile");
  if (is_wanted)
    cs_page_state_bring_forward (self->state, cs_page_state_get_metric (self->state));
  cs_page_state_want_column (self->state, get_figure (self, CS_FIGURE_IMBALANCE), is_wanted);
  if (is_wanted)
    cs_page_state_rank_by (self->state, get_figure (self, CS_FIGURE_LOST));
  else
    cs_page_state_want_column (self->state, get_figure (self, CS_FIGURE_LOST), FALSE);
}

static void
small_rows_cb (GSimpleAction *action, GVariant *value, gpointer self)
{
  g_simple_action_set_state (action, value);
  cs_tree_view_show_small_rows (CS_TREE_VIEW (CS_PROFILE_VIEW (self)->tree),
                                g_variant_get_boolean (value));
}

static gboolean
can_flatten (const CsView *view)
{
  g_autoptr (GArray) rows = cs_view_list_children (view, CS_ROOT_ROW);

  for (guint i = 0; i < rows->len; i++)
    if (cs_view_has_children (view, g_array_index (rows, CsRow, i)))
      return TRUE;
  return FALSE;
}

static void
enable (const CsProfileView *self, const char *name, gboolean is_enabled)
{
  g_simple_action_set_enabled (cs_profile_view_get_action (self, name), is_enabled);
}

static void
update_actions (CsProfileView *self)
{
  g_autoptr (CsQuery) wanted = cs_page_state_dup_query (self->state);
  const CsView *view = cs_page_state_get_view (self->state);
  const CsViewKind kind = cs_page_state_get_kind (self->state);
  const CsRow row = cs_page_state_get_row (self->state);
  const CsRow zoom = cs_page_state_get_zoom (self->state);
  const gboolean has_call_paths = !cs_experiment_get_info (get_experiment (self))->is_flat;
  const gboolean is_flat = kind == CS_VIEW_FLAT && wanted->kind == CS_VIEW_FLAT;
  const gboolean is_timeline =
    gtk_stack_get_visible_child (self->outer_stack) == GTK_WIDGET (self->timeline_bin);
  const gboolean has_spread = cs_profile_view_has_metrics (self)
                              && cs_page_state_get_comparison (self->state) == NULL
                              && cs_experiment_get_thread_sources (get_experiment (self))->len > 0;

  /* The timeline has its own use for their keys. */
  enable (self, "zoom-in", !is_timeline && row != zoom && cs_view_has_children (view, row));
  enable (self, "zoom-back", !is_timeline && zoom != CS_ROOT_ROW);
  enable (self, "flatten", is_flat && can_flatten (view));
  enable (self, "unflatten", is_flat && wanted->flattening > 0);
  enable (self, "show-callers",
          kind == CS_VIEW_TOP_DOWN && row != CS_ROOT_ROW
            && cs_view_get_scope (view, row).kind != CS_KIND_ENTRY);
  enable (self, "list-contexts",
          kind != CS_VIEW_TOP_DOWN && has_call_paths && row != CS_ROOT_ROW
            && row != cs_view_get_other_row (view));
  enable (self, "imbalance", has_spread);
  g_simple_action_set_state (
    cs_profile_view_get_action (self, "imbalance"),
    g_variant_new_boolean (
      has_spread && cs_page_state_wants_column (self->state, get_figure (self, CS_FIGURE_LOST))));

  gtk_widget_set_visible (self->hot_path_button, kind != CS_VIEW_HOTSPOTS);
  gtk_widget_set_visible (self->zoom_button, kind != CS_VIEW_HOTSPOTS);
  gtk_widget_set_visible (self->flatten_tools, kind == CS_VIEW_FLAT);
  gtk_widget_set_visible (self->callers_button, kind == CS_VIEW_TOP_DOWN);
  gtk_widget_set_visible (self->contexts_button, kind != CS_VIEW_TOP_DOWN && has_call_paths);
}

void
cs_profile_view_add_table_actions (CsProfileView *self)
{
  static const char *const changes[] = { "wanted-changed", "zoom-changed", "selection-changed" };
  static const GActionEntry entries[] = {
    { .name = "zoom-in", .activate = zoom_in_cb },
    { .name = "zoom-back", .activate = zoom_back_cb },
    { .name = "flatten", .activate = flatten_cb },
    { .name = "unflatten", .activate = unflatten_cb },
    { .name = "show-callers", .activate = show_callers_cb },
    { .name = "list-contexts", .activate = list_contexts_cb },
    { .name = "imbalance", .state = "false", .change_state = imbalance_cb },
    { .name = "small-rows", .state = "false", .change_state = small_rows_cb },
  };
  const char *missing = cs_experiment_explain_missing_threads (get_experiment (self));

  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    g_signal_connect_object (self->state, changes[i], G_CALLBACK (update_actions), self,
                             G_CONNECT_SWAPPED);
  g_signal_connect_object (self->outer_stack, "notify::visible-child", G_CALLBACK (update_actions),
                           self, G_CONNECT_SWAPPED);
  update_actions (self);
  if (missing != NULL)
    gtk_widget_set_tooltip_text (self->imbalance_button, missing);
}
