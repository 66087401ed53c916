#include "app/threads/cs-thread-pane.h"

#include <glib/gi18n.h>

#include "app/cs-job.h"
#include "app/export/cs-export.h"
#include "app/narrowing/cs-narrowing.h"
#include "app/threads/cs-chart-options.h"
#include "app/threads/cs-chart-view.h"
#include "app/threads/cs-thread-enums.h"
#include "app/threads/cs-thread-figures.h"
#include "app/threads/cs-thread-message.h"
#include "app/threads/cs-thread-request.h"
#include "report/cs-text.h"
#include "report/cs-titles.h"

/* Until this has passed the previous row stays whole, so that moving through rows never blinks. */
#define PROGRESS_INTERVAL_MS 300

struct _CsThreadPane
{
  AdwBin parent_instance;

  CsPageState *state;
  CsThreadRequest request;
  CsThreadChartKind chart_kind;
  CsJob *job;
  guint progress_source;
  GObject *result; /* what the chart is of, or NULL */

  GtkWidget *heading;
  GtkLabel *row_label;
  GtkLabel *metric_label;
  GtkWidget *controls;
  GtkWidget *kind_buttons;
  CsChartOptions *options;
  GtkStack *stack;
  CsThreadMessage *message;
  GtkProgressBar *progress_bar;
  GtkWidget *chart_page;
  CsChartView *chart_view;
  CsThreadFigures *figures;
};

enum
{
  PROP_CHART_KIND = 1,
  PROP_GROUPING,
  PROP_COVERAGE,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

G_DEFINE_FINAL_TYPE (CsThreadPane, cs_thread_pane, ADW_TYPE_BIN)

/* The page has one set of options for the pane, the table and the flame graph, so that a row has
 * one imbalance. These are the latest, whose view may still be loading. */
static CsThreadOptions
get_options (const CsThreadPane *self)
{
  g_autoptr (CsQuery) query =
    self->state != NULL ? cs_page_state_dup_query (self->state) : cs_query_new ();

  return query->spread;
}

static void
request_options (const CsThreadPane *self, CsThreadOptions options)
{
  g_autoptr (CsQuery) query = cs_page_state_dup_query (self->state);

  query->spread = options;
  cs_page_state_request (self->state, query);
}

static void
show_options (CsThreadPane *self)
{
  cs_chart_options_set_group (self->options, get_options (self).experiment_group);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_GROUPING]);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_COVERAGE]);
}

static const CsThreadSelection *
get_selection (const CsThreadPane *self)
{
  return cs_view_get_query (self->request.view)->selection;
}

/* It has every experiment group, whichever threads are chosen. */
static CsExperiment *
get_original (const CsView *view)
{
  return cs_experiment_get_original (cs_view_get_experiment (view));
}

static void
update_heading (CsThreadPane *self, GObject *result)
{
  const CsScope scope = cs_view_get_scope (self->request.view, self->request.row);
  g_autofree char *name = cs_scope_dup_short_name (&scope);
  g_autofree char *title = cs_thread_request_dup_title (&self->request, result);

  gtk_label_set_text (self->row_label, name);
  gtk_label_set_text (self->metric_label, title);
  gtk_widget_set_visible (self->heading, TRUE);
  gtk_widget_set_visible (self->controls, TRUE);
}

static void
set_chart (CsThreadPane *self, CsChart *chart)
{
  cs_chart_view_set_chart (self->chart_view, chart);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "threads.export", chart != NULL);
}

static CsChart *
new_chart (const CsThreadPane *self)
{
  return cs_thread_result_new_chart (self->result, self->chart_kind,
                                     cs_chart_options_get_n_bins (self->options),
                                     gtk_label_get_text (self->row_label));
}

static void
update_chart (CsThreadPane *self)
{
  const gboolean has_bins = self->chart_kind == CS_THREAD_CHART_HISTOGRAM;
  g_autoptr (CsChart) chart = NULL;

  cs_chart_options_set_has_bins (self->options, has_bins);
  if (self->result == NULL)
    return;

  if (has_bins && cs_chart_options_get_n_bins (self->options) == 0)
    cs_chart_options_show_automatic_bins (self->options,
                                          cs_thread_result_count_automatic_bins (self->result));

  chart = new_chart (self);
  set_chart (self, chart);
}

static void
replace_chart (CsThreadPane *self, GtkWidget *page)
{
  g_clear_object (&self->result);
  set_chart (self, NULL);
  gtk_stack_set_visible_child (self->stack, page);
}

static void
show_chart (CsThreadPane *self, GObject *result)
{
  g_set_object (&self->result, result);
  update_chart (self);
  if (CS_IS_THREAD_VALUES (result))
    cs_thread_figures_show (self->figures, CS_THREAD_VALUES (result));
  gtk_stack_set_visible_child (self->stack, self->chart_page);
}

