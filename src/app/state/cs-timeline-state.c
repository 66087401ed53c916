#include "app/state/cs-timeline-state.h"

#include "report/timeline/cs-trace-words.h"

G_DEFINE_FINAL_TYPE (CsTimelineState, cs_timeline_state, G_TYPE_OBJECT)

static CsTraceRegion *
dup_selection (const CsTimelineState *self)
{
  const CsQuery *query = cs_view_loader_get_query (self->page->loader);
  const GArray *tracks =
    query->selection != NULL ? cs_thread_selection_get_positions (query->selection) : NULL;

  return query->has_range ? cs_trace_region_new (self->trace, (GArray *) tracks, query->range)
                          : NULL;
}

/* The tracks of the page's threads; NULL for all of them. */
static CsTraceRegion *
dup_limit (const CsTimelineState *self, const CsThreadSelection *threads)
{
  g_autoptr (GArray) tracks = cs_thread_list_find_all (cs_trace_get_threads (self->trace),
                                                       cs_thread_selection_get_threads (threads),
                                                       cs_thread_selection_get_positions (threads));

  return tracks->len > 0
           ? cs_trace_region_new (self->trace, tracks, cs_trace_get_extent (self->trace))
           : NULL;
}

static gboolean
holds_selection (const CsTimelineState *self, const CsTraceRegion *region)
{
  g_autoptr (CsTraceRegion) shared =
    self->selection != NULL ? cs_trace_region_new_on_shared_tracks (self->selection, region) : NULL;

  return cs_trace_region_equal (shared, self->selection);
}

static void
follow_query (CsTimelineState *self)
{
  const CsThreadSelection *threads = cs_view_loader_get_profile_threads (self->page->loader);
  g_autoptr (CsTraceRegion) limit = threads != NULL ? dup_limit (self, threads) : NULL;
  g_autoptr (CsTraceRegion) before = self->selection;
  const gboolean lacked_threads = self->lacks_threads;

  self->selection = dup_selection (self);
  self->lacks_threads = threads != NULL && limit == NULL && self->selection == NULL;

  /* While a time is selected, its threads are the ones that count. */
  cs_navigator_set_limit (self->navigator,
                          limit != NULL && holds_selection (self, limit) ? limit : NULL);
  if (!cs_trace_region_equal (before, self->selection))
    g_object_notify (G_OBJECT (self), "selection");
  if (self->lacks_threads != lacked_threads)
    g_object_notify (G_OBJECT (self), "lacks-threads");
}

/* Its statistics would otherwise count tracks that are not drawn. */
static void
drop_hidden_from_selection (CsTimelineState *self)
{
  const CsTraceRegion *whole = cs_navigator_get_whole (self->navigator);
  g_autoptr (CsTraceRegion) shown = NULL;

  if (holds_selection (self, whole))
    return;

  shown = cs_trace_region_new_on_shared_tracks (self->selection, whole);
  cs_timeline_state_select (self, shown);
}

static void
moved_cb (CsTimelineState *self, gboolean is_gradual)
{
  cs_history_set_visible_area (self->page->history,
                               cs_navigator_describe_visible_area (self->navigator), is_gradual);
}

static void
returned_cb (CsTimelineState *self, const CsSnapshot *place)
{
  if (place->visible_area != NULL)
    cs_navigator_restore_visible_area (self->navigator, place->visible_area);
}

/* A procedure that a filter has hidden would leave all the rest faded. */
static void
cut_changed_cb (CsTimelineState *self)
{
  const CsHighlight *highlight = cs_highlighter_get (self->highlighter);
  CsStackCut *cut = cs_cut_loader_get_cut (self->cuts);
  g_autoptr (CsStackCut) before = self->known_cut;

  self->known_cut = cs_stack_cut_ref (cut);
  if (highlight != NULL && highlight->label != CS_NO_LABEL
      && !cs_label_is_activity (highlight->label) && cut->filtering != before->filtering)
    cs_highlighter_set_label (self->highlighter, cut, highlight->label);
}

static void
cs_timeline_state_finalize (GObject *object)
{
  CsTimelineState *self = CS_TIMELINE_STATE (object);

  g_clear_pointer (&self->selection, cs_trace_region_unref);
  g_clear_pointer (&self->known_cut, cs_stack_cut_unref);
  g_clear_object (&self->highlighter);
  g_clear_object (&self->navigator);
  g_clear_object (&self->cursor);
  g_clear_object (&self->cuts);
  g_clear_object (&self->trace);
  g_clear_object (&self->page);

  G_OBJECT_CLASS (cs_timeline_state_parent_class)->finalize (object);
}

