#include "app/export/cs-picture-window.h"
#include "app/state/cs-object.h"
#include "app/timeline/cs-timeline-panes-private.h"
#include "report/timeline/cs-timeline-chart.h"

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
positions_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_timeline_toolbar_pop_up_positions (CS_TIMELINE_PANES (self)->toolbar, self);
}

static void
zoom_in_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_navigator_zoom (get_state (self)->navigator, ZOOM_STEP, 1);
}

/* Once all the time is visible, it brings back tracks. */
static void
zoom_out_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  CsTimelineState *state = get_state (self);

  if (cs_time_range_get_length (cs_navigator_get_visible (state->navigator)->range)
      < cs_time_range_get_length (cs_navigator_get_whole (state->navigator)->range))
    cs_navigator_zoom (state->navigator, 1 / ZOOM_STEP, 1);
  else
    cs_navigator_zoom (state->navigator, 1, 1 / ZOOM_STEP);
}

static void
show_region (CsTimelineState *state, const CsTraceRegion *region)
{
  cs_navigator_jump (state->navigator,
                     cs_viewport_around (region, cs_navigator_get_whole (state->navigator)));
}

static void
show_all_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  show_region (get_state (self), cs_navigator_get_whole (get_state (self)->navigator));
}

static void
zoom_to_selection_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  show_region (get_state (self), get_state (self)->selection);
  cs_navigator_fetch_cursor (get_state (self)->navigator);
}

static void
select_visible_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_timeline_state_select (get_state (self),
                            cs_navigator_get_visible (get_state (self)->navigator));
}

static void
clear_selection_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_timeline_state_select (get_state (self), NULL);
}

static void
highlight_row_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const CsPageState *page = get_state (self)->page;

  cs_highlighter_set_row (get_state (self)->highlighter, cs_cursor_get_view (page->cursor),
                          cs_cursor_get_row (page->cursor));
}

/* Of the procedure at the cursor; CS_NO_LABEL if there is none. */
static CsLabel
find_label (const CsTimelineState *state)
{
  const CsRow frame = cs_timeline_state_find_frame (state);

  return frame != CS_NO_ROW
           ? cs_stack_cut_get_frame_label (cs_cut_loader_get_cut (state->cuts), frame)
           : CS_NO_LABEL;
}

static void
highlight_procedure_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const CsTimelineState *state = get_state (self);

  if (find_label (state) != CS_NO_LABEL)
    cs_highlighter_set_label (state->highlighter, cs_cut_loader_get_cut (state->cuts),
                              find_label (state));
}

static void
search_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_timeline_search_begin (CS_TIMELINE_PANES (self)->search);
}

static void
next_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_timeline_search_step (CS_TIMELINE_PANES (self)->search, 1);
}

static void
previous_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_timeline_search_step (CS_TIMELINE_PANES (self)->search, -1);
}

static void
sort_by_procedure_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const CsLabel label = find_label (get_state (self));

  if (label != CS_NO_LABEL)
    cs_sort_chip_sort_by_label (CS_TIMELINE_PANES (self)->sort_chip, label);
  else
    gtk_widget_error_bell (self);
}

static void
sort_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const CsHighlight *highlight = cs_highlighter_get (get_state (self)->highlighter);

  if (highlight != NULL)
    cs_sort_chip_sort_by_highlight (CS_TIMELINE_PANES (self)->sort_chip, highlight);
  else
    sort_by_procedure_action (action, parameter, self);
}

static void
sort_by_group_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_sort_chip_sort_by_group (CS_TIMELINE_PANES (self)->sort_chip);
}

static void
unsort_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_navigator_sort (get_state (self)->navigator, NULL);
}

static void
clear_highlight_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_highlighter_clear (get_state (self)->highlighter);
}

static void
clear_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (cs_highlighter_get (get_state (self)->highlighter) != NULL)
    cs_highlighter_clear (get_state (self)->highlighter);
  else
    cs_timeline_state_select (get_state (self), NULL);
}

static void
shallower_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_timeline_toolbar_step_depth (CS_TIMELINE_PANES (self)->toolbar, GTK_SPIN_STEP_BACKWARD);
}

static void
deeper_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_timeline_toolbar_step_depth (CS_TIMELINE_PANES (self)->toolbar, GTK_SPIN_STEP_FORWARD);
}

