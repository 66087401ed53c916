#include "app/threads/cs-thread-pane.h"

#include <glib/gi18n.h>

#include "app/cs-job.h"
#include "app/export/cs-export.h"
#include "app/narrowing/cs-narrowing.h"
#include "app/threads/cs-chart-view.h"
#include "app/threads/cs-thread-enums.h"
#include "app/threads/cs-thread-request.h"
#include "model/cs-error.h"
#include "report/charts/cs-compared-chart.h"
#include "report/charts/cs-histogram.h"
#include "report/charts/cs-thread-chart.h"
#include "report/charts/cs-thread-words.h"
#include "report/cs-comparison-words.h"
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
  CsThreadValues *values;
  CsComparedThreads *compared; /* in place of @values */

  GtkWidget *heading;
  GtkLabel *row_label;
  GtkLabel *metric_label;
  GtkWidget *controls;
  GtkWidget *kind_buttons;
  GtkMenuButton *options_button;
  GtkWidget *bins_section;
  GtkCheckButton *automatic_bins;
  GtkSpinButton *bin_count;
  GtkWidget *group_section;
  GtkDropDown *group_chooser;
  GtkStack *stack;
  AdwStatusPage *message_page;
  GtkProgressBar *progress_bar;
  GtkWidget *chart_page;
  CsChartView *chart_view;
  GtkWidget *figures;
  GtkLabel *census_label;
  GtkLabel *imbalance_label;
  GtkLabel *range_label;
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

static gboolean
has_subject (const CsThreadPane *self)
{
  return self->request.row != CS_NO_ROW && self->request.metric != NULL;
}

/* @result (optional) has been read for the request. */
static char *
dup_metric_title (const CsThreadPane *self, gpointer result)
{
  const CsThreadRequest *request = &self->request;

  if (CS_IS_THREAD_VALUES (result))
    return cs_metric_dup_title (cs_thread_values_get_metric (result));
  if (result != NULL)
    return g_strdup (cs_compared_threads_get_title (result));

  /* In a comparison, the column that is sorted by says only which cost to plot. */
  if (request->comparison != NULL)
    return cs_comparison_dup_metric_title (request->comparison,
                                           cs_metric_get_info (request->metric)->cost);
  return cs_metric_dup_title (request->metric);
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

/* The tooltip has whatever an ellipsis hides. */
static void
set_label (GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (label), text);
}

static void
update_heading (CsThreadPane *self, gpointer result)
{
  const CsScope scope = cs_view_get_scope (self->request.view, self->request.row);
  const CsExperiment *experiment = cs_view_get_experiment (self->request.view);
  g_autofree char *name = cs_scope_dup_short_name (&scope);
  g_autofree char *title = dup_metric_title (self, result);

  set_label (self->row_label, name);
  set_label (self->metric_label, title);
  gtk_widget_set_visible (self->heading, TRUE);
  gtk_widget_set_visible (self->controls, cs_experiment_get_thread_sources (experiment)->len > 0);
}

static void
update_figures (CsThreadPane *self)
{
  g_autofree char *census = cs_thread_values_dup_census (self->values);
  g_autofree char *range = cs_thread_values_dup_range (self->values);
  g_autofree char *imbalance = cs_thread_values_dup_imbalance (self->values);
  const gboolean is_slight = cs_thread_values_is_slight (self->values);

  set_label (self->census_label, census);
  set_label (self->range_label, range);
  gtk_label_set_text (self->imbalance_label, imbalance != NULL ? imbalance : "");
  gtk_widget_set_css_classes (GTK_WIDGET (self->imbalance_label),
                              (const char *[]){ is_slight ? "dim-label" : NULL, NULL });
  gtk_widget_set_tooltip_text (
    GTK_WIDGET (self->imbalance_label),
    is_slight ? _ ("The maximum divided by the mean. This row has so little of the total that it "
                   "may be sampling noise.")
              : _ ("The maximum divided by the mean. An even spread gives 1."));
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
  const char *name = gtk_label_get_text (self->row_label);
  const guint n_bins = gtk_check_button_get_active (self->automatic_bins)
                         ? 0
                         : gtk_spin_button_get_value_as_int (self->bin_count);

  return self->compared != NULL
           ? cs_compared_chart_new (self->compared, n_bins, name)
           : cs_thread_chart_new (self->values, self->chart_kind, n_bins, name);
}

