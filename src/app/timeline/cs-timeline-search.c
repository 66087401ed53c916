#include "app/timeline/cs-timeline-search.h"

#include <glib/gi18n.h>

#include "analysis/trace/cs-marked-time.h"
#include "analysis/trace/cs-marks.h"
#include "app/state/cs-timeline-state.h"
#include "app/timeline/cs-trace-request.h"

typedef struct
{
  GByteArray *marks; /* NULL if nothing matches */
  guint n_procedures;
} Matches;

struct _CsTimelineSearch
{
  CsPane parent_instance;

  GtkEditable *entry;
  GtkLabel *result_label;

  CsTimelineState *state;
  CsJob *match_job;
  CsJob *step_job;
  CsStackCut *cut;   /* in which it last searched */
  GByteArray *marks; /* of the text, or NULL */
  int direction;     /* of a step that waits for those, or 0 */
};

typedef struct
{
  CsStackCut *cut;
  char *text;
} MatchRequest;

typedef struct
{
  CsTraceRequest *whole;
  CsTraceMoment origin;
  int direction;
} StepRequest;

G_DEFINE_FINAL_TYPE (CsTimelineSearch, cs_timeline_search, CS_TYPE_PANE)

static void
free_step_request (gpointer request)
{
  cs_trace_request_free (((StepRequest *) request)->whole);
  g_free (request);
}

static gpointer
step_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const StepRequest *request = data;
  CsTraceMoment moment = request->origin;

  if (!cs_find_occurrence (request->whole->region, request->whole->options.marked,
                           request->direction, &moment, progress, error))
    return NULL;
  return g_memdup2 (&moment, sizeof moment);
}

static void
stepped_cb (gpointer owner, gpointer result, const GError *error)
{
  CsTimelineSearch *self = owner;
  CsNavigator *navigator = self->state->navigator;
  g_autofree CsTraceMoment *moment = result;
  CsViewport viewport = cs_navigator_get_viewport (navigator);
  const CsTraceRegion *whole = cs_navigator_get_whole (navigator);

  cs_timeline_state_note_read (self->state, error);
  if (moment == NULL || moment->context == CS_NO_ROW
      || !cs_trace_region_contains (whole, moment->track))
    {
      gtk_label_set_text (self->result_label, _ ("Not on these tracks"));
      gtk_widget_error_bell (GTK_WIDGET (self));
      return;
    }

  /* To the middle, since what begins there would be out of view at the edge. */
  if (moment->time < viewport.range.start || moment->time >= viewport.range.end)
    {
      const gint64 length = cs_time_range_get_length (viewport.range);

      viewport.range =
        (CsTimeRange){ moment->time - length / 2, moment->time - length / 2 + length };
    }
  cs_timeline_cursor_place (self->state->cursor, moment->track, moment->time);
  cs_navigator_move (
    navigator,
    cs_viewport_reveal (viewport, cs_trace_region_find (whole, moment->track), moment->time));
}

static void
free_match_request (gpointer data)
{
  MatchRequest *request = data;

  cs_stack_cut_unref (request->cut);
  g_free (request->text);
  g_free (request);
}

static void
free_matches (gpointer data)
{
  Matches *matches = data;

  g_clear_pointer (&matches->marks, g_byte_array_unref);
  g_free (matches);
}

static gpointer
match_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const MatchRequest *request = data;
  g_autoptr (CsNameMatcher) matcher = cs_name_matcher_new (request->text, error);
  Matches *matches;

  if (matcher == NULL)
    return NULL;

  matches = g_new (Matches, 1);
  matches->marks = cs_mark_matches (request->cut, matcher, &matches->n_procedures);
  return matches;
}

static gboolean
is_highlighted (const CsTimelineSearch *self)
{
  const CsHighlight *highlight = cs_highlighter_get (self->state->highlighter);

  return highlight != NULL && highlight->marks == self->marks;
}

static void
forget_marks (CsTimelineSearch *self)
{
  if (is_highlighted (self))
    cs_highlighter_clear (self->state->highlighter);
  g_clear_pointer (&self->marks, g_byte_array_unref);
}

static void
show_matches (CsTimelineSearch *self, const Matches *matches)
{
  g_autofree char *name = g_strdup_printf (_ ("“%s”"), gtk_editable_get_text (self->entry));
  g_autofree char *count = g_strdup_printf (
    ngettext ("%u procedure", "%u procedures", matches->n_procedures), matches->n_procedures);

  gtk_label_set_text (self->result_label, count);
  g_clear_pointer (&self->marks, g_byte_array_unref);
  self->marks = g_byte_array_ref (matches->marks);
  cs_highlighter_set_marks (self->state->highlighter, name, self->marks);
  if (self->direction != 0)
    cs_timeline_search_step (self, self->direction);
}

static void
matched_cb (gpointer owner, gpointer result, const GError *error)
{
  CsTimelineSearch *self = owner;
  const Matches *matches = result;

  if (matches != NULL && matches->marks != NULL)
    {
      show_matches (self, matches);
    }
  else
    {
      gtk_label_set_text (self->result_label, error != NULL ? error->message : _ ("No matches"));
      forget_marks (self);
    }
  g_clear_pointer (&result, free_matches);
}

