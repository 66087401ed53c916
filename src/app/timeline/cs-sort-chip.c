#include "app/timeline/cs-sort-chip.h"

#include "analysis/trace/cs-marked-time.h"
#include "analysis/trace/cs-marks.h"
#include "app/timeline/cs-trace-request.h"
#include "report/timeline/cs-trace-words.h"

struct _CsSortChip
{
  CsPane parent_instance;

  GtkLabel *label;

  CsTimelineState *state;
  CsJob *job;
  gboolean awaits_groups;
};

typedef struct
{
  CsTraceRequest *part;
  CsLabel label; /* if that has no marks */
  char *name;
} Request;

G_DEFINE_FINAL_TYPE (CsSortChip, cs_sort_chip, CS_TYPE_PANE)

static void
free_request (gpointer data)
{
  Request *request = data;

  cs_trace_request_free (request->part);
  g_free (request->name);
  g_free (request);
}

static gpointer
sort_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;
  const CsTraceRequest *part = request->part;
  g_autoptr (GByteArray) own =
    part->options.marked == NULL ? cs_mark_label (part->cut, request->label) : NULL;

  return cs_order_tracks (part->region->trace, part->region->range,
                          own != NULL ? own : part->options.marked, request->name, progress, error);
}

static void
sorted_cb (gpointer owner, gpointer result, const GError *error)
{
  CsSortChip *self = owner;
  g_autoptr (CsTrackOrder) order = result;

  if (order != NULL)
    cs_navigator_sort (self->state->navigator, order);
  cs_timeline_state_note_read (self->state, error);
}

static void
sort (CsSortChip *self, const char *name, const GByteArray *marks, CsLabel label)
{
  CsTraceRegion *selection = self->state->selection;
  const CsTraceRequest part = {
    .region = selection != NULL ? selection : cs_navigator_get_visible (self->state->navigator),
    .cut = cs_cut_loader_get_cut (self->state->cuts),
    .options.marked = marks,
  };
  Request *request = g_new (Request, 1);

  *request = (Request){ cs_trace_request_copy (&part), label, g_strdup (name) };
  cs_job_start (self->job, request);
}

static void
groups_found_cb (CsSortChip *self)
{
  if (self->awaits_groups)
    cs_sort_chip_sort_by_group (self);
}

static void
show_order (CsSortChip *self)
{
  const CsTraceRegion *whole = cs_navigator_get_whole (self->state->navigator);
  g_autofree char *text = whole->order != NULL ? cs_track_order_dup_description (whole) : NULL;
  g_autofree char *range =
    whole->order != NULL ? cs_time_range_dup_description (whole->order->range) : NULL;

  gtk_label_set_text (self->label, text != NULL ? text : "");
  cs_widget_set_tooltip (self->label, range);
  gtk_widget_set_visible (GTK_WIDGET (self), text != NULL);
}

static void
cs_sort_chip_dispose (GObject *object)
{
  g_clear_object (&CS_SORT_CHIP (object)->job);

  G_OBJECT_CLASS (cs_sort_chip_parent_class)->dispose (object);
}

static void
cs_sort_chip_bind (CsPane *pane, GObject *state)
{
  CsSortChip *self = CS_SORT_CHIP (pane);

  self->state = CS_TIMELINE_STATE (state);
  cs_follow (self->state->navigator, "notify::whole", show_order, self);
  cs_follow (self->state->page->groups, "found", groups_found_cb, self);
}

static void
cs_sort_chip_class_init (CsSortChipClass *klass)
{
  CS_PANE_CLASS (klass)->bind = cs_sort_chip_bind;
  G_OBJECT_CLASS (klass)->dispose = cs_sort_chip_dispose;

  cs_class_set_template (klass, "timeline/cs-sort-chip.ui");
  gtk_widget_class_bind_template_child (GTK_WIDGET_CLASS (klass), CsSortChip, label);
}

static void
cs_sort_chip_init (CsSortChip *self)
{
  static const CsJobFuncs funcs = { sort_worker, sorted_cb, free_request,
                                    (GDestroyNotify) cs_track_order_unref };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->job = cs_job_new (&funcs, self);
}

void
cs_sort_chip_sort_by_highlight (CsSortChip *self, const CsHighlight *highlight)
{
  sort (self, highlight->name, highlight->marks, CS_NO_LABEL);
}

void
cs_sort_chip_sort_by_label (CsSortChip *self, CsLabel label)
{
  CsStackCut *cut = cs_cut_loader_get_cut (self->state->cuts);
  g_autofree char *name = cs_label_dup_name (cut, label);

  cs_highlighter_set_label (self->state->highlighter, cut, label);
  sort (self, name, NULL, label);
}

void
cs_sort_chip_sort_by_group (CsSortChip *self)
{
  const CsGroups *groups = cs_group_finder_ask (self->state->page->groups);
  const char *failure = cs_group_finder_get_failure (self->state->page->groups);
  g_autoptr (CsTrackOrder) order =
    groups != NULL
      ? cs_track_order_new_by_group (cs_trace_get_threads (self->state->trace),
                                     cs_navigator_get_whole (self->state->navigator)->range, groups)
      : NULL;

  cs_job_cancel (self->job);
  self->awaits_groups = groups == NULL && failure == NULL;
  if (order != NULL)
    cs_navigator_sort (self->state->navigator, order);
  else if (failure != NULL)
    g_signal_emit_by_name (self->state, "failed", failure);
}

CsJob *
cs_sort_chip_get_job (const CsSortChip *self)
{
  return self->job;
}
