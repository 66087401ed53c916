#include "exercise.h"

#include "analysis/checks/cs-checks.h"
#include "analysis/cs-opening.h"
#include "analysis/cs-thread-query.h"
#include "analysis/cs-view-walk.h"
#include "analysis/findings/cs-findings.h"
#include "analysis/spread/cs-view-spread.h"
#include "analysis/trace/cs-gpu-blame.h"
#include "analysis/trace/cs-trace-time.h"
#include "report/cs-numbers.h"

#define MAX_METRICS 6
#define MAX_DEPTH 8

void
assert_one_line (const char *message)
{
  g_assert_true (g_utf8_validate (message, -1, NULL));
  g_assert_null (strchr (message, '\n'));
}

static void
visit_rows (CsView *view, CsMetric *metric)
{
  const CsWalkOptions options = { CS_ROOT_ROW, { metric }, MAX_DEPTH };
  g_autoptr (CsViewWalk) walk = cs_view_walk_new (view, &options);
  guint depth;

  for (CsRow row; cs_view_walk_next (walk, &row, &depth);)
    {
      const CsScope scope = cs_view_get_scope (view, row);
      g_autofree char *name = cs_scope_dup_name (&scope);

      g_assert_true (g_utf8_validate (name, -1, NULL));
      g_free (
        cs_format_value (cs_view_get_value (view, row, metric), cs_metric_get_info (metric)->unit));
    }
}

void
exercise_metric (CsExperiment *experiment, CsMetric *metric, CsViewKind kind)
{
  const CsThreadOptions options = { .grouping = kind % 3 };
  g_autoptr (CsMetric) lost = cs_metric_new_figure (metric, CS_FIGURE_LOST);
  g_autoptr (CsQuery) query = cs_query_new ();
  g_autoptr (CsView) view = NULL;
  g_autoptr (CsView) spread G_GNUC_UNUSED = NULL;
  g_autoptr (CsThreadValues) values = NULL;

  query->kind = kind;
  cs_query_add_metric (query, metric);
  view = cs_view_new_for_query (experiment, query, NULL, NULL, NULL);
  if (view == NULL)
    return;

  visit_rows (view, metric);
  values = cs_query_threads_of_row (view, CS_ROOT_ROW, metric, &options, NULL, NULL);
  cs_query_add_metric (query, lost);
  if (values != NULL)
    spread = cs_view_new_for_query (experiment, query, view, NULL, NULL);
}

static void
exercise_trace (CsExperiment *experiment)
{
  g_autoptr (CsTrace) trace = cs_experiment_load_trace (experiment, NULL, NULL);
  g_autoptr (CsTraceRegion) region = NULL;
  g_autoptr (CsStackCut) cut = NULL;
  g_autoptr (CsTraceStatistics) statistics G_GNUC_UNUSED = NULL;
  g_autoptr (CsTraceStatistics) blame G_GNUC_UNUSED = NULL;
  g_autoptr (CsExperiment) part = NULL;
  CsTimeRange range;

  if (trace == NULL)
    return;

  range = cs_trace_get_extent (trace);
  region = cs_trace_region_new (trace, NULL, range);
  cut = cs_stack_cut_new (cs_experiment_get_tree (experiment), 2, NULL);
  statistics = cs_trace_statistics_new (region, cut, NULL, NULL);
  blame = cs_blame_gpu_idleness (region, cut, NULL, NULL);

  range.start += cs_time_range_get_length (range) / 3;
  part = cs_trace_time_new (experiment, range, NULL, NULL);
  if (part != NULL)
    exercise_metric (part, cs_experiment_get_metrics (part)->pdata[0], CS_VIEW_BOTTOM_UP);
}

void
exercise_experiment (CsExperiment *experiment)
{
  const GPtrArray *metrics = cs_experiment_get_metrics (experiment);
  CsWarnings *warnings = cs_experiment_get_warnings (experiment);
  g_autoptr (CsOpening) opening G_GNUC_UNUSED = cs_opening_new (experiment, NULL, NULL);
  g_autoptr (CsQuery) query = cs_query_new ();
  g_autoptr (CsView) view = cs_view_new_for_query (experiment, query, NULL, NULL, NULL);
  g_autoptr (CsFindings) findings G_GNUC_UNUSED =
    view != NULL ? cs_findings_new (view, NULL, NULL, NULL) : NULL;
  CsCheckResult results[CS_N_CHECKS];

  for (guint i = 0; i < MIN (metrics->len, MAX_METRICS); i++)
    exercise_metric (experiment, metrics->pdata[i], i % 3);
  cs_check_experiment (experiment, results, NULL, NULL);
  if (cs_experiment_get_info (experiment)->has_trace)
    exercise_trace (experiment);
  for (guint i = 0; cs_warnings_get (warnings, i) != NULL; i++)
    assert_one_line (cs_warnings_get (warnings, i)->message);
}
