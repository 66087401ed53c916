#include <glib/gi18n.h>

#include "analysis/trace/cs-gpu-blame.h"
#include "app/colors/cs-color-window.h"
#include "app/state/cs-timeline-state.h"
#include "app/timeline/cs-procedure-list.h"
#include "app/timeline/cs-timeline-canvas.h"
#include "app/timeline/cs-trace-request.h"
#include "app/widgets/cs-job-spinner.h"
#include "app/widgets/cs-pane.h"
#include "report/cs-numbers.h"
#include "report/timeline/cs-trace-words.h"

/* The time of each procedure in the selection, or else in the visible part. It is also the legend.
 * With the property "is-blame", the time is that in which GPUs were idle. */
G_DECLARE_FINAL_TYPE (CsStatisticsPane, cs_statistics_pane, CS, STATISTICS_PANE, CsPane)

struct _CsStatisticsPane
{
  CsPane parent_instance;

  GtkLabel *total_label;
  GtkLabel *region_label;
  CsJobSpinner *spinner;
  GtkWidget *color_button;
  CsProcedureList *list;
  GtkLabel *message_label;

  CsTimelineState *state;
  gboolean is_blame;
  CsJob *job;
  CsTraceRequest *asked;
  CsTraceStatistics *statistics;
};

G_DEFINE_FINAL_TYPE (CsStatisticsPane, cs_statistics_pane, CS_TYPE_PANE)

static gpointer
statistics_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const CsTraceRequest *request = data;

  return cs_trace_statistics_new (request->region, request->cut, progress, error);
}

static gpointer
blame_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const CsTraceRequest *request = data;

  return cs_blame_gpu_idleness (request->region, request->cut, progress, error);
}

static guint
count_entries (const CsStatisticsPane *self)
{
  return self->statistics != NULL ? self->statistics->ranking->len : 0;
}

static CsLabel
get_label (const CsStatisticsPane *self, guint position)
{
  return g_array_index (self->statistics->ranking, CsProcedureTime, position).label;
}

static void
fill_row (gpointer owner, guint position, CsProcedureRow *row)
{
  const CsStatisticsPane *self = owner;

  cs_procedure_row_show_time (row, self->state, self->statistics, position);
}

static void
follow_highlight (CsStatisticsPane *self)
{
  const CsHighlight *highlight = cs_highlighter_get (self->state->highlighter);
  guint selected = GTK_INVALID_LIST_POSITION;

  for (guint i = 0; highlight != NULL && i < count_entries (self); i++)
    if (get_label (self, i) == highlight->label)
      selected = i;
  cs_procedure_list_select (self->list, selected);
}

static void
refill (CsStatisticsPane *self)
{
  cs_procedure_list_refill (self->list, count_entries (self));
  follow_highlight (self);
}

static void
show_heading (CsStatisticsPane *self)
{
  const gboolean is_selection = self->state->selection != NULL;
  g_autofree char *total = cs_format_duration (self->statistics->total);
  g_autofree char *title =
    self->is_blame
      ? g_strdup_printf (is_selection ? _ ("Selection: %s blamed") : _ ("Visible: %s blamed"),
                         total)
      : g_strdup_printf (is_selection ? _ ("Selection: %s in all") : _ ("Visible: %s in all"),
                         total);
  g_autofree char *region = cs_trace_region_dup_description (self->asked->region);

  gtk_label_set_text (self->total_label, title);
  gtk_label_set_text (self->region_label, region);
  gtk_widget_set_visible (self->color_button, !self->statistics->cut->is_by_activity);
}

static const char *
explain_emptiness (const CsStatisticsPane *self)
{
  if (!self->is_blame)
    return _ ("These tracks have no records during this time.");
  if (!cs_trace_region_has_gpu (self->asked->region))
    return _ ("There is no GPU stream among these tracks.");
  return _ ("None of these CPU threads ran while the GPU streams of its rank were idle.");
}

static void
measured_cb (gpointer owner, gpointer statistics, const GError *error)
{
  CsStatisticsPane *self = owner;

  g_clear_pointer (&self->statistics, cs_trace_statistics_free);
  self->statistics = statistics;
  refill (self);

  if (statistics != NULL)
    show_heading (self);
  gtk_label_set_text (self->message_label,
                      error != NULL ? error->message : explain_emptiness (self));
  gtk_widget_set_visible (GTK_WIDGET (self->message_label), count_entries (self) == 0);
  gtk_widget_set_visible (GTK_WIDGET (self->list), count_entries (self) > 0);
  cs_timeline_state_note_read (self->state, error);
}

