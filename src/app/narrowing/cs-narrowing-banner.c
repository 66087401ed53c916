#include <glib/gi18n.h>

#include "analysis/cs-default-metrics.h"
#include "analysis/trace/cs-trace-time.h"
#include "analysis/views/cs-view-filters.h"
#include "app/state/cs-job.h"
#include "app/state/cs-page-state.h"
#include "app/widgets/cs-pane.h"
#include "report/cs-numbers.h"
#include "report/cs-text.h"
#include "report/timeline/cs-trace-words.h"

typedef struct
{
  CsView *view;
  CsMetric *metrics[CS_N_SIDES]; /* the second only in a comparison */
} Request;

/* Says which threads are chosen and what filters hide, and undoes either. */
G_DECLARE_FINAL_TYPE (CsNarrowingBanner, cs_narrowing_banner, CS, NARROWING_BANNER, CsPane)

struct _CsNarrowingBanner
{
  CsPane parent_instance;

  GtkWidget *time_line;
  GtkLabel *time_label;
  GtkWidget *keep_button;
  GtkButton *compare_times_button;
  GtkWidget *threads_line;
  GtkLabel *threads_label;
  GtkWidget *filters_line;
  GtkLabel *filters_label;

  CsPageState *state;
  CsJob *job;

  /* What the banner is about. The metric is an inclusive sum, or NULL if the profile has none. */
  CsView *view;
  CsMetric *metric;
};

G_DEFINE_FINAL_TYPE (CsNarrowingBanner, cs_narrowing_banner, CS_TYPE_PANE)

static void
request_free (gpointer data)
{
  Request *request = data;

  g_object_unref (request->view);
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    g_clear_object (&request->metrics[side]);
  g_free (request);
}

static gpointer
measure_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;
  double moved[CS_N_SIDES] = { 0 };

  for (CsSide side = 0; side < CS_N_SIDES && request->metrics[side] != NULL; side++)
    if (!cs_view_measure_moved_cost (request->view, request->metrics[side], &moved[side], progress,
                                     error))
      return NULL;
  return g_memdup2 (moved, sizeof moved);
}

/* NaN if the view does not hold the metric. */
static double
get_total (const CsNarrowingBanner *self)
{
  const GPtrArray *metrics = cs_view_get_metrics (self->view);

  for (guint i = 0; i < metrics->len; i++)
    if (g_ptr_array_index (metrics, i) == self->metric)
      return cs_view_get_value (self->view, CS_ROOT_ROW, self->metric);
  return NAN;
}

static void
describe_threads (CsNarrowingBanner *self, const CsThreadSelection *selection)
{
  g_autofree char *threads = cs_thread_selection_dup_description (selection);
  g_autofree char *title =
    get_total (self) == 0 ? cs_page_state_dup_title (self->state, self->metric) : NULL;
  g_autofree char *text =
    title != NULL
      /* Translators: the first %s is such as "rank 3 thread 0", the second a metric's name. */
      ? g_strdup_printf (_ ("Showing only %s, where no %s was measured."), threads, title)
      : g_strdup_printf (_ ("Showing only %s."), threads);

  gtk_label_set_text (self->threads_label, text);
}

static void
describe_time (CsNarrowingBanner *self, CsTimeRange range, const CsThreadSelection *selection)
{
  g_autofree char *time = cs_time_range_dup_description (range);
  g_autofree char *threads = selection != NULL ? cs_thread_selection_dup_description (selection)
                                               : g_strdup (_ ("all threads"));
  g_autofree char *text = g_strdup_printf (
    /* Translators: the first %s is such as "1.20 s to 2.50 s", the second "rank 3 thread 0". */
    get_total (self) == 0 ? _ ("Selected %s of the trace on %s, in which nothing ran.")
                          : _ ("Selected %s of the trace on %s."),
    time, threads);

  gtk_label_set_text (self->time_label, text);
}

/* @second_sentence is optional. */
static void
describe_filters (CsNarrowingBanner *self, const char *second_sentence)
{
  const guint n_hidden = cs_view_count_hidden_rows (self->view);
  g_autofree char *hidden = g_strdup_printf (
    ngettext ("Filters hide %u row.", "Filters hide %u rows.", n_hidden), n_hidden);
  g_autofree char *text = g_strjoin (" ", hidden, second_sentence, NULL);

  gtk_label_set_text (self->filters_label, n_hidden > 0 ? text : _ ("Filters hide no rows."));
}