static guint
count_automatic_bins (const CsThreadPane *self)
{
  g_autoptr (CsHistogram) histogram =
    self->compared != NULL ? cs_compared_threads_new_histogram (self->compared, CS_SIDE_REF, 0)
                           : cs_histogram_new (self->values, 0);

  return histogram->n_bins;
}

static void
update_chart (CsThreadPane *self)
{
  const gboolean is_automatic = gtk_check_button_get_active (self->automatic_bins);
  g_autoptr (CsChart) chart = NULL;

  gtk_widget_set_sensitive (self->bins_section, self->chart_kind == CS_THREAD_CHART_HISTOGRAM);
  if (self->values == NULL && self->compared == NULL)
    return;

  if (is_automatic && self->chart_kind == CS_THREAD_CHART_HISTOGRAM)
    gtk_spin_button_set_value (self->bin_count, count_automatic_bins (self));

  chart = new_chart (self);
  set_chart (self, chart);
}

static void
replace_chart (CsThreadPane *self, GtkWidget *page)
{
  g_clear_object (&self->values);
  g_clear_object (&self->compared);
  set_chart (self, NULL);
  gtk_stack_set_visible_child (self->stack, page);
}

/* A line must not break inside a command-line option, which is there to be copied. */
static char *
dup_explanation_markup (const char *explanation)
{
  g_autoptr (GRegex) option = g_regex_new ("--[\\w-]+", 0, 0, NULL);
  g_autofree char *escaped = g_markup_escape_text (explanation, -1);

  return g_regex_replace (option, escaped, -1, 0, "<span allow_breaks='false'>\\0</span>", 0, NULL);
}

static void
show_message (CsThreadPane *self, const char *title, const char *explanation)
{
  g_autofree char *markup = dup_explanation_markup (explanation);

  adw_status_page_set_title (self->message_page, title);
  adw_status_page_set_description (self->message_page, markup);
  replace_chart (self, GTK_WIDGET (self->message_page));
}

static void
show_values (CsThreadPane *self, CsThreadValues *values)
{
  const CsSpread *spread = cs_thread_values_get_spread (values);
  const gboolean is_zero = spread->count == 0 || (spread->min == 0 && spread->max == 0);

  if (spread->count == 0 && cs_thread_values_get_length (values) > 0)
    show_message (self, _ ("Undefined in This Row"),
                  _ ("This metric has no value here on any thread. Choose another row or metric."));
  else if (is_zero && get_selection (self) != NULL)
    show_message (self, _ ("No Cost on These Threads"),
                  _ ("This metric is zero here on the chosen threads. Choose another row or "
                     "metric, or go back to all threads."));
  else if (is_zero)
    show_message (self, _ ("No Cost in This Row"),
                  _ ("This metric is zero here on every thread. Choose another row or metric."));
  else
    {
      g_set_object (&self->values, values);
      update_chart (self);
      update_figures (self);
      gtk_stack_set_visible_child (self->stack, self->chart_page);
    }
}

static void
show_compared (CsThreadPane *self, CsComparedThreads *compared)
{
  g_set_object (&self->compared, compared);
  update_chart (self);
  gtk_stack_set_visible_child (self->stack, self->chart_page);
}

static void
read_cb (gpointer owner, gpointer result, const GError *error)
{
  CsThreadPane *self = owner;
  g_autoptr (GObject) owned G_GNUC_UNUSED = result;

  g_clear_handle_id (&self->progress_source, g_source_remove);
  update_heading (self, result);

  if (CS_IS_THREAD_VALUES (result))
    show_values (self, result);
  else if (result != NULL)
    show_compared (self, result);
  else if (g_error_matches (error, CS_ERROR, CS_ERROR_MISSING)
           || g_error_matches (error, CS_ERROR, CS_ERROR_USAGE))
    show_message (self, _ ("Nothing to Plot"), error->message);
  else
    show_message (self, _ ("Reading Failed"), error->message);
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

static void
reload (CsThreadPane *self)
{
  if (has_subject (self))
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
  if (self->request.view != NULL && self->request.metric == NULL)
    show_message (self, _ ("Nothing to Plot"), _ ("This profile has no metrics."));
  else
    show_message (self, _ ("No Row Selected"),
                  _ ("Select a row to see how its cost is spread over threads."));
}

static void
bin_count_changed_cb (CsThreadPane *self)
{
  if (!gtk_check_button_get_active (self->automatic_bins))
    update_chart (self);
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
    cs_find_thread_group (request->view, request->metric, &request->options), self->values,
    hit->positions, get_selection (self), NULL);
  cs_request_threads (self->state, selection);
}

