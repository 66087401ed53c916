#include "app/timeline/cs-position-button.h"
#include "app/timeline/cs-timeline-panes-private.h"

#define ZOOM_STEP 2.0

static CsTimelineState *
get_state (gpointer panes)
{
  return CS_TIMELINE_PANES (panes)->state;
}

static GSimpleAction *
get_action (const CsTimelinePanes *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, name));
}

static void
back_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_timeline_state_go (get_state (self), -1);
}

static void
forward_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_timeline_state_go (get_state (self), 1);
}

static void
positions_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_position_button_popup (
    CS_POSITION_BUTTON (adw_bin_get_child (CS_TIMELINE_PANES (self)->positions_bin)));
}

static void
zoom_in_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_timeline_state_zoom (get_state (self), ZOOM_STEP, 1);
}

/* Once all the time is in sight, it brings back lines. */
static void
zoom_out_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  CsTimelineState *state = get_state (self);

  if (cs_time_range_get_length (cs_timeline_state_get_visible (state)->range)
      < cs_time_range_get_length (cs_timeline_state_get_whole (state)->range))
    cs_timeline_state_zoom (state, 1 / ZOOM_STEP, 1);
  else
    cs_timeline_state_zoom (state, 1, 1 / ZOOM_STEP);
}

static void
show_region (CsTimelineState *state, const CsTraceRegion *region)
{
  cs_timeline_state_jump (state, cs_viewport_around (region, cs_timeline_state_get_whole (state)));
}

static void
show_all_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  show_region (get_state (self), cs_timeline_state_get_whole (get_state (self)));
}

static void
zoom_to_selection_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  show_region (get_state (self), cs_timeline_state_get_selection (get_state (self)));
  cs_timeline_state_fetch_cursor (get_state (self));
}

static void
select_visible_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_timeline_state_select (get_state (self), cs_timeline_state_get_visible (get_state (self)));
}

static void
clear_selection_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_timeline_state_select (get_state (self), NULL);
}

static void
highlight_row_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const CsPageState *page = cs_timeline_state_get_page (get_state (self));

  cs_timeline_state_highlight_row (get_state (self), cs_page_state_get_view (page),
                                   cs_page_state_get_row (page));
}

static void
clear_highlight_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_timeline_state_clear_highlight (get_state (self));
}

static void
clear_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (cs_timeline_state_get_highlight (get_state (self)) != NULL)
    cs_timeline_state_clear_highlight (get_state (self));
  else
    cs_timeline_state_select (get_state (self), NULL);
}

static void
shallower_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_spin_button_spin (CS_TIMELINE_PANES (self)->depth_button, GTK_SPIN_STEP_BACKWARD, 1);
}

static void
deeper_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_spin_button_spin (CS_TIMELINE_PANES (self)->depth_button, GTK_SPIN_STEP_FORWARD, 1);
}

static void
change_deepest (GSimpleAction *action, GVariant *value, gpointer user_data)
{
  const CsTimelinePanes *self = user_data;

  cs_timeline_state_set_depth (self->state,
                               g_variant_get_boolean (value) ? CS_DEEPEST : self->finite_depth);
}

static void
change_strip (GSimpleAction *action, GVariant *name, gpointer self)
{
  const gboolean is_summary = g_str_equal (g_variant_get_string (name, NULL), "summary");

  g_simple_action_set_state (action, name);
  cs_time_strip_set_kind (CS_TIMELINE_PANES (self)->strip,
                          is_summary ? CS_STRIP_SUMMARY : CS_STRIP_STACKS);
}

static void
change_details (GSimpleAction *action, GVariant *name, gpointer self)
{
  g_simple_action_set_state (action, name);
  gtk_stack_set_visible_child_name (CS_TIMELINE_PANES (self)->details,
                                    g_variant_get_string (name, NULL));
}

static void
export_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_timeline_panes_export (self);
}

static void
enable (const CsTimelinePanes *self, const char *name, gboolean is_enabled)
{
  g_simple_action_set_enabled (get_action (self, name), is_enabled);
}

static void
update_actions (CsTimelinePanes *self)
{
  const CsTimelineState *state = self->state;
  const gboolean is_zoomed = !cs_trace_region_equal (cs_timeline_state_get_visible (state),
                                                     cs_timeline_state_get_whole (state));
  const gboolean has_selection = cs_timeline_state_get_selection (state) != NULL;

  enable (self, "back", cs_timeline_state_can_go (state, -1));
  enable (self, "forward", cs_timeline_state_can_go (state, 1));
  enable (self, "zoom-out", is_zoomed);
  enable (self, "show-all", is_zoomed);
  enable (self, "zoom-to-selection", has_selection);
  enable (self, "clear-selection", has_selection);
  enable (self, "clear", has_selection || cs_timeline_state_get_highlight (state) != NULL);
  g_simple_action_set_state (
    get_action (self, "deepest"),
    g_variant_new_boolean (cs_timeline_state_get_depth (state) == CS_DEEPEST));
}

void
cs_timeline_panes_add_actions (CsTimelinePanes *self)
{
  static const char *const changes[] = { "moved", "depth-changed", "selection-changed",
                                         "highlight-changed" };
  static const GActionEntry entries[] = {
    { "back", back_action },
    { "forward", forward_action },
    { "positions", positions_action },
    { "zoom-in", zoom_in_action },
    { "zoom-out", zoom_out_action },
    { "show-all", show_all_action },
    { "zoom-to-selection", zoom_to_selection_action },
    { "select-visible", select_visible_action },
    { "clear-selection", clear_selection_action },
    { "highlight-row", highlight_row_action },
    { "clear-highlight", clear_highlight_action },
    { "clear", clear_action },
    { "shallower", shallower_action },
    { "deeper", deeper_action },
    { "deepest", NULL, NULL, "false", change_deepest },
    { "strip", NULL, "s", "'summary'", change_strip },
    { "details", NULL, "s", "'statistics'", change_details },
    { "export", export_action },
  };

  self->actions = G_ACTION_MAP (g_simple_action_group_new ());
  g_action_map_add_action_entries (self->actions, entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "timeline", G_ACTION_GROUP (self->actions));
  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    g_signal_connect_object (self->state, changes[i], G_CALLBACK (update_actions), self,
                             G_CONNECT_SWAPPED);
  update_actions (self);
}
