#include <adwaita.h>

#include "analysis/views/cs-view-filters.h"
#include "app/colors/cs-page-colors.h"
#include "app/timeline/cs-timeline-state-private.h"
#include "report/timeline/cs-trace-words.h"

G_DEFINE_FINAL_TYPE (CsTimelineState, cs_timeline_state, G_TYPE_OBJECT)

typedef struct
{
  CsTree *tree;
  guint depth;
  CsFiltering *filtering;
} CutRequest;

static void
free_cut_request (gpointer data)
{
  CutRequest *request = data;

  cs_tree_unref (request->tree);
  g_clear_pointer (&request->filtering, cs_filtering_unref);
  g_free (request);
}

static gpointer
cut_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const CutRequest *request = data;

  return cs_stack_cut_new (request->tree, request->depth, request->filtering);
}

static void
cut_made_cb (gpointer owner, gpointer cut, const GError *error)
{
  CsTimelineState *self = owner;

  cs_stack_cut_unref (self->cut);
  self->cut = cut;
  g_signal_emit_by_name (self, "cut-changed");
}

static void
request_cut (CsTimelineState *self)
{
  CutRequest *request = g_new (CutRequest, 1);

  *request = (CutRequest){ cs_tree_ref (self->cut->tree), self->depth,
                           self->filtering != NULL ? cs_filtering_ref (self->filtering) : NULL };
  cs_job_start (self->cut_job, request);
}

static void
follow_filters (CsTimelineState *self)
{
  CsFiltering *filtering = cs_view_get_filtering (cs_page_state_get_view (self->page));

  if (filtering == self->filtering)
    return;

  g_clear_pointer (&self->filtering, cs_filtering_unref);
  self->filtering = filtering != NULL ? cs_filtering_ref (filtering) : NULL;
  request_cut (self);
}

static void
follow_selection (CsTimelineState *self)
{
  g_autoptr (CsTraceRegion) selection = cs_page_state_dup_time_selection (self->page);

  if (cs_trace_region_equal (selection, self->selection))
    return;

  g_clear_pointer (&self->selection, cs_trace_region_unref);
  self->selection = g_steal_pointer (&selection);
  g_signal_emit_by_name (self, "selection-changed");
}

static void
colors_changed_cb (CsTimelineState *self)
{
  g_signal_emit_by_name (self, "colors-changed");
}

static void
cs_timeline_state_finalize (GObject *object)
{
  CsTimelineState *self = CS_TIMELINE_STATE (object);

  g_clear_handle_id (&self->settle_source, g_source_remove);
  g_clear_object (&self->cut_job);
  g_clear_object (&self->cursor_job);
  g_clear_object (&self->highlight_job);
  g_clear_object (&self->page);
  g_clear_pointer (&self->whole, cs_trace_region_unref);
  g_clear_pointer (&self->visible, cs_trace_region_unref);
  g_clear_pointer (&self->selection, cs_trace_region_unref);
  g_clear_pointer (&self->history, g_array_unref);
  g_clear_pointer (&self->filtering, cs_filtering_unref);
  g_clear_pointer (&self->cut, cs_stack_cut_unref);
  g_clear_pointer (&self->highlight, cs_highlight_free);

  G_OBJECT_CLASS (cs_timeline_state_parent_class)->finalize (object);
}

static void
cs_timeline_state_class_init (CsTimelineStateClass *klass)
{
  static const char *const changes[] = {
    "lines-changed",  "moved",          "settled",           "depth-changed",     "cut-changed",
    "colors-changed", "cursor-changed", "selection-changed", "highlight-changed", "recalled",
  };

  G_OBJECT_CLASS (klass)->finalize = cs_timeline_state_finalize;

  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    g_signal_new (changes[i], CS_TYPE_TIMELINE_STATE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                  G_TYPE_NONE, 0);
  g_signal_new ("read", CS_TYPE_TIMELINE_STATE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_STRING);
}

