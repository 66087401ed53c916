#include "app/formulas/cs-formula-window.h"
#include "app/page/cs-history-controls.h"
#include "app/page/cs-profile-view-private.h"
#include "app/source/cs-source-pane.h"
#include "app/state/cs-object.h"
#include "app/tree/cs-tree-view.h"

static const char *const kind_names[] = {
  [CS_VIEW_TOP_DOWN] = "top-down",
  [CS_VIEW_BOTTOM_UP] = "bottom-up",
  [CS_VIEW_FLAT] = "flat",
  [CS_VIEW_HOTSPOTS] = "hotspots",
};

static GSimpleAction *
get_action (const CsProfileView *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), name));
}

/* Such a page has no use for the table's toolbar and side panes. */
static gboolean
stands_alone (const char *page)
{
  return g_str_equal (page, "overview") || g_str_equal (page, "timeline");
}

void
cs_profile_view_show_page (CsProfileView *self, const char *name)
{
  g_simple_action_set_state (get_action (self, "page"), g_variant_new_string (name));
  cs_history_set_page (self->state->history, name);
  gtk_stack_set_visible_child_name (self->outer_stack, stands_alone (name) ? name : "panes");
  if (!stands_alone (name))
    {
      gtk_stack_set_visible_child_name (self->inner_stack, name);
      cs_pane_layout_reveal_table (self->layout);
      cs_profile_toolbar_show_tools (
        self->toolbar, g_str_equal (name, "flame")
                         ? CS_FLAME_PAGE (gtk_stack_get_visible_child (self->inner_stack))
                         : NULL);
    }
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
show_panes (CsProfileView *self)
{
  if (stands_alone (gtk_stack_get_visible_child_name (self->outer_stack)))
    cs_profile_view_show_page (self, gtk_stack_get_visible_child_name (self->inner_stack));
}

static void
page_cb (GSimpleAction *action, GVariant *name, gpointer user_data)
{
  CsProfileView *self = user_data;
  const char *page = g_variant_get_string (name, NULL);

  if (!stands_alone (page)
      || cs_view_source_has (cs_cursor_get_source (self->state->cursor),
                             g_str_equal (page, "overview") ? CS_FEATURE_OVERVIEW
                                                            : CS_FEATURE_TIMELINE))
    cs_profile_view_show_page (self, page);
}

static void
view_cb (GSimpleAction *action, GVariant *name, gpointer user_data)
{
  CsProfileView *self = user_data;

  show_panes (self);
  for (CsViewKind kind = 0; kind < G_N_ELEMENTS (kind_names); kind++)
    if (g_str_equal (g_variant_get_string (name, NULL), kind_names[kind]))
      cs_view_loader_set_kind (self->state->loader, kind);
}

static gboolean
shows_timeline (const CsProfileView *self)
{
  return gtk_stack_get_visible_child (self->outer_stack) == GTK_WIDGET (self->timeline);
}

/* The one with the focus, which may be the timeline's, or NULL. */
static GtkWidget *
get_focused_source_pane (CsProfileView *self)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));

  return focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (self))
           ? gtk_widget_get_ancestor (focus, CS_TYPE_SOURCE_PANE)
           : NULL;
}

/* So that the source pane's keys also work from the table. */
static void
source_cb (GSimpleAction *action, GVariant *name, gpointer user_data)
{
  CsProfileView *self = user_data;
  GtkWidget *focused = get_focused_source_pane (self);
  GtkWidget *pane = focused != NULL ? focused : self->source_pane;
  g_autofree char *own_action = g_strconcat ("source.", g_variant_get_string (name, NULL), NULL);

  if (gtk_widget_get_mapped (pane))
    gtk_widget_activate_action (pane, own_action, NULL);
}

static void
search_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsProfileView *self = user_data;
  GtkWidget *source_pane = get_focused_source_pane (self);

  if (source_pane != NULL && cs_source_pane_find (CS_SOURCE_PANE (source_pane)))
    return;

  if (shows_timeline (self) && cs_timeline_page_begin_search (self->timeline))
    return;

  show_panes (self);
  cs_search_bar_begin (self->search_bar);
}

static void
formulas_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_window_present (
    cs_formula_window_new (GTK_WINDOW (gtk_widget_get_root (self)), CS_PROFILE_VIEW (self)->state));
}

