#include "app/state/cs-series-source.h"

#include <glib/gi18n.h>

#include "analysis/cs-hot-path.h"
#include "analysis/cs-thread-query.h"
#include "analysis/series/cs-series-tree.h"
#include "model/cs-error.h"
#include "report/charts/cs-chart-stack.h"
#include "report/charts/cs-curve-chart.h"
#include "report/cs-profile-names.h"
#include "report/cs-text.h"
#include "report/cs-titles.h"

struct _CsSeriesSource
{
  CsViewSource parent_instance;

  CsSeriesPlan *plan;
  GPtrArray *entries; /* the CsSeriesEntry of each of the series' runs */
  CsSeries *series;
  CsSeriesReport report;
  CsSeriesTree *tree;
};

G_DEFINE_FINAL_TYPE (CsSeriesSource, cs_series_source, CS_TYPE_VIEW_SOURCE)

static const CsSeriesEntry *
get_entry (const CsSeriesSource *self, const CsPoint *point, guint repeat)
{
  return self->entries->pdata[g_array_index (point->runs, guint, repeat)];
}

static char *
dup_point_title (const CsSeriesSource *self, guint position)
{
  const CsPoint *point = cs_series_get_point (self->series, position);

  for (guint i = 0; i < point->runs->len; i++)
    if (get_entry (self, point, i)->label != NULL)
      return g_strdup (get_entry (self, point, i)->label);
  return cs_series_report_dup_point_title (&self->report, position);
}

static CsOpening *
open_on_loss (CsSeriesSource *self, CsProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) experiments = g_ptr_array_new ();
  g_auto (GStrv) titles = g_new0 (char *, self->series->points->len + 1);
  CsOpening *opening;
  CsView *view;

  self->report =
    (CsSeriesReport){ self->series, g_array_index (self->series->runs, CsSeriesRun, 0).metric,
                      self->plan->parameter };
  for (guint i = 0; i < self->entries->len; i++)
    g_ptr_array_add (experiments, ((CsSeriesEntry *) self->entries->pdata[i])->experiment);
  for (guint i = 0; i < self->series->points->len; i++)
    titles[i] = dup_point_title (self, i);

  self->tree =
    cs_series_tree_new (self->series, experiments, (const char *const *) titles, progress, error);
  view = self->tree != NULL
           ? cs_view_new (self->tree->experiment,
                          cs_experiment_get_metrics (self->tree->experiment), progress, error)
           : NULL;
  if (view == NULL)
    return NULL;

  opening = g_new (CsOpening, 1);
  *opening =
    (CsOpening){ view, self->tree->leading[CS_COST_INCLUSIVE],
                 cs_view_find_hot_path (view, CS_ROOT_ROW, self->tree->leading[CS_COST_INCLUSIVE],
                                        CS_HOT_PATH_THRESHOLD) };
  opening->row = cs_choose_deepest_own_row (self->tree->experiment, opening->hot_path);
  return opening;
}

static gboolean
check_x (const GArray *runs, GError **error)
{
  const char *lacking = NULL;
  gboolean has_any = FALSE;

  for (guint i = 0; i < runs->len; i++)
    if (isnan (g_array_index (runs, CsSeriesRun, i).x))
      lacking = g_array_index (runs, CsSeriesRun, i).name;
    else
      has_any = TRUE;
  return !has_any || lacking == NULL
         || cs_fail (error, CS_ERROR_USAGE, _ ("Enter an x for %s first."), lacking);
}

static CsViewSource *
load (CsViewSource *source, CsProgress *progress, GError **error)
{
  g_autoptr (CsViewSource) loaded =
    cs_series_source_new (cs_series_plan_copy (CS_SERIES_SOURCE (source)->plan));
  CsSeriesSource *self = CS_SERIES_SOURCE (loaded);
  g_autoptr (CsWarnings) notes = cs_warnings_new ();
  g_autoptr (GArray) runs = NULL;
  CsOpening *opening;

  if (!cs_series_plan_read (self->plan, progress, error))
    return NULL;

  runs = cs_series_plan_measure (self->plan, self->entries, notes, progress);
  if (runs->len == 0)
    {
      cs_fail (error, CS_ERROR_MISSING, "%s",
               cs_warnings_get (notes, 0) != NULL ? cs_warnings_get (notes, 0)->message
                                                  : _ ("A series needs at least one run."));
      return NULL;
    }

  if (!check_x (runs, error))
    return NULL;

  self->series = cs_series_new (runs, self->plan->scaling, error);
  opening = self->series != NULL ? open_on_loss (self, progress, error) : NULL;
  if (opening == NULL)
    return NULL;

  if (cs_series_is_all_repeats (self->series))
    cs_warnings_add (
      notes, CS_WARNING_NOTE,
      _ ("All runs have the same size, so they are averaged as repeats. To keep them "
         "apart, give each its own x on the overview."));
  for (guint i = 0; i < self->entries->len; i++)
    cs_warnings_forward (
      cs_experiment_get_warnings (((CsSeriesEntry *) self->entries->pdata[i])->experiment), notes,
      ((CsSeriesEntry *) self->entries->pdata[i])->name);
  cs_warnings_forward (notes, cs_experiment_get_warnings (self->tree->experiment), NULL);
  cs_view_source_set_outcome (loaded, opening, NULL);
  return g_steal_pointer (&loaded);
}