static void
read_cb (gpointer owner, gpointer result, const GError *error)
{
  CsThreadPane *self = owner;
  g_autoptr (GObject) owned G_GNUC_UNUSED = result;

  g_clear_handle_id (&self->progress_source, g_source_remove);
  update_heading (self, result);

  if (result == NULL)
    cs_thread_message_explain_error (self->message, error);
  if (result == NULL
      || (CS_IS_THREAD_VALUES (result)
          && cs_thread_message_explain_values (self->message, result,
                                               get_selection (self) != NULL)))
    replace_chart (self, GTK_WIDGET (self->message));
  else
    show_chart (self, result);
}

static gboolean
show_progress_cb (gpointer user_data)
{
  CsThreadPane *self = user_data;

  update_heading (self, NULL);
  gtk_progress_bar_set_fraction (self->progress_bar,
                                 cs_progress_get_fraction (cs_job_get_progress (self->job)));
  replace_chart (self, GTK_WIDGET (self->progress_bar));
  return G_SOURCE_CONTINUE;
}

/* Why no row of the profile has a chart; NULL if one may have. */
static const char *
explain_lack (const CsThreadPane *self)
{
  if (self->request.view == NULL)
    return NULL;
  if (self->request.metric == NULL)
    return _ ("This profile has no metrics.");
  return cs_experiment_explain_missing_threads (cs_view_get_experiment (self->request.view));
}

static void
reload (CsThreadPane *self)
{
  const char *lack = explain_lack (self);

  /* Other messages keep the chart's room, so that the divider stays put from row to row. */
  gtk_stack_set_vhomogeneous (self->stack, lack == NULL);
  if (lack == NULL && self->request.row != CS_NO_ROW)
    {
      cs_job_start (self->job, cs_thread_request_copy (&self->request));
      if (self->progress_source == 0)
        self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress_cb, self);
      return;
    }

  cs_job_cancel (self->job);
  g_clear_handle_id (&self->progress_source, g_source_remove);
  gtk_widget_set_visible (self->heading, FALSE);
  gtk_widget_set_visible (self->controls, FALSE);
  if (lack != NULL)
    cs_thread_message_say (self->message, _ ("Nothing to Plot"), lack);
  else
    cs_thread_message_say (self->message, _ ("No Row Selected"),
                           _ ("Select a row to see how its cost is spread over threads."));
  replace_chart (self, GTK_WIDGET (self->message));
}

static void
chart_activated_cb (CsThreadPane *self, const CsChartHit *hit)
{
  const CsThreadRequest *request = &self->request;
  g_autoptr (CsThreadSelection) selection = NULL;

  /* While values are being read, the chart on show may be of other threads. */
  if (self->state == NULL || cs_job_get_progress (self->job) != NULL)
    return;

  selection = cs_thread_selection_new_from_values (
    get_original (request->view),
    cs_find_thread_group (request->view, request->metric,
                          &cs_view_get_query (request->view)->spread),
    CS_THREAD_VALUES (self->result), hit->positions, get_selection (self), NULL);
  cs_request_threads (self->state, selection);
}

/* Exporting lays a chart out anew, so it gets one of its own. */
static void
export_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CsThreadPane *self = CS_THREAD_PANE (widget);
  g_autoptr (CsChart) chart = new_chart (self);

  gtk_popover_popdown (GTK_POPOVER (self->options));
  cs_export_chart (widget, chart, gtk_label_get_text (self->row_label));
}

static void
group_changed_cb (CsThreadPane *self)
{
  CsThreadOptions options = get_options (self);

  options.experiment_group = cs_chart_options_get_group (self->options);
  request_options (self, options);
}