/* Its statistics would otherwise count lines that are not drawn. */
static void
drop_hidden_from_selection (CsTimelineState *self)
{
  g_autoptr (CsTraceRegion) shown =
    self->selection != NULL ? cs_trace_region_new_on_shared_lines (self->selection, self->whole)
                            : NULL;

  if (!cs_trace_region_equal (shown, self->selection))
    cs_timeline_state_select (self, shown);
}

static void
cs_timeline_state_init (CsTimelineState *self)
{
  static const CsJobFuncs cut_funcs = { cut_worker, cut_made_cb, free_cut_request,
                                        (GDestroyNotify) cs_stack_cut_unref };

  self->cursor.context = CS_NO_ROW;
  self->cut_job = cs_job_new (&cut_funcs, self);
  self->cursor_job = cs_job_new (&cs_timeline_state_cursor_funcs, self);
  self->highlight_job = cs_job_new (&cs_timeline_state_highlight_funcs, self);
  g_signal_connect (self, "lines-changed", G_CALLBACK (drop_hidden_from_selection), NULL);
}

CsTimelineState *
cs_timeline_state_new (CsPageState *page, CsTrace *trace, CsStackCut *cut)
{
  CsTimelineState *self = g_object_new (CS_TYPE_TIMELINE_STATE, NULL);
  g_autoptr (CsTraceRegion) whole = cs_trace_region_new (trace, NULL, cs_trace_get_extent (trace));

  self->page = g_object_ref (page);
  self->cut = cs_stack_cut_ref (cut);
  self->depth = cut->depth;
  self->filtering = cut->filtering != NULL ? cs_filtering_ref (cut->filtering) : NULL;
  cs_timeline_state_start_history (self, &CS_ALL_LINES, whole, whole->range);
  cs_timeline_state_start_cursor (self);

  g_signal_connect_object (page, "view-changed", G_CALLBACK (follow_filters), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (page, "wanted-changed", G_CALLBACK (follow_selection), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (cs_page_colors_for_state (page), "changed",
                           G_CALLBACK (colors_changed_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (colors_changed_cb), self, G_CONNECT_SWAPPED);
  follow_filters (self);
  follow_selection (self);
  return self;
}

CsPageState *
cs_timeline_state_get_page (const CsTimelineState *self)
{
  return self->page;
}

CsTrace *
cs_timeline_state_get_trace (const CsTimelineState *self)
{
  return self->whole->trace;
}

CsProcedureColors *
cs_timeline_state_get_colors (const CsTimelineState *self)
{
  return cs_page_colors_get (cs_page_colors_for_state (self->page));
}

void
cs_timeline_state_note_read (CsTimelineState *self, const GError *error)
{
  g_signal_emit_by_name (self, "read", error != NULL ? error->message : NULL);
}

CsTraceRegion *
cs_timeline_state_get_whole (const CsTimelineState *self)
{
  return self->whole;
}

guint
cs_timeline_state_get_depth (const CsTimelineState *self)
{
  return self->depth;
}

void
cs_timeline_state_set_depth (CsTimelineState *self, guint depth)
{
  if (depth == self->depth)
    return;

  self->depth = depth;
  request_cut (self);
  g_signal_emit_by_name (self, "depth-changed");
}

CsStackCut *
cs_timeline_state_get_cut (const CsTimelineState *self)
{
  return self->cut;
}

CsTraceRegion *
cs_timeline_state_get_selection (const CsTimelineState *self)
{
  return self->selection;
}

void
cs_timeline_state_select (CsTimelineState *self, const CsTraceRegion *region)
{
  const guint n_lines = cs_thread_list_get_length (cs_trace_get_threads (self->whole->trace));

  if (region == NULL)
    cs_page_state_clear_time (self->page);
  else
    cs_page_state_select_time (self->page, cs_time_range_round (region->range, self->whole->range),
                               region->lines->len < n_lines ? region->lines : NULL);
}