static char *
dup_title (CsViewSource *source)
{
  const CsSeriesPlan *plan = CS_SERIES_SOURCE (source)->plan;
  g_autoptr (GFile) folder =
    plan->entries->len > 1 ? cs_profile_dup_folder (cs_series_plan_get (plan, 0)->file) : NULL;
  g_autofree char *name =
    cs_profile_dup_name (folder != NULL ? folder : cs_series_plan_get (plan, 0)->file);

  /* Translators: %s is the name of a folder. */
  return g_strdup_printf (_ ("Series %s"), name);
}

/* Bottom-up has self costs. */
static CsCost
get_cost (CsViewKind kind)
{
  return kind == CS_VIEW_BOTTOM_UP ? CS_COST_EXCLUSIVE : CS_COST_INCLUSIVE;
}

static GPtrArray *
list_columns (CsViewSource *source)
{
  const CsSeriesTree *tree = CS_SERIES_SOURCE (source)->tree;
  GPtrArray *columns = g_ptr_array_new_with_free_func (g_object_unref);

  /* The loss is that of the last point, which must be visible in any window. */
  g_ptr_array_add (columns, g_object_ref (tree->loss[CS_COST_INCLUSIVE]));
  for (guint i = tree->points[CS_COST_INCLUSIVE]->len; i-- > 0;)
    g_ptr_array_add (columns, g_object_ref (tree->points[CS_COST_INCLUSIVE]->pdata[i]));
  return columns;
}

static void
add_metrics (CsViewSource *source, CsQuery *query)
{
  const GPtrArray *metrics = cs_experiment_get_metrics (cs_view_source_get_experiment (source));

  for (guint i = 0; i < metrics->len; i++)
    cs_query_add_metric (query, metrics->pdata[i]);
}

static CsMetric *
adapt_column (CsViewSource *source, CsMetric *metric, CsViewKind from, CsViewKind to)
{
  const CsSeriesTree *tree = CS_SERIES_SOURCE (source)->tree;
  const CsCost cost = cs_metric_get_info (metric)->cost;
  guint position;

  if (get_cost (from) == get_cost (to))
    return metric;
  if (g_ptr_array_find (tree->points[cost], metric, &position))
    return tree->points[!cost]->pdata[position];
  if (metric == tree->leading[cost])
    return tree->leading[!cost];
  return metric == tree->loss[cost] ? tree->loss[!cost] : metric;
}

static CsColumnTraits
describe_column (CsViewSource *source, const CsMetric *metric)
{
  const CsSeriesTree *tree = CS_SERIES_SOURCE (source)->tree;
  const CsCost cost = cs_metric_get_info (metric)->cost;
  CsColumnTraits traits = { .is_paired = TRUE };

  if (metric == tree->loss[cost] && metric != tree->leading[cost])
    traits.size = tree->leading[cost];
  return traits;
}

static CsKindTraits
describe_kind (CsViewSource *source, CsViewKind kind)
{
  const CsSeriesTree *tree = CS_SERIES_SOURCE (source)->tree;

  return (CsKindTraits){ tree->leading[get_cost (kind)], tree->weight[get_cost (kind)] };
}

static double *
list_values (const CsSeriesSource *self, const CsView *view, CsRow row, CsCost cost)
{
  double *values = g_new (double, self->series->points->len);

  for (guint i = 0; i < self->series->points->len; i++)
    values[i] = cs_view_get_value (view, row, self->tree->points[cost]->pdata[i]);
  return values;
}

static char *
dup_badge (CsViewSource *source, const CsView *view, CsRow row)
{
  const CsSeriesSource *self = CS_SERIES_SOURCE (source);
  g_autofree double *values =
    list_values (self, view, row, get_cost (cs_view_get_query (view)->kind));
  g_autofree char *trend = cs_series_report_dup_bars (&self->report, values);

  return *trend != '\0' ? g_steal_pointer (&trend) : NULL;
}

/* Adds a run's sum to the range of @sum, and its threads to @spread. A run without
 * per-thread values leaves that undefined. */
