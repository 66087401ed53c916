#include "app/threads/cs-thread-pane.h"

#include <glib/gi18n.h>

#include "analysis/compare/cs-comparison.h"
#include "analysis/cs-thread-query.h"
#include "app/export/cs-picture-window.h"
#include "app/state/cs-column-styles.h"
#include "app/state/cs-job.h"
#include "app/threads/cs-chart-options.h"
#include "app/threads/cs-thread-figures.h"
#include "app/threads/cs-thread-message.h"
#include "app/widgets/cs-chart-view.h"
#include "report/charts/cs-compared-threads.h"
#include "report/charts/cs-histogram.h"
#include "report/charts/cs-point-chart.h"
#include "report/charts/cs-thread-chart.h"
#include "report/cs-comparison-words.h"
#include "report/cs-text.h"

/* Until this has passed the previous row stays whole, so that moving through rows never blinks. */
#define PROGRESS_INTERVAL_MS 300

typedef struct
{
  CsView *view;
  CsRow row;
  CsMetric *metric;
  CsViewSource *source;     /* that @view is of */
  CsComparison *comparison; /* the source's, or NULL */
} Request;

struct _CsThreadPane
{
  CsPane parent_instance;

  CsPageState *state;
  Request request;
  CsThreadChartKind chart_kind;
  gboolean shows_groups;
  CsJob *job;
  guint progress_source;
  GObject *result; /* what the chart is of, or NULL */
  gboolean is_compact;