static void
cs_timeline_state_class_init (CsTimelineStateClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_timeline_state_finalize;

  cs_class_add_field (klass, "page", CS_TYPE_PAGE_STATE, offsetof (CsTimelineState, page));
  cs_class_add_field (klass, "selection", G_TYPE_POINTER, offsetof (CsTimelineState, selection));
  cs_class_add_field (klass, "lacks-threads", G_TYPE_BOOLEAN,
                      offsetof (CsTimelineState, lacks_threads));
  cs_class_add_signal (klass, "failed", G_TYPE_STRING);
}

static void
cs_timeline_state_init (CsTimelineState *self)
{
  self->highlighter = g_object_new (CS_TYPE_HIGHLIGHTER, NULL);
}

CsTimelineState *
cs_timeline_state_new (CsPageState *page,
                       CsTrace *trace,
                       CsStackCut *cut,
                       const CsLeftTimeline *left)
{
  CsTimelineState *self = g_object_new (CS_TYPE_TIMELINE_STATE, NULL);

  self->page = g_object_ref (page);
  self->trace = g_object_ref (trace);
  self->cuts = cs_cut_loader_new (page->loader, cut);
  self->known_cut = cs_stack_cut_ref (cut);
  self->cursor = cs_timeline_cursor_new (trace);
  self->navigator = cs_navigator_new (trace, self->cuts, self->cursor);
  if (left != NULL)
    {
      cs_navigator_recall (self->navigator, left->position, left->tracks);
      cs_cut_loader_set_by_activity (self->cuts, left->is_by_activity);
    }

  cs_follow (page->loader, "notify::query", follow_query, self);
  cs_follow (self->cursor, "failed", cs_timeline_state_note_read, self);
  cs_follow (self->navigator, "notify::whole", drop_hidden_from_selection, self);
  cs_follow (self->cuts, "notify::cut", cut_changed_cb, self);
  follow_query (self);

  cs_follow (self->navigator, "moved", moved_cb, self);
  cs_follow (page->history, "returned", returned_cb, self);
  moved_cb (self, FALSE);
  return self;
}

void
cs_timeline_state_store (const CsTimelineState *self)
{
  g_autoptr (CsTracePosition) position = cs_navigator_dup_position (self->navigator);

  cs_timeline_memory_store (cs_view_loader_get_profile (self->page->loader), self->trace, position,
                            cs_cut_loader_is_by_activity (self->cuts));
}

void
cs_timeline_state_select (CsTimelineState *self, const CsTraceRegion *region)
{
  g_autoptr (CsTraceRegion) ascending =
    region != NULL ? cs_trace_region_new_in_order (region, NULL) : NULL;
  g_autoptr (CsTraceRegion) rounded =
    region != NULL
      ? cs_trace_region_new (self->trace, ascending->tracks,
                             cs_time_range_round (region->range, cs_trace_get_extent (self->trace)))
      : NULL;

  cs_view_loader_select_time (self->page->loader, rounded);
}

CsRow
cs_timeline_state_find_frame (const CsTimelineState *self)
{
  g_autoptr (GArray) frames = cs_stack_cut_list_frames (
    cs_cut_loader_get_cut (self->cuts), cs_timeline_cursor_get (self->cursor)->context);
  const guint depth = MIN (cs_cut_loader_get_depth (self->cuts), frames->len);

  return depth > 0 ? g_array_index (frames, CsRow, depth - 1) : CS_NO_ROW;
}

CsRow
cs_timeline_state_find_row (const CsTimelineState *self, CsRow frame)
{
  CsView *view = cs_cursor_get_view (self->page->cursor);
  const CsRow row =
    frame != CS_NO_ROW
      ? cs_view_find_context (view, cs_filtering_find_row (cs_view_get_filtering (view), frame))
      : CS_ROOT_ROW;

  return row != CS_ROOT_ROW ? row : CS_NO_ROW;
}

void
cs_timeline_state_select_row (CsTimelineState *self, CsRow row)
{
  self->is_selecting_row = TRUE;
  cs_cursor_select (self->page->cursor, row);
  self->is_selecting_row = FALSE;
}

void
cs_timeline_state_note_read (CsTimelineState *self, const GError *error)
{
  if (error != NULL)
    g_signal_emit_by_name (self, "failed", error->message);
}
