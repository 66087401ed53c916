#include "app/narrowing/cs-function-menu.h"

#include "analysis/cs-source-file.h"
#include "analysis/views/cs-view-filters.h"

/* The actions "function.*". */
G_DECLARE_FINAL_TYPE (CsFunctionActions,
                      cs_function_actions,
                      CS,
                      FUNCTION_ACTIONS,
                      GSimpleActionGroup)

struct _CsFunctionActions
{
  GSimpleActionGroup parent_instance;

  /* The page outlasts its actions, and owns the other two. */
  GtkWidget *page;
  GActionMap *profile_actions;
  CsPageState *state;
};

G_DEFINE_FINAL_TYPE (CsFunctionActions, cs_function_actions, G_TYPE_SIMPLE_ACTION_GROUP)

static const char *const switch_names[] = {
  [CS_FILTER_OWN_CODE] = "own-code",
  [CS_FILTER_RECURSION] = "fold-recursion",
};

static void
cs_function_actions_class_init (CsFunctionActionsClass *klass)
{
}

static void
cs_function_actions_init (CsFunctionActions *self)
{
}

GMenuModel *
cs_function_menu_get_model (void)
{
  static GMenuModel *model;

  if (model == NULL)
    {
      g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (
        "/io/github/callscope/Callscope/narrowing/cs-function-menu.ui");

      model = g_object_ref (G_MENU_MODEL (gtk_builder_get_object (builder, "menu")));
    }
  return model;
}

static gboolean
find_function (const CsFunctionActions *self, CsScope *function)
{
  return cs_view_find_function (cs_cursor_get_view (self->state->cursor),
                                cs_cursor_get_row (self->state->cursor), function);
}

/* A module's or a file's row has one too. NULL if it is unknown. */
static const char *
find_library (const CsFunctionActions *self)
{
  const CsScope scope = cs_view_get_scope (cs_cursor_get_view (self->state->cursor),
                                           cs_cursor_get_row (self->state->cursor));

  return cs_kind_is_code (scope.kind) && (cs_source_is_known (scope.module) || *scope.module == '[')
           ? scope.module
           : NULL;
}

/* The timeline shows neither a zoom nor the side panes. */
static void
leave_timeline (const CsFunctionActions *self)
{
  g_autoptr (GVariant) page =
    g_action_group_get_action_state (G_ACTION_GROUP (self->profile_actions), "page");

  if (g_str_equal (g_variant_get_string (page, NULL), "timeline"))
    gtk_widget_activate_action (self->page, "profile.page", "s", "profile");
}

static void
focus_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  const CsFunctionActions *self = user_data;

  leave_timeline (self);
  cs_cursor_zoom (self->state->cursor, cs_cursor_get_row (self->state->cursor));
}

static void
show_callers_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  const CsFunctionActions *self = user_data;
  CsCursor *cursor = self->state->cursor;
  g_autoptr (CsContextSet) contexts =
    cs_view_list_contexts (cs_cursor_get_view (cursor), cs_cursor_get_row (cursor));

  cs_cursor_show_context (
    cursor, CS_VIEW_BOTTOM_UP,
    g_array_index (cs_context_set_get_rows (contexts, CS_COST_EXCLUSIVE), CsRow, 0));
}

static void
show_calls_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  const CsFunctionActions *self = user_data;

  leave_timeline (self);
  gtk_widget_activate_action (self->page, "profile.details", "s", "calls");
}

static void
take_filter (const CsFunctionActions *self, CsFilter *filter)
{
  cs_view_loader_add_filter (self->state->loader, filter);
  g_object_unref (filter);
}

static void
hide_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  CsScope function;

  if (find_function (self, &function))
    take_filter (self, cs_filter_new_for_function (CS_HIDE_SELF, &function));
}

static void
fold_callees_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  CsScope function;

  if (find_function (self, &function))
    take_filter (self, cs_filter_new_for_function (CS_HIDE_BELOW, &function));
}