  GtkWidget *heading;
  GtkLabel *row_label;
  GtkLabel *metric_label;
  GtkWidget *kind_buttons;
  GtkWidget *options_button;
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
  PROP_SHOWS_GROUPS,
  PROP_COMPACT,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

/* These let the pane's choices be properties, and its buttons name them by nick. */
GType cs_thread_chart_kind_get_type (void);
GType cs_grouping_get_type (void);
GType cs_coverage_get_type (void);

G_DEFINE_ENUM_TYPE (CsThreadChartKind,
                    cs_thread_chart_kind,
                    G_DEFINE_ENUM_VALUE (CS_THREAD_CHART_HISTOGRAM, "histogram"),
                    G_DEFINE_ENUM_VALUE (CS_THREAD_CHART_PLOT, "plot"),
                    G_DEFINE_ENUM_VALUE (CS_THREAD_CHART_SORTED, "sorted"),
                    G_DEFINE_ENUM_VALUE (CS_THREAD_CHART_MAP, "map"))

G_DEFINE_ENUM_TYPE (CsGrouping,
                    cs_grouping,
                    G_DEFINE_ENUM_VALUE (CS_GROUPING_THREAD, "thread"),
                    G_DEFINE_ENUM_VALUE (CS_GROUPING_RANK, "rank"),
                    G_DEFINE_ENUM_VALUE (CS_GROUPING_NODE, "node"))

G_DEFINE_ENUM_TYPE (CsCoverage,
                    cs_coverage,
                    G_DEFINE_ENUM_VALUE (CS_COVERAGE_WORKING, "working"),
                    G_DEFINE_ENUM_VALUE (CS_COVERAGE_ALL, "all"),
                    G_DEFINE_ENUM_VALUE (CS_COVERAGE_ACTIVE, "active"))

G_DEFINE_FINAL_TYPE (CsThreadPane, cs_thread_pane, CS_TYPE_PANE)

/* The result is a CsThreadValues, for a comparison a CsComparedThreads, or the source's own
 * CsChart. */
static gpointer
read_threads (gconstpointer request, CsProgress *progress, GError **error)
{
  const Request *self = request;
  const CsThreadOptions *options = &cs_view_get_query (self->view)->spread;

  if (cs_view_source_has (self->source, CS_FEATURE_OWN_CHART))
    return cs_view_source_read_chart (self->source, self->view, self->row,
                                      cs_metric_get_info (self->metric)->cost, progress, error);
  if (self->comparison != NULL)
    return cs_compared_threads_new (self->comparison, self->view, self->row,
                                    cs_metric_get_info (self->metric)->cost, options, progress,
                                    error);

  return cs_query_threads_of_row (self->view, self->row, self->metric, options, progress, error);
}

static void
free_request (gpointer request)
{
  Request *self = request;

  g_object_unref (self->view);
  g_object_unref (self->metric);
  g_object_unref (self->source);
  g_free (self);
}

static Request *
copy_request (const Request *self)
{
  g_object_ref (self->view);
  g_object_ref (self->metric);
  g_object_ref (self->source);
  return g_memdup2 (self, sizeof *self);
}

/* The page has one set of options for the pane, the table and the flame graph, so that a row has
 * one imbalance. These are the latest, whose view may still be loading. */
static CsThreadOptions
get_options (const CsThreadPane *self)
{
  return self->state != NULL ? cs_view_loader_get_query (self->state->loader)->spread
                             : (CsThreadOptions){ 0 };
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

/* The title of the metric that is plotted. @result is NULL while it is being read. */
static char *
dup_title (const CsThreadPane *self, GObject *result)
{
  const Request *request = &self->request;

  if (cs_view_source_has (request->source, CS_FEATURE_OWN_CHART))
    return g_strdup ("");
  if (CS_IS_THREAD_VALUES (result))
    return cs_page_state_dup_title (self->state,
                                    cs_thread_values_get_metric (CS_THREAD_VALUES (result)));
  if (result != NULL)
    return g_strdup (cs_compared_threads_get_title (CS_COMPARED_THREADS (result)));

  /* In a comparison, the column that is sorted by says only which cost to plot. */
  if (request->comparison != NULL)
    return cs_comparison_dup_metric_title (request->comparison,
                                           cs_metric_get_info (request->metric)->cost);
  return cs_page_state_dup_title (self->state, request->metric);
}

static guint
count_automatic_bins (GObject *result)
{
  g_autoptr (CsHistogram) histogram =
    CS_IS_THREAD_VALUES (result)
      ? cs_histogram_new (CS_THREAD_VALUES (result), 0)
      : cs_compared_threads_new_histogram (CS_COMPARED_THREADS (result), CS_SIDE_REF, 0, NULL);

  return histogram->n_bins;
}

static void
update_heading (CsThreadPane *self, GObject *result)
{
  const CsScope scope = cs_view_get_scope (self->request.view, self->request.row);
  g_autofree char *name = cs_scope_dup_short_name (&scope);
  g_autofree char *title = dup_title (self, result);

  gtk_label_set_text (self->row_label, name);
  gtk_label_set_text (self->metric_label, title);
  gtk_widget_set_visible (self->heading, TRUE);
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
  const guint n_bins = cs_chart_options_get_n_bins (self->options);
  const char *name = gtk_label_get_text (self->row_label);

  if (CS_IS_CHART (self->result))
    return g_object_ref (CS_CHART (self->result));
  return CS_IS_THREAD_VALUES (self->result)
           ? cs_thread_chart_new (CS_THREAD_VALUES (self->result), self->chart_kind, n_bins, name,
                                  gtk_label_get_text (self->metric_label))
           : cs_compared_threads_new_chart (CS_COMPARED_THREADS (self->result), self->chart_kind,
                                            n_bins, name);
}

/* NULL unless each value lies within a member of one. */
static CsGroups *
find_groups (const CsThreadPane *self)
{
  CsGroups *groups = cs_group_finder_ask (self->state->groups);

  return groups != NULL
             && cs_thread_values_get_grouping (CS_THREAD_VALUES (self->result))
                  <= cs_groups_get_grouping (groups)
           ? groups
           : NULL;
}

static void
update_chart (CsThreadPane *self)
{
  const gboolean has_bins =
    self->chart_kind == CS_THREAD_CHART_HISTOGRAM && !CS_IS_CHART (self->result);
  g_autoptr (CsChart) chart = NULL;

  cs_chart_options_set_has_bins (self->options, has_bins);
  if (self->result == NULL)
    return;

  if (has_bins && cs_chart_options_get_n_bins (self->options) == 0)
    cs_chart_options_show_automatic_bins (self->options, count_automatic_bins (self->result));

  chart = new_chart (self);
  if (self->shows_groups && CS_IS_POINT_CHART (chart))
    cs_point_chart_set_groups (CS_POINT_CHART (chart), find_groups (self));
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
set_compact (CsThreadPane *self, gboolean is_compact)
{
  /* Other messages keep the chart's room, so that the divider stays put from row to row. */
  gtk_stack_set_vhomogeneous (self->stack, !is_compact);
  if (self->is_compact == is_compact)
    return;
  self->is_compact = is_compact;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_COMPACT]);
}

static void
show_lack (CsThreadPane *self, const char *explanation)
{
  gtk_widget_set_visible (self->heading, FALSE);
  cs_thread_message_say (self->message, _ ("Nothing to Plot"), explanation);
  replace_chart (self, GTK_WIDGET (self->message));
  set_compact (self, TRUE);
}

/* A single value that comes of the user's choices keeps its chart, and so the way to undo them. */
static gboolean
has_one_thread (const CsThreadPane *self, gpointer result)
{
  const CsThreadOptions *options = &cs_view_get_query (self->request.view)->spread;

  return CS_IS_THREAD_VALUES (result) && cs_thread_values_get_length (result) == 1
         && cs_thread_values_get_drawn (result) == result && get_selection (self) == NULL
         && options->grouping == CS_GROUPING_THREAD && options->coverage == CS_COVERAGE_WORKING
         && options->experiment_group == 0;
}

static void
read_cb (gpointer owner, gpointer result, const GError *error)
{
  CsThreadPane *self = owner;
  g_autoptr (GObject) owned G_GNUC_UNUSED = result;

  g_clear_handle_id (&self->progress_source, g_source_remove);
  if (has_one_thread (self, result))
    {
      show_lack (self, _ ("Only one thread has this metric."));
      return;
    }

  set_compact (self, FALSE);
  if (CS_IS_THREAD_VALUES (result))
    result = cs_thread_values_get_drawn (result);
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
  const GPtrArray *sources = cs_experiment_get_thread_sources (get_original (self->request.view));

  if (self->request.metric == NULL)
    return _ ("This profile has no metrics.");
  if (cs_view_source_has (self->request.source, CS_FEATURE_OWN_CHART))
    return NULL;
  if (self->request.comparison == NULL && sources->len == 1
      && cs_thread_list_get_length (cs_thread_source_get_threads (sources->pdata[0])) == 1)
    return _ ("This run has only one thread.");
  return cs_experiment_explain_missing_threads (cs_view_get_experiment (self->request.view));
}

static void
reload (CsThreadPane *self)
{
  const char *lack = explain_lack (self);

  if (lack == NULL)
    {
      cs_job_start (self->job, copy_request (&self->request));
      if (self->progress_source == 0)
        self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress_cb, self);
      return;
    }