static void
measure (CsStatisticsPane *self)
{
  CsTraceRegion *selection = self->state->selection;
  const CsTraceRequest requested = {
    selection != NULL ? selection : cs_navigator_get_visible (self->state->navigator),
    cs_cut_loader_get_cut (self->state->cuts),
  };

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  if (cs_trace_request_update (&self->asked, &requested))
    cs_job_start (self->job, cs_trace_request_copy (&requested));
  else if (self->statistics != NULL && !cs_job_is_busy (self->job))
    show_heading (self);
}

static void
chosen_cb (CsStatisticsPane *self, guint position)
{
  cs_highlighter_set_label (self->state->highlighter, cs_cut_loader_get_cut (self->state->cuts),
                            get_label (self, position));
}

static void
choose_color_cb (CsStatisticsPane *self)
{
  const guint position = cs_procedure_list_get_selected (self->list);
  const char *procedure =
    position < count_entries (self)
      ? cs_stack_cut_get_scope (self->statistics->cut, get_label (self, position))->procedure
      : NULL;

  cs_color_window_present (GTK_WIDGET (self), self->state->page->colors, procedure);
}

/* The colours of activities are fixed. */
static void
activated_cb (CsStatisticsPane *self)
{
  if (!self->statistics->cut->is_by_activity)
    choose_color_cb (self);
}

static void
cs_statistics_pane_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  CS_STATISTICS_PANE (object)->is_blame = g_value_get_boolean (value);
}

static void
cs_statistics_pane_dispose (GObject *object)
{
  CsStatisticsPane *self = CS_STATISTICS_PANE (object);

  G_OBJECT_CLASS (cs_statistics_pane_parent_class)->dispose (object);

  g_clear_object (&self->job);
  g_clear_pointer (&self->asked, cs_trace_request_free);
  g_clear_pointer (&self->statistics, cs_trace_statistics_free);
}

static void
cs_statistics_pane_bind (CsPane *pane, GObject *state)
{
  CsStatisticsPane *self = CS_STATISTICS_PANE (pane);
  static const CsJobFuncs statistics_funcs = { statistics_worker, measured_cb,
                                               cs_trace_request_free,
                                               (GDestroyNotify) cs_trace_statistics_free };
  static const CsJobFuncs blame_funcs = { blame_worker, measured_cb, cs_trace_request_free,
                                          (GDestroyNotify) cs_trace_statistics_free };

  self->state = CS_TIMELINE_STATE (state);
  self->job = cs_job_new (self->is_blame ? &blame_funcs : &statistics_funcs, self);
  cs_job_spinner_add (self->spinner, self->job);
  cs_procedure_list_set_label (self->list,
                               self->is_blame ? _ ("GPU Idleness Blame") : _ ("Statistics"));

  cs_follow (self->state->navigator, "stopped-moving", measure, self);
  cs_follow (self->state->cuts, "notify::cut", measure, self);
  cs_follow (self->state, "notify::selection", measure, self);
  cs_follow (self->state->highlighter, "notify::highlight", follow_highlight, self);
  cs_canvas_follow_colors (self->state, G_CALLBACK (refill), self);
}

static void
cs_statistics_pane_class_init (CsStatisticsPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_statistics_pane_bind;
  G_OBJECT_CLASS (klass)->dispose = cs_statistics_pane_dispose;
  G_OBJECT_CLASS (klass)->set_property = cs_statistics_pane_set_property;

  g_object_class_install_property (
    G_OBJECT_CLASS (klass), 1,
    g_param_spec_boolean ("is-blame", NULL, NULL, FALSE, G_PARAM_WRITABLE));

  cs_class_set_template (klass, "timeline/cs-statistics-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, CsStatisticsPane, total_label);
  gtk_widget_class_bind_template_child (widget_class, CsStatisticsPane, region_label);
  gtk_widget_class_bind_template_child (widget_class, CsStatisticsPane, spinner);
  gtk_widget_class_bind_template_child (widget_class, CsStatisticsPane, list);
  gtk_widget_class_bind_template_child (widget_class, CsStatisticsPane, message_label);
  gtk_widget_class_bind_template_child (widget_class, CsStatisticsPane, color_button);
  gtk_widget_class_bind_template_callback (widget_class, activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, choose_color_cb);
  gtk_widget_class_bind_template_callback (widget_class, chosen_cb);
}

static void
cs_statistics_pane_init (CsStatisticsPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_procedure_list_set_func (self->list, fill_row, self);
  g_signal_connect (self, "map", G_CALLBACK (measure), NULL);
}