/* The main menu lies outside the page, and so cannot reach the page's own actions. */
static void
export_table_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_widget_activate_action (self, "page.export-table", NULL);
}

/* The timeline or the flame graph, unless the focus is in the thread chart; or else that chart. */
static void
export_picture_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsProfileView *self = user_data;
  GtkWidget *flame = gtk_stack_get_child_by_name (self->inner_stack, "flame");
  GtkWidget *threads = gtk_stack_get_child_by_name (self->details, "threads");

  if (shows_timeline (self))
    {
      CsTimelinePanes *panes = cs_timeline_page_get_panes (self->timeline);

      if (panes != NULL)
        gtk_widget_activate_action (GTK_WIDGET (panes), "timeline.export", NULL);
    }
  else if (gtk_widget_get_mapped (flame) && gtk_widget_get_focus_child (threads) == NULL)
    gtk_widget_activate_action (flame, "flame.export", NULL);
  else
    {
      /* Without a chart, the pane says why. */
      show_panes (self);
      g_action_activate (G_ACTION (get_action (self, "details")), g_variant_new_string ("threads"));
      gtk_widget_activate_action (threads, "threads.export", NULL);
    }
}

static void
jumped_cb (CsProfileView *self)
{
  cs_profile_view_show_page (self, "profile");
}

static void
returned_cb (CsProfileView *self, const CsSnapshot *place)
{
  g_autoptr (GVariant) page = g_action_get_state (G_ACTION (get_action (self, "page")));

  if (!g_str_equal (place->page, g_variant_get_string (page, NULL)))
    cs_profile_view_show_page (self, place->page);
}

static const CsExperiment *
get_experiment (const CsProfileView *self)
{
  return cs_view_get_experiment (cs_cursor_get_view (self->state->cursor));
}

static void
zoom_in_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsProfileView *self = user_data;

  cs_cursor_zoom (self->state->cursor, cs_cursor_get_row (self->state->cursor));
}

static void
zoom_back_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_cursor_zoom_back (CS_PROFILE_VIEW (self)->state->cursor);
}

/* It changes the root's children, which a zoom would hide. */
static void
change_flattening (CsProfileView *self, int change)
{
  CsViewLoader *loader = self->state->loader;

  cs_cursor_zoom (self->state->cursor, CS_ROOT_ROW);
  cs_view_loader_set_flattening (loader, cs_view_loader_get_query (loader)->flattening + change);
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

  cs_cursor_show_context (self->state->cursor, CS_VIEW_BOTTOM_UP,
                          cs_cursor_get_row (self->state->cursor));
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
  return cs_column_set_get_figure (self->state->columns, cs_cursor_get_metric (self->state->cursor),
                                   figure);
}

static void
imbalance_cb (GSimpleAction *action, GVariant *value, gpointer user_data)
{
  CsProfileView *self = user_data;
  const gboolean is_requested = g_variant_get_boolean (value);

  cs_profile_view_show_page (self, "profile");
  if (is_requested)
    cs_column_set_bring_forward (self->state->columns, cs_cursor_get_metric (self->state->cursor));
  cs_column_set_request (self->state->columns, get_figure (self, CS_FIGURE_IMBALANCE),
                         is_requested);
  if (is_requested)
    cs_cursor_rank_by (self->state->cursor, get_figure (self, CS_FIGURE_LOST));
  else
    cs_column_set_request (self->state->columns, get_figure (self, CS_FIGURE_LOST), FALSE);
}

static gboolean
is_checked (const CsProfileView *self, const char *name)
{
  g_autoptr (GVariant) state = g_action_get_state (G_ACTION (get_action (self, name)));

  return g_variant_get_boolean (state);
}

static void
folding_cb (GSimpleAction *action, GVariant *value, gpointer self)
{
  g_simple_action_set_state (action, value);
  cs_row_list_set_folding (CS_PROFILE_VIEW (self)->state->rows, !is_checked (self, "small-rows"),
                           !is_checked (self, "chains"));
}

static void
expand_all_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_profile_view_show_page (self, "profile");
  cs_row_list_expand_all (CS_PROFILE_VIEW (self)->state->rows);
}

static void
collapse_all_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_profile_view_show_page (self, "profile");
  cs_row_list_collapse_all (CS_PROFILE_VIEW (self)->state->rows);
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
  g_simple_action_set_enabled (get_action (self, name), is_enabled);
}