static void
change_deepest (GSimpleAction *action, GVariant *value, gpointer user_data)
{
  const CsTimelinePanes *self = user_data;

  cs_cut_loader_set_depth (self->state->cuts,
                           g_variant_get_boolean (value) ? CS_DEEPEST : self->finite_depth);
}

static void
change_color (GSimpleAction *action, GVariant *name, gpointer self)
{
  cs_cut_loader_set_by_activity (get_state (self)->cuts,
                                 g_str_equal (g_variant_get_string (name, NULL), "kind"));
}

static void
toggle_color_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  CsCutLoader *cuts = get_state (self)->cuts;

  cs_cut_loader_set_by_activity (cuts, !cs_cut_loader_is_by_activity (cuts));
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
export_action (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsTimelinePanes *self = user_data;
  const CsHighlight *highlight = cs_highlighter_get (self->state->highlighter);
  const CsTimelineOptions options = {
    .region = cs_navigator_get_visible (self->state->navigator),
    .cut = cs_cut_loader_get_cut (self->state->cuts),
    .colors = cs_page_colors_get (self->state->page->colors),
    .marked = highlight != NULL ? highlight->marks : NULL,
    .marked_name = highlight != NULL ? highlight->name : NULL,
  };
  g_autoptr (CsChart) chart = cs_timeline_chart_new (&options);

  cs_picture_window_present (GTK_WIDGET (self), chart);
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
  const gboolean is_zoomed = !cs_trace_region_equal (cs_navigator_get_visible (state->navigator),
                                                     cs_navigator_get_whole (state->navigator));
  const gboolean has_selection = state->selection != NULL;
  const gboolean has_highlight = cs_highlighter_get (state->highlighter) != NULL;

  enable (self, "next", has_highlight);
  enable (self, "previous", has_highlight);
  enable (self, "unsort", cs_navigator_get_whole (state->navigator)->order != NULL);
  enable (self, "zoom-out", is_zoomed);
  enable (self, "show-all", is_zoomed);
  enable (self, "zoom-to-selection", has_selection);
  enable (self, "clear-selection", has_selection);
  enable (self, "clear", has_selection || has_highlight);
  g_simple_action_set_state (
    get_action (self, "deepest"),
    g_variant_new_boolean (cs_cut_loader_get_depth (state->cuts) == CS_DEEPEST));
  g_simple_action_set_state (
    get_action (self, "color"),
    g_variant_new_string (cs_cut_loader_is_by_activity (state->cuts) ? "kind" : "procedure"));
}

void
cs_timeline_panes_add_actions (CsTimelinePanes *self)
{
  static const GActionEntry entries[] = {
    { "positions", positions_action },
    { "zoom-in", zoom_in_action },
    { "zoom-out", zoom_out_action },
    { "show-all", show_all_action },
    { "zoom-to-selection", zoom_to_selection_action },
    { "select-visible", select_visible_action },
    { "clear-selection", clear_selection_action },
    { "highlight-row", highlight_row_action },
    { "highlight-procedure", highlight_procedure_action },
    { "search", search_action },
    { "next", next_action },
    { "previous", previous_action },
    { "sort", sort_action },
    { "sort-by-procedure", sort_by_procedure_action },
    { "sort-by-group", sort_by_group_action },
    { "unsort", unsort_action },
    { "clear-highlight", clear_highlight_action },
    { "clear", clear_action },
    { "shallower", shallower_action },
    { "deeper", deeper_action },
    { "deepest", NULL, NULL, "false", change_deepest },
    { "color", NULL, "s", "'procedure'", change_color },
    { "toggle-color", toggle_color_action },
    { "strip", NULL, "s", "'summary'", change_strip },
    { "details", NULL, "s", "'statistics'", change_details },
    { "export", export_action },
  };

  self->actions = G_ACTION_MAP (g_simple_action_group_new ());
  g_action_map_add_action_entries (self->actions, entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "timeline", G_ACTION_GROUP (self->actions));
  cs_follow (self->state->navigator, "notify::visible", update_actions, self);
  cs_follow (self->state->cuts, "notify", update_actions, self);
  cs_follow (self->state->highlighter, "notify::highlight", update_actions, self);
  cs_follow (self->state, "notify::selection", update_actions, self);
  update_actions (self);
}
