#include "analysis/trace/cs-trace-time.h"
#include "app/cs-profile-view-private.h"
#include "app/search/cs-search-bar.h"
#include "app/source/cs-source-pane.h"
#include "app/tree/cs-tree-view.h"

static const char *const kind_names[] = {
  [CS_VIEW_TOP_DOWN] = "top-down",
  [CS_VIEW_BOTTOM_UP] = "bottom-up",
  [CS_VIEW_FLAT] = "flat",
  [CS_VIEW_HOTSPOTS] = "hotspots",
};

GSimpleAction *
cs_profile_view_get_action (const CsProfileView *self, const char *name)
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
  g_simple_action_set_state (cs_profile_view_get_action (self, "page"),
                             g_variant_new_string (name));
  gtk_stack_set_visible_child_name (self->outer_stack, stands_alone (name) ? name : "panes");
  if (!stands_alone (name))
    gtk_stack_set_visible_child_name (self->inner_stack, name);
  gtk_widget_set_visible (self->table_tools, g_str_equal (name, "profile"));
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

  if (!stands_alone (page) || cs_page_state_get_comparison (self->state) == NULL)
    cs_profile_view_show_page (self, page);
}

static void
view_cb (GSimpleAction *action, GVariant *name, gpointer user_data)
{
  CsProfileView *self = user_data;
  g_autoptr (CsQuery) query = cs_page_state_dup_query (self->state);

  for (CsViewKind kind = 0; kind < G_N_ELEMENTS (kind_names); kind++)
    if (g_str_equal (g_variant_get_string (name, NULL), kind_names[kind]))
      query->kind = kind;
  show_panes (self);
  cs_page_state_request (self->state, query);
}

/* The items are in the order of CsHotspotLevel. */
static void
level_selected_cb (CsProfileView *self)
{
  g_autoptr (CsQuery) query = cs_page_state_dup_query (self->state);

  if (query->level == gtk_drop_down_get_selected (self->level_drop_down))
    return;

  query->level = gtk_drop_down_get_selected (self->level_drop_down);
  cs_page_state_request (self->state, query);
}

static void
search_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsProfileView *self = user_data;

  if (gtk_widget_get_state_flags (self->source_pane) & GTK_STATE_FLAG_FOCUS_WITHIN
      && cs_source_pane_find (CS_SOURCE_PANE (self->source_pane)))
    return;

  show_panes (self);
  cs_search_bar_begin (CS_SEARCH_BAR (adw_bin_get_child (self->search_bin)));
}

/* The main menu lies outside the page, and so cannot reach the page's own actions. */
static void
export_table_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_widget_activate_action (self, "page.export-table", NULL);
}

static void
evidence_shown_cb (CsProfileView *self, gboolean follows_hot_path)
{
  cs_profile_view_show_page (self, "profile");
  if (follows_hot_path)
    cs_tree_view_follow_hot_path (CS_TREE_VIEW (self->tree));
  else
    cs_tree_view_open_selected_row (CS_TREE_VIEW (self->tree));
}

static void
explain_missing_lines (CsProfileView *self)
{
  const CsView *view = cs_page_state_get_view (self->state);
  const CsQuery *query = cs_view_get_query (view);
  const char *note = NULL;

  if (query->kind == CS_VIEW_HOTSPOTS
      && (query->level == CS_HOTSPOTS_BY_LINE || query->level == CS_HOTSPOTS_BY_LOOP))
    note = cs_experiment_explain_missing_lines (cs_view_get_experiment (view));
  gtk_label_set_text (self->lines_label, note != NULL ? note : "");
  gtk_widget_set_visible (GTK_WIDGET (self->lines_label), note != NULL);
}

static void
update_actions (CsProfileView *self)
{
  g_autoptr (CsQuery) query = cs_page_state_dup_query (self->state);

  g_simple_action_set_state (cs_profile_view_get_action (self, "view"),
                             g_variant_new_string (kind_names[query->kind]));
  gtk_drop_down_set_selected (self->level_drop_down, query->level);
  gtk_widget_set_visible (GTK_WIDGET (self->level_drop_down), query->kind == CS_VIEW_HOTSPOTS);
  gtk_spinner_set_spinning (self->spinner, cs_page_state_is_loading (self->state));
}

void
cs_profile_view_add_actions (CsProfileView *self)
{
  static const GActionEntry entries[] = {
    { .name = "page", .parameter_type = "s", .state = "'profile'", .change_state = page_cb },
    { .name = "view", .parameter_type = "s", .state = "'top-down'", .change_state = view_cb },
    { .name = "search", .activate = search_cb },
    { .name = "export-table", .activate = export_table_cb },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);

  /* The window has those of the active page, which in a split window may be another. */
  gtk_widget_insert_action_group (GTK_WIDGET (self), "profile", G_ACTION_GROUP (self->actions));
  g_signal_connect_object (self->level_drop_down, "notify::selected",
                           G_CALLBACK (level_selected_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->state, "evidence-shown", G_CALLBACK (evidence_shown_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->state, "wanted-changed", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->state, "view-changed", G_CALLBACK (explain_missing_lines), self,
                           G_CONNECT_SWAPPED);
  update_actions (self);
}
