#include "analysis/views/cs-view-filters.h"
#include "app/timeline/cs-timeline-state-private.h"
#include "report/cs-text.h"

/* Either a row of a view, or a label of a cut. */
typedef struct
{
  CsView *view;
  CsRow row;
  CsStackCut *cut;
  CsLabel label;
} Request;

static void
free_request (gpointer data)
{
  Request *request = data;

  g_clear_object (&request->view);
  g_clear_pointer (&request->cut, cs_stack_cut_unref);
  g_free (request);
}

void
cs_highlight_free (CsHighlight *self)
{
  g_free (self->name);
  g_array_unref (self->contexts);
  g_free (self);
}

static GArray *
list_unfiltered_contexts (const CsView *view, CsRow row)
{
  g_autoptr (CsContextSet) set = cs_view_list_contexts (view, row);
  const CsFiltering *filtering = cs_view_get_filtering (view);
  GArray *contexts = g_array_copy ((GArray *) cs_context_set_get_rows (set, CS_COST_INCLUSIVE));

  for (guint i = 0; filtering != NULL && i < contexts->len; i++)
    g_array_index (contexts, CsRow, i) = filtering->old_rows[g_array_index (contexts, CsRow, i)];
  return contexts;
}

static gpointer
highlight_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;
  const CsScope scope = request->view != NULL
                          ? cs_view_get_scope (request->view, request->row)
                          : *cs_stack_cut_get_scope (request->cut, request->label);
  CsHighlight *highlight = g_new (CsHighlight, 1);

  highlight->name = cs_scope_dup_short_name (&scope);
  highlight->label = request->label;
  highlight->contexts = request->view != NULL
                          ? list_unfiltered_contexts (request->view, request->row)
                          : cs_stack_cut_find_frames (request->cut, request->label);
  return highlight;
}

static void
highlight_found_cb (gpointer owner, gpointer result, const GError *error)
{
  CsTimelineState *self = owner;

  g_clear_pointer (&self->highlight, cs_highlight_free);
  self->highlight = result;

  /* Such as <no activity>, which would only dim everything. */
  if (self->highlight->contexts->len == 0)
    g_clear_pointer (&self->highlight, cs_highlight_free);
  g_signal_emit_by_name (self, "highlight-changed");
}

const CsJobFuncs cs_timeline_state_highlight_funcs = {
  .work = highlight_worker,
  .done = highlight_found_cb,
  .free_request = free_request,
  .free_result = (GDestroyNotify) cs_highlight_free,
};

const CsHighlight *
cs_timeline_state_get_highlight (const CsTimelineState *self)
{
  return self->highlight;
}

void
cs_timeline_state_highlight_row (CsTimelineState *self, CsView *view, CsRow row)
{
  Request *request;

  if (row == CS_ROOT_ROW)
    {
      cs_timeline_state_clear_highlight (self);
      return;
    }

  request = g_new (Request, 1);
  *request = (Request){ .view = g_object_ref (view), .row = row, .label = CS_NO_LABEL };
  cs_job_start (self->highlight_job, request);
}

void
cs_timeline_state_highlight_label (CsTimelineState *self, CsLabel label)
{
  Request *request = g_new (Request, 1);

  *request = (Request){ .cut = cs_stack_cut_ref (self->cut), .label = label };
  cs_job_start (self->highlight_job, request);
}

void
cs_timeline_state_clear_highlight (CsTimelineState *self)
{
  cs_job_cancel (self->highlight_job);
  if (self->highlight == NULL)
    return;

  g_clear_pointer (&self->highlight, cs_highlight_free);
  g_signal_emit_by_name (self, "highlight-changed");
}