/* Exporting lays a chart out anew, so it gets one of its own. */
static void
export_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CsThreadPane *self = CS_THREAD_PANE (widget);
  g_autoptr (CsChart) chart = new_chart (self);

  gtk_menu_button_popdown (self->options_button);
  cs_export_chart (widget, chart, gtk_label_get_text (self->row_label));
}

/* The first entry leaves the choice to the query. The others are the experiment's sources. */
static void
group_chosen_cb (CsThreadPane *self)
{
  const guint selected = gtk_drop_down_get_selected (self->group_chooser);
  guint group = 0;

  if (selected != 0 && selected != GTK_INVALID_LIST_POSITION)
    group = cs_thread_source_get_group (g_ptr_array_index (
      cs_experiment_get_thread_sources (get_original (self->request.view)), selected - 1));

  if (group != self->request.options.experiment_group)
    {
      self->request.options.experiment_group = group;
      reload (self);
    }
}

static void
list_groups (CsThreadPane *self, const CsExperiment *experiment)
{
  const GPtrArray *sources = cs_experiment_get_thread_sources (experiment);
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  gtk_string_list_append (names, _ ("First with This Metric"));
  for (guint i = 0; i < sources->len; i++)
    gtk_string_list_take (
      names, g_strdup_printf (_ ("Group %u"), cs_thread_source_get_group (sources->pdata[i])));

  self->request.options.experiment_group = 0;
  gtk_drop_down_set_model (self->group_chooser, G_LIST_MODEL (names));
  gtk_widget_set_visible (self->group_section,
                          sources->len > 1 && self->request.comparison == NULL);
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
      g_value_set_enum (value, (int) self->request.options.grouping);
      break;
    case PROP_COVERAGE:
      g_value_set_enum (value, (int) self->request.options.coverage);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
cs_thread_pane_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  CsThreadPane *self = CS_THREAD_PANE (object);

  switch (id)
    {
    case PROP_CHART_KIND:
      self->chart_kind = g_value_get_enum (value);
      update_chart (self);
      break;
    case PROP_GROUPING:
      self->request.options.grouping = g_value_get_enum (value);
      reload (self);
      break;
    case PROP_COVERAGE:
      self->request.options.coverage = g_value_get_enum (value);
      reload (self);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
cs_thread_pane_dispose (GObject *object)
{
  CsThreadPane *self = CS_THREAD_PANE (object);

  self->request.options.experiment_group = 0;
  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_clear_object (&self->job);
  g_clear_object (&self->state);
  g_clear_object (&self->values);
  g_clear_object (&self->compared);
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

  g_type_ensure (CS_TYPE_CHART_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/io/github/callscope/Callscope/cs-thread-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, heading);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, row_label);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, metric_label);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, controls);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, kind_buttons);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, figures);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, options_button);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, bins_section);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, automatic_bins);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, bin_count);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, group_section);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, group_chooser);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, stack);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, message_page);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, chart_page);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, chart_view);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, census_label);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, imbalance_label);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, range_label);
  gtk_widget_class_bind_template_callback (widget_class, update_chart);
  gtk_widget_class_bind_template_callback (widget_class, bin_count_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, group_chosen_cb);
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
    list_groups (self, get_original (view));
  g_set_object (&request->view, view);
  g_set_object (&request->metric, metric);
  request->row = row;
  reload (self);
}

CsThreadValues *
cs_thread_pane_get_values (CsThreadPane *self)
{
  g_return_val_if_fail (CS_IS_THREAD_PANE (self), NULL);

  return self->values;
}

CsChart *
cs_thread_pane_get_chart (CsThreadPane *self)
{
  g_return_val_if_fail (CS_IS_THREAD_PANE (self), NULL);

  return cs_chart_view_get_chart (self->chart_view);
}

/* There is one kind of chart, whose legend has the figures, so the options need no row. */
static void
arrange_for_comparison (CsThreadPane *self)
{
  g_autoptr (GtkWidget) controls = g_object_ref (self->controls);

  gtk_widget_set_visible (self->kind_buttons, FALSE);
  gtk_widget_set_visible (self->figures, FALSE);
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
  if (self->request.comparison != NULL)
    arrange_for_comparison (self);
}