static void
hide_library_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  take_filter (self, cs_filter_new_for_library (find_library (self)));
}

static CsFilter *
find_switch (const CsFunctionActions *self, CsFilterKind kind)
{
  return cs_filter_find_kind (cs_view_loader_get_query (self->state->loader)->filters, kind);
}

static void
set_switch (const CsFunctionActions *self, CsFilterKind kind, GVariant *is_on)
{
  if (g_variant_get_boolean (is_on))
    take_filter (self, cs_filter_new_switch (kind));
  else if (find_switch (self, kind) != NULL)
    cs_view_loader_remove_filter (self->state->loader, find_switch (self, kind));
}

static void
own_code_cb (GSimpleAction *action, GVariant *is_on, gpointer self)
{
  set_switch (self, CS_FILTER_OWN_CODE, is_on);
}

static void
fold_recursion_cb (GSimpleAction *action, GVariant *is_on, gpointer self)
{
  set_switch (self, CS_FILTER_RECURSION, is_on);
}

static GSimpleAction *
get_action (gpointer map, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (map, name));
}

static gboolean
has_call_paths (const CsFunctionActions *self)
{
  return !cs_experiment_get_info (cs_view_loader_get_profile (self->state->loader))->is_flat;
}

static void
update_switches (CsFunctionActions *self)
{
  for (CsFilterKind kind = CS_FILTER_OWN_CODE; kind <= CS_FILTER_RECURSION; kind++)
    {
      GSimpleAction *action = get_action (self->profile_actions, switch_names[kind]);

      g_simple_action_set_enabled (action, has_call_paths (self));
      g_simple_action_set_state (action, g_variant_new_boolean (find_switch (self, kind) != NULL));
    }
}

static void
update_row_actions (CsFunctionActions *self)
{
  const CsView *view = cs_cursor_get_view (self->state->cursor);
  const CsRow row = cs_cursor_get_row (self->state->cursor);
  CsScope function;
  const gboolean has_function = has_call_paths (self) && find_function (self, &function);

  g_simple_action_set_enabled (get_action (self, "focus"),
                               row != cs_cursor_get_zoom (self->state->cursor)
                                 && cs_view_has_children (view, row));
  g_simple_action_set_enabled (get_action (self, "show-callers"),
                               has_function && cs_view_get_kind (view) != CS_VIEW_BOTTOM_UP);
  g_simple_action_set_enabled (get_action (self, "show-calls"), has_function);
  g_simple_action_set_enabled (get_action (self, "hide"), has_function);
  g_simple_action_set_enabled (get_action (self, "fold-callees"), has_function);
  g_simple_action_set_enabled (get_action (self, "hide-library"),
                               has_call_paths (self) && find_library (self) != NULL);
}

void
cs_function_menu_add_actions (GtkWidget *page, GActionMap *profile_actions, CsPageState *state)
{
  static const GActionEntry entries[] = {
    { "focus", focus_cb }, { "show-callers", show_callers_cb }, { "show-calls", show_calls_cb },
    { "hide", hide_cb },   { "hide-library", hide_library_cb }, { "fold-callees", fold_callees_cb },
  };
  static const GActionEntry switches[] = {
    { .name = "own-code", .state = "false", .change_state = own_code_cb },
    { .name = "fold-recursion", .state = "false", .change_state = fold_recursion_cb },
  };
  g_autoptr (CsFunctionActions) self = g_object_new (cs_function_actions_get_type (), NULL);

  self->page = page;
  self->profile_actions = profile_actions;
  self->state = state;
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_action_map_add_action_entries (profile_actions, switches, G_N_ELEMENTS (switches), self);
  gtk_widget_insert_action_group (page, "function", G_ACTION_GROUP (self));

  cs_follow (state->loader, "notify::query", update_switches, self);
  cs_follow (state->cursor, "notify::row", update_row_actions, self);
  cs_follow (state->cursor, "notify::zoom", update_row_actions, self);
  update_switches (self);
  update_row_actions (self);
}