  cs_job_cancel (self->job);
  g_clear_handle_id (&self->progress_source, g_source_remove);
  show_lack (self, lack);
}

static void
chart_activated_cb (CsThreadPane *self, const CsChartHit *hit)
{
  const Request *request = &self->request;
  g_autoptr (CsThreadSelection) selection = NULL;

  /* While values are being read, the chart on show may be of other threads. */
  if (cs_job_is_busy (self->job))
    return;

  selection = cs_thread_selection_new_from_values (
    get_original (request->view), cs_view_find_thread_group (request->view, request->metric),
    CS_THREAD_VALUES (self->result), hit->positions, get_selection (self), NULL);
  cs_view_loader_choose_threads (self->state->loader, selection);
}

static void
export_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  cs_picture_window_present (widget, cs_thread_pane_get_chart (CS_THREAD_PANE (widget)));
}

static void
group_changed_cb (CsThreadPane *self)
{
  CsThreadOptions options = get_options (self);

  options.experiment_group = cs_chart_options_get_group (self->options);
  cs_view_loader_set_spread (self->state->loader, options);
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
    case PROP_SHOWS_GROUPS:
      g_value_set_boolean (value, self->shows_groups);
      break;
    case PROP_COMPACT:
      g_value_set_boolean (value, self->is_compact);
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
      /* A map is of ranks by threads, until the user adds those up again. */
      if (g_value_get_enum (value) == CS_THREAD_CHART_MAP && self->chart_kind != CS_THREAD_CHART_MAP
          && options.grouping == CS_GROUPING_RANK)
        g_object_set (self, "grouping", CS_GROUPING_THREAD, NULL);
      self->chart_kind = g_value_get_enum (value);
      update_chart (self);
      break;
    case PROP_SHOWS_GROUPS:
      self->shows_groups = g_value_get_boolean (value);
      if (self->shows_groups && self->chart_kind != CS_THREAD_CHART_SORTED)
        g_object_set (self, "chart-kind", CS_THREAD_CHART_PLOT, NULL);
      else
        update_chart (self);
      break;
    case PROP_GROUPING:
      options.grouping = g_value_get_enum (value);
      cs_view_loader_set_spread (self->state->loader, options);
      break;
    case PROP_COVERAGE:
      options.coverage = g_value_get_enum (value);
      cs_view_loader_set_spread (self->state->loader, options);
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
  g_clear_object (&self->result);
  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_THREAD_PANE);
  g_clear_object (&self->request.view);
  g_clear_object (&self->request.metric);
  g_clear_object (&self->request.source);

  G_OBJECT_CLASS (cs_thread_pane_parent_class)->dispose (object);
}