static gboolean
read_run (const CsView *view,
          CsRow row,
          CsMetric *metric,
          CsCurvePoint *sum,
          CsCurvePoint *spread,
          CsProgress *progress,
          GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (CsThreadValues) values =
    cs_query_threads_of_row (view, row, metric, &(CsThreadOptions){ 0 }, progress, &cause);
  const CsSpread figures =
    values != NULL ? *cs_thread_values_get_spread (values) : cs_spread_compute (NULL, 0);

  sum->low = fmin (sum->low, cs_view_get_value (view, row, metric));
  sum->high = fmax (sum->high, cs_view_get_value (view, row, metric));
  spread->value += figures.mean;
  spread->low = fmin (spread->low, figures.min);
  spread->high = fmax (spread->high, figures.max);
  if (values != NULL || g_error_matches (cause, CS_ERROR, CS_ERROR_MISSING))
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

static CsChart *
stack_curves (const CsSeriesSource *self,
              const CsScope *scope,
              const char *fit,
              GArray *sums,
              GArray *spreads)
{
  g_autofree char *title = cs_metric_dup_title (self->report.metric);
  g_autofree char *name = cs_scope_dup_short_name (scope);
  g_autofree char *label = g_strdup_printf (_ ("Curves of %s for %s"), title, name);
  g_autofree char *heading = g_strjoin (" · ", _ ("The sum over all threads"), fit, NULL);
  const CsCurveWords words = { label, cs_series_report_get_x_title (&self->report), title,
                               cs_metric_get_info (self->report.metric)->unit };
  g_autoptr (CsChart) sum = cs_curve_chart_new (sums, &words);
  g_autoptr (CsChart) spread = cs_curve_chart_new (spreads, &words);
  CsChartStack *stack = cs_chart_stack_new (label, &(CsAxisRange){ 0 });

  cs_chart_stack_add (stack, heading, sum);
  if (cs_experiment_get_thread_sources (self->tree->experiment)->len > 0)
    cs_chart_stack_add (stack, _ ("The minimum, mean and maximum over threads"), spread);
  return CS_CHART (stack);
}

static CsChart *
read_chart (CsViewSource *source,
            const CsView *view,
            CsRow row,
            CsCost cost,
            CsProgress *progress,
            GError **error)
{
  const CsSeriesSource *self = CS_SERIES_SOURCE (source);
  const CsScope scope = cs_view_get_scope (view, row);
  g_autofree double *values = list_values (self, view, row, cost);
  g_autofree char *fit = cs_series_report_dup_fit (&self->report, values);
  g_autoptr (GArray) sums = g_array_new (FALSE, FALSE, sizeof (CsCurvePoint));
  g_autoptr (GArray) spreads = g_array_new (FALSE, FALSE, sizeof (CsCurvePoint));

  for (guint i = 0; i < self->series->points->len; i++)
    {
      const CsPoint *point = cs_series_get_point (self->series, i);
      CsCurvePoint sum = { point->x, values[i], NAN, NAN, point->growth * values[0] };
      CsCurvePoint spread = { point->x, 0, NAN, NAN, NAN };

      for (guint repeat = 0; repeat < point->runs->len; repeat++)
        if (!read_run (view, row,
                       self->tree->runs[cost]->pdata[g_array_index (point->runs, guint, repeat)],
                       &sum, &spread, progress, error))
          return NULL;
      spread.value /= point->runs->len;
      g_array_append_val (sums, sum);
      g_array_append_val (spreads, spread);
    }
  return stack_curves (self, &scope, fit, sums, spreads);
}

static void
cs_series_source_finalize (GObject *object)
{
  CsSeriesSource *self = CS_SERIES_SOURCE (object);

  g_clear_pointer (&self->tree, cs_series_tree_free);
  g_clear_pointer (&self->series, cs_series_free);
  g_ptr_array_unref (self->entries);
  cs_series_plan_free (self->plan);

  G_OBJECT_CLASS (cs_series_source_parent_class)->finalize (object);
}

static void
cs_series_source_class_init (CsSeriesSourceClass *klass)
{
  CsViewSourceClass *source_class = CS_VIEW_SOURCE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_series_source_finalize;

  source_class->features = CS_FEATURE_OVERVIEW | CS_FEATURE_OWN_CHART;
  source_class->load = load;
  source_class->dup_title = dup_title;
  source_class->list_columns = list_columns;
  source_class->add_metrics = add_metrics;
  source_class->adapt_column = adapt_column;
  source_class->describe_column = describe_column;
  source_class->describe_kind = describe_kind;
  source_class->dup_badge = dup_badge;
  source_class->read_chart = read_chart;
}

static void
cs_series_source_init (CsSeriesSource *self)
{
  self->entries = g_ptr_array_new ();
}

CsViewSource *
cs_series_source_new (CsSeriesPlan *plan)
{
  CsSeriesSource *self = g_object_new (CS_TYPE_SERIES_SOURCE, NULL);

  self->plan = plan;
  return CS_VIEW_SOURCE (self);
}

CsViewSource *
cs_series_source_new_for_files (GFile *const *files, guint n_files)
{
  return cs_series_source_new (cs_series_plan_new (files, n_files));
}

const CsSeriesPlan *
cs_series_source_get_plan (const CsSeriesSource *self)
{
  return self->plan;
}

const CsSeriesReport *
cs_series_source_get_report (const CsSeriesSource *self)
{
  return &self->report;
}

double
cs_series_source_get_x (const CsSeriesSource *self, guint entry)
{
  for (guint i = 0; i < self->series->points->len; i++)
    {
      const CsPoint *point = cs_series_get_point (self->series, i);

      for (guint repeat = 0; repeat < point->runs->len; repeat++)
        if (get_entry (self, point, repeat) == cs_series_plan_get (self->plan, entry))
          return point->x;
    }
  return NAN;
}
