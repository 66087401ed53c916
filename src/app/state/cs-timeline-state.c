#include "app/state/cs-timeline-state.h"

#include "report/timeline/cs-trace-words.h"

G_DEFINE_FINAL_TYPE (CsTimelineState, cs_timeline_state, G_TYPE_OBJECT)

static CsTraceRegion *
dup_selection (const CsTimelineState *self)
{
  const CsQuery *query = cs_view_loader_get_query (self->page->loader);
  const GArray *lines =
    query->selection != NULL ? cs_thread_selection_get_positions (query->selection) : NULL;

  return query->has_range ? cs_trace_region_new (self->trace, (GArray *) lines, query->range)
                          : NULL;
}

/* The lines of the page's threads; NULL for all of them. */
static CsTraceRegion *
dup_limit (const CsTimelineState *self, const CsThreadSelection *threads)
{
  g_autoptr (GArray) lines = cs_thread_list_find_all (cs_trace_get_threads (self->trace),
                                                      cs_thread_selection_get_threads (threads),
                                                      cs_thread_selection_get_positions (threads));

  return lines->len > 0
           ? cs_trace_region_new (self->trace, lines, cs_trace_get_extent (self->trace))
           : NULL;
}

static gboolean
holds_selection (const CsTimelineState *self, const CsTraceRegion *region)
{
  g_autoptr (CsTraceRegion) shared =
    self->selection != NULL ? cs_trace_region_new_on_shared_lines (self->selection, region) : NULL;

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

/* Its statistics would otherwise count lines that are not drawn. */
static void
drop_hidden_from_selection (CsTimelineState *self)
{
  const CsTraceRegion *whole = cs_navigator_get_whole (self->navigator);
  g_autoptr (CsTraceRegion) shown = NULL;

  if (holds_selection (self, whole))
    return;

  shown = cs_trace_region_new_on_shared_lines (self->selection, whole);
  cs_timeline_state_select (self, shown);
}

static void
cs_timeline_state_finalize (GObject *object)
{
  CsTimelineState *self = CS_TIMELINE_STATE (object);

  g_clear_pointer (&self->selection, cs_trace_region_unref);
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
cs_timeline_state_new (CsPageState *page, CsTrace *trace, CsStackCut *cut)
{
  CsTimelineState *self = g_object_new (CS_TYPE_TIMELINE_STATE, NULL);

  self->page = g_object_ref (page);
  self->trace = g_object_ref (trace);
  self->cuts = cs_cut_loader_new (page->loader, cut);
  self->cursor = cs_timeline_cursor_new (trace);
  self->navigator = cs_navigator_new (trace, self->cuts, self->cursor);

  cs_follow (page->loader, "notify::query", follow_query, self);
  cs_follow (self->cursor, "failed", cs_timeline_state_note_read, self);
  cs_follow (self->navigator, "notify::whole", drop_hidden_from_selection, self);
  follow_query (self);
  return self;
}

void
cs_timeline_state_select (CsTimelineState *self, const CsTraceRegion *region)
{
  g_autoptr (CsTraceRegion) rounded =
    region != NULL
      ? cs_trace_region_new (self->trace, region->lines,
                             cs_time_range_round (region->range, cs_trace_get_extent (self->trace)))
      : NULL;

  cs_view_loader_select_time (self->page->loader, rounded);
}

void
cs_timeline_state_note_read (CsTimelineState *self, const GError *error)
{
  if (error != NULL)
    g_signal_emit_by_name (self, "failed", error->message);
}
