#include "app/timeline/cs-statistics-pane.h"
#include "app/timeline/cs-job-spinner.h"

#include <glib/gi18n.h>

#include "analysis/trace/cs-gpu-blame.h"
#include "app/colors/cs-color-window.h"
#include "app/timeline/cs-procedure-list.h"
#include "app/timeline/cs-trace-request.h"
#include "report/cs-numbers.h"
#include "report/timeline/cs-trace-words.h"

struct _CsStatisticsPane
{
  GtkBox parent_instance;

  GtkLabel *total_label;
  GtkLabel *region_label;
  CsJobSpinner *spinner;
  CsProcedureList *list;
  GtkLabel *message_label;

  CsTimelineState *state;
  gboolean is_blame;
  CsJob *job;
  CsTraceRequest *asked;
  CsTraceStatistics *statistics;
};

G_DEFINE_FINAL_TYPE (CsStatisticsPane, cs_statistics_pane, GTK_TYPE_BOX)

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
  const CsHighlight *highlight = cs_timeline_state_get_highlight (self->state);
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
  const gboolean is_selection = cs_timeline_state_get_selection (self->state) != NULL;
  g_autofree char *total = cs_format_duration (self->statistics->total);
  g_autofree char *title =
    self->is_blame
      ? g_strdup_printf (is_selection ? _ ("Selection: %s blamed") : _ ("In sight: %s blamed"),
                         total)
      : g_strdup_printf (is_selection ? _ ("Selection: %s in all") : _ ("In sight: %s in all"),
                         total);
  g_autofree char *region = cs_trace_region_dup_description (self->asked->region);

  gtk_label_set_text (self->total_label, title);
  gtk_label_set_text (self->region_label, region);
}

static const char *
explain_emptiness (const CsStatisticsPane *self)
{
  if (!self->is_blame)
    return _ ("These lines have no records during this time.");
  if (!cs_trace_region_has_gpu (self->asked->region))
    return _ ("There is no GPU stream among these lines.");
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
  CsTraceRegion *selection = cs_timeline_state_get_selection (self->state);
  const CsTraceRequest wanted = {
    selection != NULL ? selection : cs_timeline_state_get_visible (self->state),
    cs_timeline_state_get_cut (self->state),
  };

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  if (cs_trace_request_update (&self->asked, &wanted))
    cs_job_start (self->job, cs_trace_request_copy (&wanted));
  else if (self->statistics != NULL && cs_job_get_progress (self->job) == NULL)
    show_heading (self);
}

static void
chosen_cb (CsStatisticsPane *self, guint position)
{
  cs_timeline_state_highlight_label (self->state, get_label (self, position));
}

static void
choose_color_cb (CsStatisticsPane *self)
{
  const guint position = cs_procedure_list_get_selected (self->list);
  const char *procedure =
    position < count_entries (self)
      ? cs_stack_cut_get_scope (self->statistics->cut, get_label (self, position))->procedure
      : NULL;

  cs_color_window_present (GTK_WIDGET (self),
                           cs_page_colors_for_state (cs_timeline_state_get_page (self->state)),
                           procedure);
}

static void
cs_statistics_pane_dispose (GObject *object)
{
  CsStatisticsPane *self = CS_STATISTICS_PANE (object);

  G_OBJECT_CLASS (cs_statistics_pane_parent_class)->dispose (object);

  g_clear_object (&self->job);
  g_clear_object (&self->state);
  g_clear_pointer (&self->asked, cs_trace_request_free);
  g_clear_pointer (&self->statistics, cs_trace_statistics_free);
}

static void
cs_statistics_pane_class_init (CsStatisticsPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_statistics_pane_dispose;

  g_type_ensure (CS_TYPE_JOB_SPINNER);
  g_type_ensure (CS_TYPE_PROCEDURE_LIST);
  gtk_widget_class_set_template_from_resource (
    widget_class, "/io/github/callscope/Callscope/cs-statistics-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, CsStatisticsPane, total_label);
  gtk_widget_class_bind_template_child (widget_class, CsStatisticsPane, region_label);
  gtk_widget_class_bind_template_child (widget_class, CsStatisticsPane, spinner);
  gtk_widget_class_bind_template_child (widget_class, CsStatisticsPane, list);
  gtk_widget_class_bind_template_child (widget_class, CsStatisticsPane, message_label);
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

GtkWidget *
cs_statistics_pane_new (CsTimelineState *state, gboolean is_blame)
{
  static const CsJobFuncs statistics_funcs = { statistics_worker, measured_cb,
                                               cs_trace_request_free,
                                               (GDestroyNotify) cs_trace_statistics_free };
  static const CsJobFuncs blame_funcs = { blame_worker, measured_cb, cs_trace_request_free,
                                          (GDestroyNotify) cs_trace_statistics_free };
  static const char *const changes[] = { "settled", "cut-changed", "selection-changed" };
  CsStatisticsPane *self = g_object_new (CS_TYPE_STATISTICS_PANE, NULL);

  self->state = g_object_ref (state);
  self->is_blame = is_blame;
  self->job = cs_job_new (is_blame ? &blame_funcs : &statistics_funcs, self);
  cs_job_spinner_add (self->spinner, self->job);
  cs_procedure_list_set_label (self->list, is_blame ? _ ("GPU Idleness Blame") : _ ("Statistics"));

  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    g_signal_connect_object (state, changes[i], G_CALLBACK (measure), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "colors-changed", G_CALLBACK (refill), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "highlight-changed", G_CALLBACK (follow_highlight), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