static void
search (CsTimelineSearch *self)
{
  const char *text = gtk_editable_get_text (self->entry);
  MatchRequest *request;

  self->direction = 0;
  cs_job_cancel (self->step_job);
  if (*text == '\0')
    {
      cs_job_cancel (self->match_job);
      gtk_label_set_text (self->result_label, "");
      forget_marks (self);
      return;
    }

  g_clear_pointer (&self->cut, cs_stack_cut_unref);
  self->cut = cs_stack_cut_ref (cs_cut_loader_get_cut (self->state->cuts));
  request = g_new (MatchRequest, 1);
  *request = (MatchRequest){ cs_stack_cut_ref (self->cut), g_strdup (text) };
  cs_job_start (self->match_job, request);
}

static void
cut_changed_cb (CsTimelineSearch *self)
{
  if (is_highlighted (self)
      && cs_cut_loader_get_cut (self->state->cuts)->filtering != self->cut->filtering)
    search (self);
}

/* From the bar, a step is among its own matches, whatever has been highlighted since. */
static void
step_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CsTimelineSearch *self = CS_TIMELINE_SEARCH (widget);

  if (!is_highlighted (self))
    search (self);
  cs_timeline_search_step (self, g_str_equal (action, "search.next") ? 1 : -1);
}

static void
next_cb (GtkWidget *self)
{
  step_action (self, "search.next", NULL);
}

static void
previous_cb (GtkWidget *self)
{
  step_action (self, "search.previous", NULL);
}

/* The highlight stays, to be stepped through or sorted by. */
static void
stopped_cb (CsTimelineSearch *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  g_signal_emit_by_name (self, "stopped");
}

static void
cs_timeline_search_dispose (GObject *object)
{
  CsTimelineSearch *self = CS_TIMELINE_SEARCH (object);

  G_OBJECT_CLASS (cs_timeline_search_parent_class)->dispose (object);

  g_clear_object (&self->match_job);
  g_clear_object (&self->step_job);
  g_clear_pointer (&self->cut, cs_stack_cut_unref);
  g_clear_pointer (&self->marks, g_byte_array_unref);
}

static void
cs_timeline_search_bind (CsPane *pane, GObject *state)
{
  CsTimelineSearch *self = CS_TIMELINE_SEARCH (pane);

  self->state = CS_TIMELINE_STATE (state);
  cs_follow (self->state->cuts, "notify::cut", cut_changed_cb, self);
}

static void
cs_timeline_search_class_init (CsTimelineSearchClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_timeline_search_bind;
  G_OBJECT_CLASS (klass)->dispose = cs_timeline_search_dispose;

  cs_class_add_signal (klass, "stopped", G_TYPE_NONE);
  gtk_widget_class_install_action (widget_class, "search.next", NULL, step_action);
  gtk_widget_class_install_action (widget_class, "search.previous", NULL, step_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Return, GDK_SHIFT_MASK,
                                       "search.previous", NULL);

  cs_class_set_template (klass, "timeline/cs-timeline-search.ui");
  gtk_widget_class_bind_template_child (widget_class, CsTimelineSearch, entry);
  gtk_widget_class_bind_template_child (widget_class, CsTimelineSearch, result_label);
  gtk_widget_class_bind_template_callback (widget_class, search);
  gtk_widget_class_bind_template_callback (widget_class, next_cb);
  gtk_widget_class_bind_template_callback (widget_class, previous_cb);
  gtk_widget_class_bind_template_callback (widget_class, stopped_cb);
}

static void
cs_timeline_search_init (CsTimelineSearch *self)
{
  static const CsJobFuncs matching = { match_worker, matched_cb, free_match_request, free_matches };
  static const CsJobFuncs stepping = { step_worker, stepped_cb, free_step_request, g_free };

  self->match_job = cs_job_new (&matching, self);
  self->step_job = cs_job_new (&stepping, self);
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
cs_timeline_search_begin (CsTimelineSearch *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_select_region (self->entry, 0, -1);
  search (self);
}

void
cs_timeline_search_step (CsTimelineSearch *self, int direction)
{
  const CsHighlight *highlight = cs_highlighter_get (self->state->highlighter);
  const CsTraceRequest whole = {
    .region = cs_navigator_get_whole (self->state->navigator),
    .cut = cs_cut_loader_get_cut (self->state->cuts),
    .options.marked = highlight != NULL ? highlight->marks : NULL,
  };
  StepRequest *request;

  self->direction = cs_job_is_busy (self->match_job) ? direction : 0;
  if (self->direction != 0 || highlight == NULL)
    return;

  request = g_new (StepRequest, 1);
  *request = (StepRequest){ cs_trace_request_copy (&whole),
                            *cs_timeline_cursor_get (self->state->cursor), direction };
  cs_job_start (self->step_job, request);
}

CsJob *
cs_timeline_search_get_job (const CsTimelineSearch *self)
{
  return self->step_job;
}
