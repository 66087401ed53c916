#include "app/state/cs-highlighter.h"

#include "analysis/trace/cs-marks.h"
#include "app/state/cs-job.h"
#include "report/cs-text.h"
#include "report/timeline/cs-trace-words.h"

struct _CsHighlighter
{
  GObject parent_instance;

  CsJob *job;
  CsHighlight *highlight;
};

/* Either a row of a view, or a label of a cut. */
typedef struct
{
  CsView *view;
  CsRow row;
  CsStackCut *cut;
  CsLabel label;
} Request;

G_DEFINE_FINAL_TYPE (CsHighlighter, cs_highlighter, G_TYPE_OBJECT)

static void
free_request (gpointer data)
{
  Request *request = data;

  g_clear_object (&request->view);
  g_clear_pointer (&request->cut, cs_stack_cut_unref);
  g_free (request);
}

static void
cs_highlight_free (CsHighlight *self)
{
  g_free (self->name);
  g_clear_pointer (&self->marks, g_byte_array_unref);
  g_free (self);
}

static GByteArray *
mark_row (const CsView *view, CsRow row)
{
  g_autoptr (CsContextSet) set = cs_view_list_contexts (view, row);

  return cs_mark_contexts (cs_experiment_get_tree (cs_view_get_experiment (view)),
                           cs_view_get_filtering (view),
                           cs_context_set_get_rows (set, CS_COST_INCLUSIVE));
}

static gpointer
highlight_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;
  CsHighlight *highlight = g_new (CsHighlight, 1);

  if (request->view != NULL)
    {
      const CsScope scope = cs_view_get_scope (request->view, request->row);

      *highlight = (CsHighlight){ cs_scope_dup_short_name (&scope), CS_NO_LABEL,
                                  mark_row (request->view, request->row) };
    }
  else
    {
      *highlight = (CsHighlight){ cs_label_dup_name (request->cut, request->label), request->label,
                                  cs_mark_label (request->cut, request->label) };
    }
  return highlight;
}

static void
highlight_found_cb (gpointer owner, gpointer result, const GError *error)
{
  CsHighlighter *self = owner;

  g_clear_pointer (&self->highlight, cs_highlight_free);
  self->highlight = result;

  /* Such as <no activity>, which would only dim everything. */
  if (self->highlight->marks == NULL)
    g_clear_pointer (&self->highlight, cs_highlight_free);
  g_object_notify (G_OBJECT (self), "highlight");
}

static void
cs_highlighter_finalize (GObject *object)
{
  CsHighlighter *self = CS_HIGHLIGHTER (object);

  g_clear_object (&self->job);
  g_clear_pointer (&self->highlight, cs_highlight_free);

  G_OBJECT_CLASS (cs_highlighter_parent_class)->finalize (object);
}

static void
cs_highlighter_class_init (CsHighlighterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_highlighter_finalize;

  cs_class_add_field (klass, "highlight", G_TYPE_POINTER, offsetof (CsHighlighter, highlight));
}

static void
cs_highlighter_init (CsHighlighter *self)
{
  static const CsJobFuncs funcs = { highlight_worker, highlight_found_cb, free_request,
                                    (GDestroyNotify) cs_highlight_free };

  self->job = cs_job_new (&funcs, self);
}

const CsHighlight *
cs_highlighter_get (const CsHighlighter *self)
{
  return self->highlight;
}

void
cs_highlighter_set_row (CsHighlighter *self, CsView *view, CsRow row)
{
  Request *request;

  if (row == CS_ROOT_ROW)
    {
      cs_highlighter_clear (self);
      return;
    }

  request = g_new (Request, 1);
  *request = (Request){ .view = g_object_ref (view), .row = row };
  cs_job_start (self->job, request);
}

void
cs_highlighter_set_label (CsHighlighter *self, CsStackCut *cut, CsLabel label)
{
  Request *request = g_new (Request, 1);

  *request = (Request){ .cut = cs_stack_cut_ref (cut), .label = label };
  cs_job_start (self->job, request);
}

void
cs_highlighter_set_marks (CsHighlighter *self, const char *name, GByteArray *marks)
{
  CsHighlight *highlight = g_new (CsHighlight, 1);

  *highlight = (CsHighlight){ cs_text_dup_printable (name), CS_NO_LABEL, g_byte_array_ref (marks) };
  cs_job_cancel (self->job);
  highlight_found_cb (self, highlight, NULL);
}

void
cs_highlighter_clear (CsHighlighter *self)
{
  cs_job_cancel (self->job);
  if (self->highlight == NULL)
    return;

  g_clear_pointer (&self->highlight, cs_highlight_free);
  g_object_notify (G_OBJECT (self), "highlight");
}