static char *
dup_movement (const CsNarrowingBanner *self, double moved)
{
  g_autofree char *title = cs_page_state_dup_title (self->state, self->metric);
  g_autofree char *value = cs_format_value (moved, cs_metric_get_info (self->metric)->unit);
  g_autofree char *share = cs_format_share (moved / get_total (self));

  if (isnan (moved))
    return NULL;
  if (moved == 0)
    return g_strdup_printf (_ ("No %s moved to another function."), title);
  if (*share == '\0')
    return g_strdup_printf (_ ("%s of %s moved to the rows above them."), value, title);
  return g_strdup_printf (_ ("%s of %s (%s) moved to the rows above them."), value, title, share);
}

static CsMetric *
get_side_metric (const CsComparison *comparison, CsSide side)
{
  return cs_comparison_get_metric (
    comparison, side == CS_SIDE_REF ? CS_COMPARED_REF : CS_COMPARED_DEV, CS_COST_INCLUSIVE);
}

static char *
dup_side_movement (const CsNarrowingBanner *self, CsSide side, double moved)
{
  const CsComparison *comparison = cs_page_state_get_comparison (self->state);
  const char *label = cs_comparison_get_pairing (comparison)->labels[side];
  const CsMetric *metric = get_side_metric (comparison, side);
  g_autofree char *value = cs_format_value (moved, cs_metric_get_info (metric)->unit);
  g_autofree char *share =
    cs_format_share (moved / cs_view_get_value (self->view, CS_ROOT_ROW, metric));

  if (*share == '\0')
    /* Translators: a cost and a run. */
    return g_strdup_printf (_ ("%s of %s"), value, label);
  /* Translators: a cost, a run and a percentage. */
  return g_strdup_printf (_ ("%s of %s (%s)"), value, label, share);
}

static char *
dup_compared_movement (const CsNarrowingBanner *self, const double moved[CS_N_SIDES])
{
  g_autofree char *ref = dup_side_movement (self, CS_SIDE_REF, moved[CS_SIDE_REF]);
  g_autofree char *dev = dup_side_movement (self, CS_SIDE_DEV, moved[CS_SIDE_DEV]);

  if (isnan (moved[CS_SIDE_REF]) || isnan (moved[CS_SIDE_DEV]))
    return NULL;
  if (moved[CS_SIDE_REF] == 0 && moved[CS_SIDE_DEV] == 0)
    return g_strdup (_ ("No cost moved to another function in either run."));
  return g_strdup_printf (_ ("%s and %s moved to the rows above them."), ref, dev);
}

static void
measured_cb (gpointer owner, gpointer result, const GError *error)
{
  g_autofree double *moved = result;
  CsNarrowingBanner *self = owner;
  g_autofree char *second_sentence = NULL;

  if (moved == NULL)
    second_sentence = cs_error_dup_sentence (error);
  else if (cs_page_state_get_comparison (self->state) != NULL)
    second_sentence = dup_compared_movement (self, moved);
  else
    second_sentence = dup_movement (self, *moved);
  describe_filters (self, second_sentence);
}

static void
measure (CsNarrowingBanner *self)
{
  const CsComparison *comparison = cs_page_state_get_comparison (self->state);
  Request *request = g_new0 (Request, 1);

  request->view = g_object_ref (self->view);
  if (comparison == NULL)
    request->metrics[0] = g_object_ref (self->metric);
  else
    for (CsSide side = 0; side < CS_N_SIDES; side++)
      request->metrics[side] = g_object_ref (get_side_metric (comparison, side));
  cs_job_start (self->job, request);
}

static void
offer_comparison (CsNarrowingBanner *self)
{
  const CsView *kept = cs_view_loader_get_kept_view (self->state->loader);
  const gboolean is_kept =
    kept != NULL && cs_view_has_same_narrowing (kept, cs_cursor_get_view (self->state->cursor));
  g_autofree char *time =
    kept != NULL ? cs_time_range_dup_description (cs_view_get_query (kept)->range) : NULL;
  /* Translators: %s is such as "1.20 s to 2.50 s". */
  g_autofree char *label =
    kept != NULL && !is_kept ? g_strdup_printf (_ ("Compare With %s"), time) : NULL;

  gtk_widget_set_visible (self->keep_button, !is_kept);
  gtk_widget_set_visible (GTK_WIDGET (self->compare_times_button), kept != NULL);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->compare_times_button),
                                  label != NULL ? "win.compare-times" : NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->compare_times_button), label != NULL);
  gtk_button_set_label (self->compare_times_button,
                        label != NULL ? label : _ ("Now Select Another Time Range"));
}