static void
follow_cursor (CsThreadPane *self)
{
  Request *request = &self->request;
  CsView *view = cs_cursor_get_view (self->state->cursor);
  CsMetric *metric = cs_cursor_get_metric (self->state->cursor);
  const CsRow row = cs_cursor_get_row (self->state->cursor);

  if (view == request->view && row == request->row && metric == request->metric)
    return;

  g_set_object (&request->source, cs_cursor_get_source (self->state->cursor));
  request->comparison = cs_view_source_get_comparison (request->source);
  if (request->view == NULL || get_original (view) != get_original (request->view))
    {
      cs_chart_options_list_groups (
        self->options,
        cs_view_source_has (request->source, CS_FEATURE_THREADS) ? get_original (view) : NULL);
      show_options (self);
    }

  g_set_object (&request->view, view);
  g_set_object (&request->metric, metric);
  request->row = row;
  reload (self);
}

static void
retitle (CsThreadPane *self)
{
  if (self->result == NULL || cs_job_is_busy (self->job))
    return;
  update_heading (self, self->result);
  update_chart (self);
}

static void
cs_thread_pane_bind (CsPane *pane, GObject *state)
{
  CsThreadPane *self = CS_THREAD_PANE (pane);
  CsViewSource *source = cs_cursor_get_source (CS_PAGE_STATE (state)->cursor);

  /* The charts of several runs have the figures in them. */
  self->state = CS_PAGE_STATE (state);
  gtk_widget_set_visible (self->kind_buttons, !cs_view_source_has (source, CS_FEATURE_OWN_CHART));
  gtk_widget_set_visible (self->options_button, !cs_view_source_has (source, CS_FEATURE_OWN_CHART));
  gtk_widget_set_visible (GTK_WIDGET (self->figures),
                          cs_view_source_has (source, CS_FEATURE_THREADS));

  cs_follow (self->state->groups, "found", retitle, self);
  cs_follow (self->state->loader, "notify::query", show_options, self);
  cs_follow (self->state->cursor, "notify", follow_cursor, self);
  cs_follow (cs_column_set_get_styles (self->state->columns), "changed::title", retitle, self);
  follow_cursor (self);
}

static void
cs_thread_pane_class_init (CsThreadPaneClass *klass)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_thread_pane_bind;
  object_class->dispose = cs_thread_pane_dispose;
  object_class->get_property = cs_thread_pane_get_property;
  object_class->set_property = cs_thread_pane_set_property;

  properties[PROP_CHART_KIND] = g_param_spec_enum (
    "chart-kind", NULL, NULL, cs_thread_chart_kind_get_type (), CS_THREAD_CHART_HISTOGRAM, flags);
  properties[PROP_GROUPING] =
    g_param_spec_enum ("grouping", NULL, NULL, cs_grouping_get_type (), CS_GROUPING_THREAD, flags);
  properties[PROP_COVERAGE] =
    g_param_spec_enum ("coverage", NULL, NULL, cs_coverage_get_type (), CS_COVERAGE_WORKING, flags);
  properties[PROP_SHOWS_GROUPS] = g_param_spec_boolean ("shows-groups", NULL, NULL, FALSE, flags);
  properties[PROP_COMPACT] =
    g_param_spec_boolean ("compact", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  gtk_widget_class_install_property_action (widget_class, "threads.chart-kind", "chart-kind");
  gtk_widget_class_install_property_action (widget_class, "threads.grouping", "grouping");
  gtk_widget_class_install_property_action (widget_class, "threads.coverage", "coverage");
  gtk_widget_class_install_property_action (widget_class, "threads.show-groups", "shows-groups");
  gtk_widget_class_install_action (widget_class, "threads.export", NULL, export_action);

  cs_class_set_template (klass, "threads/cs-thread-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, heading);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, row_label);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, metric_label);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, kind_buttons);
  gtk_widget_class_bind_template_child (widget_class, CsThreadPane, options_button);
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
  static const CsJobFuncs reading = { read_threads, read_cb, free_request, g_object_unref };

  self->job = cs_job_new (&reading, self);
  gtk_widget_init_template (GTK_WIDGET (self));
  set_chart (self, NULL);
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

  return self->is_compact;
}