static void
update_actions (CsProfileView *self)
{
  const CsQuery *requested = cs_view_loader_get_query (self->state->loader);
  const CsView *view = cs_cursor_get_view (self->state->cursor);
  const CsViewKind kind = cs_view_get_kind (cs_cursor_get_view (self->state->cursor));
  const CsRow row = cs_cursor_get_row (self->state->cursor);
  const CsRow zoom = cs_cursor_get_zoom (self->state->cursor);
  const gboolean has_call_paths = !cs_experiment_get_info (get_experiment (self))->is_flat;
  const gboolean is_flat = kind == CS_VIEW_FLAT && requested->kind == CS_VIEW_FLAT;
  const gboolean is_timeline = shows_timeline (self);
  const gboolean has_spread =
    cs_profile_view_has_metrics (self)
    && cs_view_source_has (cs_cursor_get_source (self->state->cursor), CS_FEATURE_THREADS)
    && cs_experiment_get_thread_sources (get_experiment (self))->len > 0;

  /* The timeline has its own use for their keys. */
  enable (self, "zoom-in", !is_timeline && row != zoom && cs_view_has_children (view, row));
  enable (self, "zoom-back", !is_timeline && zoom != CS_ROOT_ROW);
  enable (self, "flatten", is_flat && can_flatten (view));
  enable (self, "unflatten", is_flat && requested->flattening > 0);
  enable (self, "show-callers",
          kind == CS_VIEW_TOP_DOWN && row != CS_ROOT_ROW
            && cs_view_get_scope (view, row).kind != CS_KIND_ENTRY);
  enable (self, "list-contexts",
          kind != CS_VIEW_TOP_DOWN && has_call_paths && row != CS_ROOT_ROW
            && row != cs_view_get_other_row (view));
  enable (self, "imbalance", has_spread);
  g_simple_action_set_state (
    get_action (self, "imbalance"),
    g_variant_new_boolean (
      has_spread
      && cs_column_set_is_requested (self->state->columns, get_figure (self, CS_FIGURE_LOST))));

  g_simple_action_set_state (get_action (self, "view"),
                             g_variant_new_string (kind_names[requested->kind]));
}

void
cs_profile_view_add_actions (CsProfileView *self)
{
  static const GActionEntry entries[] = {
    { .name = "page", .parameter_type = "s", .state = "'profile'", .change_state = page_cb },
    { .name = "view", .parameter_type = "s", .state = "'top-down'", .change_state = view_cb },
    { .name = "search", .activate = search_cb },
    { .name = "source", .parameter_type = "s", .activate = source_cb },
    { .name = "formulas", .activate = formulas_cb },
    { .name = "export-table", .activate = export_table_cb },
    { .name = "export-picture", .activate = export_picture_cb },
    { .name = "zoom-in", .activate = zoom_in_cb },
    { .name = "zoom-back", .activate = zoom_back_cb },
    { .name = "flatten", .activate = flatten_cb },
    { .name = "unflatten", .activate = unflatten_cb },
    { .name = "show-callers", .activate = show_callers_cb },
    { .name = "list-contexts", .activate = list_contexts_cb },
    { .name = "imbalance", .state = "false", .change_state = imbalance_cb },
    { .name = "small-rows", .state = "false", .change_state = folding_cb },
    { .name = "chains", .state = "false", .change_state = folding_cb },
    { .name = "expand-all", .activate = expand_all_cb },
    { .name = "collapse-all", .activate = collapse_all_cb },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  cs_history_add_controls (self->state->history, GTK_WIDGET (self), G_ACTION_MAP (self->actions));

  /* The window has those of the active page, which in a split window may be another. */
  gtk_widget_insert_action_group (GTK_WIDGET (self), "profile", G_ACTION_GROUP (self->actions));

  cs_follow (self->state->loader, "notify::query", update_actions, self);
  cs_follow (self->state->cursor, "notify", update_actions, self);
  cs_follow (self->state->cursor, "jumped", jumped_cb, self);
  cs_follow (self->state->history, "returned", returned_cb, self);
  cs_follow (get_action (self, "details"), "activate", show_panes, self);
  cs_follow (self->outer_stack, "notify::visible-child", update_actions, self);
  update_actions (self);
}