static void
update (CsNarrowingBanner *self)
{
  CsView *view = cs_cursor_get_view (self->state->cursor);
  const CsQuery *query = cs_view_get_query (view);
  CsMetric *sorted = cs_cursor_get_metric (self->state->cursor);
  CsMetric *metric =
    sorted != NULL ? cs_find_share_metric (cs_view_get_experiment (view), sorted) : NULL;
  const gboolean has_filters = query->filters->len > 0;
  CsTimeRange range;
  const gboolean has_time = cs_experiment_is_trace_time (cs_view_get_experiment (view), &range);

  if (view == self->view && metric == self->metric)
    return;

  g_set_object (&self->view, view);
  g_set_object (&self->metric, metric);
  cs_job_cancel (self->job);

  gtk_widget_set_visible (GTK_WIDGET (self), has_time || query->selection != NULL || has_filters);
  gtk_widget_set_visible (self->time_line, has_time);
  gtk_widget_set_visible (self->threads_line, !has_time && query->selection != NULL);
  gtk_widget_set_visible (self->filters_line, has_filters);
  offer_comparison (self);
  if (has_time)
    describe_time (self, range, query->selection);
  else if (query->selection != NULL)
    describe_threads (self, query->selection);
  if (has_filters)
    describe_filters (self, NULL);
  if (has_filters && metric != NULL && gtk_widget_get_mapped (GTK_WIDGET (self)))
    measure (self);
}

/* Measuring the filters is not worth doing for a page that is not visible. */
static void
refresh (CsNarrowingBanner *self)
{
  g_clear_object (&self->view);
  update (self);
}

static void
keep_time_cb (CsNarrowingBanner *self)
{
  cs_view_loader_keep_view (self->state->loader);
}

static void
clear_time_cb (CsNarrowingBanner *self)
{
  cs_view_loader_select_time (self->state->loader, NULL);
}

static void
show_all_threads_cb (CsNarrowingBanner *self)
{
  cs_view_loader_choose_threads (self->state->loader, NULL);
}

static void
remove_filters_cb (CsNarrowingBanner *self)
{
  cs_view_loader_remove_filter (self->state->loader, NULL);
}

static void
cs_narrowing_banner_dispose (GObject *object)
{
  CsNarrowingBanner *self = CS_NARROWING_BANNER (object);

  g_clear_object (&self->job);
  g_clear_object (&self->view);
  g_clear_object (&self->metric);

  G_OBJECT_CLASS (cs_narrowing_banner_parent_class)->dispose (object);
}

static void
cs_narrowing_banner_bind (CsPane *pane, GObject *state)
{
  CsNarrowingBanner *self = CS_NARROWING_BANNER (pane);

  self->state = CS_PAGE_STATE (state);
  cs_follow (self->state->cursor, "notify::view", update, self);
  cs_follow (self->state->cursor, "notify::metric", update, self);
  cs_follow (self->state->loader, "notify::kept", offer_comparison, self);
  cs_follow (cs_column_set_get_styles (self->state->columns), "changed::title", refresh, self);
  update (self);
}

static void
cs_narrowing_banner_class_init (CsNarrowingBannerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_narrowing_banner_bind;
  G_OBJECT_CLASS (klass)->dispose = cs_narrowing_banner_dispose;

  gtk_widget_class_set_css_name (widget_class, "notice");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_STATUS);
  cs_class_set_template (klass, "narrowing/cs-narrowing-banner.ui");
  gtk_widget_class_bind_template_child (widget_class, CsNarrowingBanner, time_line);
  gtk_widget_class_bind_template_child (widget_class, CsNarrowingBanner, time_label);
  gtk_widget_class_bind_template_child (widget_class, CsNarrowingBanner, threads_line);
  gtk_widget_class_bind_template_child (widget_class, CsNarrowingBanner, threads_label);
  gtk_widget_class_bind_template_child (widget_class, CsNarrowingBanner, filters_line);
  gtk_widget_class_bind_template_child (widget_class, CsNarrowingBanner, filters_label);
  gtk_widget_class_bind_template_child (widget_class, CsNarrowingBanner, keep_button);
  gtk_widget_class_bind_template_child (widget_class, CsNarrowingBanner, compare_times_button);
  gtk_widget_class_bind_template_callback (widget_class, keep_time_cb);
  gtk_widget_class_bind_template_callback (widget_class, clear_time_cb);
  gtk_widget_class_bind_template_callback (widget_class, show_all_threads_cb);
  gtk_widget_class_bind_template_callback (widget_class, remove_filters_cb);
}

static void
cs_narrowing_banner_init (CsNarrowingBanner *self)
{
  static const CsJobFuncs measuring = { measure_worker, measured_cb, request_free, g_free };

  self->job = cs_job_new (&measuring, self);
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (self, "map", G_CALLBACK (refresh), NULL);
}