static void
cs_thread_pane_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  CsThreadPane *self = CS_THREAD_PANE (object);

  switch (id)
    {
    case PROP_CHART_KIND:
      g_value_set_enum (value, (int) self->chart_kind);
      break;
    case PROP_GROUPING:
      g_value_set_enum (value, (int) get_options (self).grouping);
      break;
    case PROP_COVERAGE:
      g_value_set_enum (value, (int) get_options (self).coverage);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
cs_thread_pane_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  CsThreadPane *self = CS_THREAD_PANE (object);
  CsThreadOptions options = get_options (self);

  switch (id)
    {
    case PROP_CHART_KIND:
      self->chart_kind = g_value_get_enum (value);
      update_chart (self);
      break;
    case PROP_GROUPING:
      options.grouping = g_value_get_enum (value);
      request_options (self, options);
      break;
    case PROP_COVERAGE:
      options.coverage = g_value_get_enum (value);
      request_options (self, options);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
cs_thread_pane_dispose (GObject *object)
{
  CsThreadPane *self = CS_THREAD_PANE (object);

  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_clear_object (&self->job);
  g_clear_object (&self->state);
  g_clear_object (&self->result);
  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_THREAD_PANE);
  g_clear_object (&self->request.view);
  g_clear_object (&self->request.metric);
  g_clear_object (&self->request.comparison);

  G_OBJECT_CLASS (cs_thread_pane_parent_class)->dispose (object);
}

static void
cs_thread_pane_class_init (CsThreadPaneClass *klass)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = cs_thread_pane_dispose;
  object_class->get_property = cs_thread_pane_get_property;
  object_class->set_property = cs_thread_pane_set_property;

  properties[PROP_CHART_KIND] = g_param_spec_enum (
    "chart-kind", NULL, NULL, CS_TYPE_THREAD_CHART_KIND, CS_THREAD_CHART_HISTOGRAM, flags);
  properties[PROP_GROUPING] =
    g_param_spec_enum ("grouping", NULL, NULL, CS_TYPE_GROUPING, CS_GROUPING_THREAD, flags);
  properties[PROP_COVERAGE] =
    g_param_spec_enum ("coverage", NULL, NULL, CS_TYPE_COVERAGE, CS_COVERAGE_WORKING, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  gtk_widget_class_install_property_action (widget_class, "threads.chart-kind", "chart-kind");
  gtk_widget_class_install_property_action (widget_class, "threads.grouping", "grouping");
  gtk_widget_class_install_property_action (widget_class, "threads.coverage", "coverage");
  gtk_widget_class_install_action (widget_class, "threads.export", NULL, export_action);

  g_type_ensure (CS_TYPE_CHART_OPTIONS);
  g_type_ensure (CS_TYPE_CHART_VIEW);
  g_type_ensure (CS_TYPE_THREAD_FIGURES);
  g_type_ensure (CS_TYPE_THREAD_MESSAGE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/io/github/callscope/Callscope/cs-thread-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, heading);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, row_label);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, metric_label);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, controls);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, kind_buttons);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, options);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, stack);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, message);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, chart_page);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, chart_view);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, figures);
  gtk_widget_class_bind_template_callback (widget_class, update_chart);
  gtk_widget_class_bind_template_callback (widget_class, group_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, chart_activated_cb);
}

static void
cs_thread_pane_init (CsThreadPane *self)
{
  static const CsJobFuncs reading = { cs_thread_request_read, read_cb, cs_thread_request_free,
                                      g_object_unref };

  self->request.row = CS_NO_ROW;
  self->job = cs_job_new (&reading, self);
  gtk_widget_init_template (GTK_WIDGET (self));
  reload (self);
}

void
cs_thread_pane_show_row (CsThreadPane *self, CsView *view, CsRow row, CsMetric *metric)
{
  CsThreadRequest *request;

  g_return_if_fail (CS_IS_THREAD_PANE (self));
  g_return_if_fail (CS_IS_VIEW (view));

  request = &self->request;
  if (view == request->view && row == request->row && metric == request->metric)
    return;

  if (request->view == NULL || get_original (view) != get_original (request->view))
    {
      cs_chart_options_list_groups (self->options,
                                    request->comparison == NULL ? get_original (view) : NULL);
      show_options (self);
    }
  g_set_object (&request->view, view);
  g_set_object (&request->metric, metric);
  request->row = row;
  reload (self);
}

CsThreadValues *
cs_thread_pane_get_values (CsThreadPane *self)
{
  g_return_val_if_fail (CS_IS_THREAD_PANE (self), NULL);

  return CS_IS_THREAD_VALUES (self->result) ? CS_THREAD_VALUES (self->result) : NULL;
}

CsChart *
cs_thread_pane_get_chart (CsThreadPane *self)
{
  g_return_val_if_fail (CS_IS_THREAD_PANE (self), NULL);

  return cs_chart_view_get_chart (self->chart_view);
}

gboolean
cs_thread_pane_is_compact (CsThreadPane *self)
{
  g_return_val_if_fail (CS_IS_THREAD_PANE (self), FALSE);

  return explain_lack (self) != NULL;
}

/* There is one kind of chart, whose legend has the figures, so the options need no row. */
static void
arrange_for_comparison (CsThreadPane *self)
{
  g_autoptr (GtkWidget) controls = g_object_ref (self->controls);

  gtk_widget_set_visible (self->kind_buttons, FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->figures), FALSE);
  gtk_widget_set_hexpand (GTK_WIDGET (self->metric_label), TRUE);
  gtk_box_remove (GTK_BOX (gtk_widget_get_parent (controls)), controls);
  gtk_box_append (GTK_BOX (self->heading), controls);
}

void
cs_thread_pane_set_state (CsThreadPane *self, CsPageState *state)
{
  g_return_if_fail (CS_IS_THREAD_PANE (self));

  g_set_object (&self->state, state);
  g_set_object (&self->request.comparison, cs_page_state_get_comparison (state));
  g_signal_connect_object (state, "wanted-changed", G_CALLBACK (show_options), self,
                           G_CONNECT_SWAPPED);
  if (self->request.comparison != NULL)
    arrange_for_comparison (self);
}
