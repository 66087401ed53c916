#include "analysis/cs-derived-metric.h"
#include "analysis/spread/cs-view-spread.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"
#include "views/scenario.h"

#define N_SEEDS 12
#define TOLERANCE 1e-9

/* On a thread that never reached the row, some are zero, some undefined, and some neither. */
static const char *const formulas[] = {
  "{cputime} + 2 * {cycles (E)}",
  "{cputime (E)} - {cycles}",
  "{cycles} / {cputime}",
  "{cputime} + 1",
  "{cputime} / total({cputime})",
  "{cputime (E)} / parent({cputime})",
  "total({cycles}) - {cycles}",
  "{cputime} * depth",
  "if({cputime} > 50, {cycles}, 0)",
};

static CsMetric *
new_metric (CsExperiment *experiment, guint choice)
{
  g_autoptr (GError) error = NULL;
  CsMetric *metric;

  if (choice >= G_N_ELEMENTS (formulas))
    return g_object_ref (cs_test_find_metric (experiment, choice % 2 ? "cputime" : "cycles (E)"));

  metric = cs_derive_metric (experiment, NULL, &(CsDerivation){ "derived", formulas[choice] }, NULL,
                             &error);
  g_assert_no_error (error);
  return metric;
}

/* By CsFigure; the worst is left undefined. */
static void
work_out_figures (const CsThreadValues *listed, double *figures)
{
  const double *values = cs_thread_values_get_values (listed);
  const guint length = cs_thread_values_get_length (listed);
  double min = NAN, max = NAN, sum = 0, squares = 0, count = 0, n_active = 0;

  for (guint i = 0; i < length; i++)
    if (!isnan (values[i]))
      {
        min = fmin (min, values[i]);
        max = fmax (max, values[i]);
        sum += values[i];
        count++;
      }
  for (guint i = 0; i < length; i++)
    if (!isnan (values[i]))
      {
        squares += pow (values[i] - sum / count, 2);
        n_active += max > 0 && values[i] > 0.01 * max;
      }

  figures[CS_FIGURE_MIN] = min;
  figures[CS_FIGURE_MEAN] = sum / count;
  figures[CS_FIGURE_MAX] = max;
  figures[CS_FIGURE_STDDEV] = sqrt (squares / count);
  figures[CS_FIGURE_IMBALANCE] = sum != 0 ? max / (sum / count) : NAN;
  figures[CS_FIGURE_LOST] = max - sum / count;
  figures[CS_FIGURE_WORST] = NAN;
  figures[CS_FIGURE_ACTIVE] = n_active;
}

/* The first thread with the maximum, unless none has any cost. */
static char *
dup_worst_label (const CsThreadValues *listed, const double *figures)
{
  for (guint i = 0; i < cs_thread_values_get_length (listed); i++)
    if (cs_thread_values_get_values (listed)[i] == figures[CS_FIGURE_MAX]
        && (figures[CS_FIGURE_MIN] != 0 || figures[CS_FIGURE_MAX] != 0))
      return cs_thread_values_dup_label (listed, i);
  return NULL;
}

static void
assert_figures (const CsView *view, CsRow row, CsMetric *metric)
{
  const CsQuery *query = cs_view_get_query (view);
  g_autoptr (CsThreadValues) listed =
    cs_query_threads_of_row (view, row, metric, &query->spread, NULL, NULL);
  double figures[CS_N_FIGURES];

  g_assert_true (cs_view_is_row_ready (view, row));
  work_out_figures (listed, figures);
  for (guint i = 0; i < query->metrics->len; i++)
    {
      const CsMetric *column = g_ptr_array_index (query->metrics, i);
      const CsMetricInfo *info = cs_metric_get_info (column);
      const double actual = cs_view_get_value (view, row, column);

      if (info->figure == CS_FIGURE_WORST)
        {
          g_autofree char *expected = dup_worst_label (listed, figures);
          g_autofree char *label = cs_view_dup_worst_label (view, row, column);

          g_assert_cmpstr (label, ==, expected);
        }
      else if (info->figure != CS_FIGURE_NONE && !(isnan (actual) && isnan (figures[info->figure]))
               && !(fabs (actual - figures[info->figure]) <= TOLERANCE * (1 + fabs (actual))))
        g_error ("%s of “%s” is %g, not %g (view %d, id %u, grouping %d, coverage %d)", info->name,
                 cs_metric_get_info (metric)->description, actual, figures[info->figure],
                 query->kind, (guint) cs_view_get_id (view, row), query->spread.grouping,
                 query->spread.coverage);
    }
}

static void
assert_view (CsExperiment *experiment, CsQuery *query, CsMetric *metric, gboolean is_one_by_one)
{
  g_autoptr (CsView) view = NULL;
  g_autoptr (GArray) rows = NULL;

  for (CsFigure figure = CS_FIGURE_MIN; figure < CS_N_FIGURES; figure++)
    {
      g_autoptr (CsMetric) column = cs_metric_new_figure (metric, figure);

      cs_query_add_metric (query, column);
    }

  view = answer_query (experiment, query);
  rows = list_rows (view);
  if (!is_one_by_one)
    g_assert_true (cs_view_prepare_rows (view, rows, NULL, NULL));

  for (guint i = 0; i < rows->len; i++)
    {
      g_autoptr (GArray) one = g_array_new (FALSE, FALSE, sizeof (CsRow));

      g_array_append_val (one, g_array_index (rows, CsRow, i));
      if (is_one_by_one)
        g_assert_true (cs_view_prepare_rows (view, one, NULL, NULL));
      assert_figures (view, g_array_index (rows, CsRow, i), metric);
    }
}

static void
assert_every_option (Scenario *scenario)
{
  for (CsGrouping grouping = 0; grouping <= CS_GROUPING_NODE; grouping++)
    for (CsCoverage coverage = 0; coverage <= CS_COVERAGE_ACTIVE; coverage++)
      for (CsViewKind kind = 0; kind < N_VIEW_KINDS; kind++)
        {
          g_autoptr (CsQuery) query = scenario_new_query (scenario, kind);
          g_autoptr (CsMetric) metric =
            new_metric (scenario->experiment,
                        g_rand_int_range (scenario->rand, 0, G_N_ELEMENTS (formulas) + 6));

          query->spread = (CsThreadOptions){ grouping, coverage };
          query->flattening = g_rand_int_range (scenario->rand, 0, 4) == 0;
          assert_view (scenario->experiment, query, metric, g_rand_boolean (scenario->rand));
        }
}

static void
test_whole (void)
{
  scenario_for_each (N_SEEDS, assert_every_option);
}

static void
assert_narrowed (Scenario *scenario)
{
  scenario_choose_filters (scenario, g_rand_int (scenario->rand));
  assert_every_option (scenario);
  scenario_choose_threads (scenario, FALSE);
  assert_every_option (scenario);
}

static void
test_narrowed (void)
{
  scenario_for_each (N_SEEDS, assert_narrowed);
}

static void
assert_folded (Scenario *scenario)
{
  const CsFilterKind other = g_rand_int_range (scenario->rand, 0, CS_FILTER_RECURSION + 1);

  scenario_choose_filter_kinds (scenario, 1U << CS_FILTER_RECURSION | 1U << other);
  if (g_rand_boolean (scenario->rand))
    scenario_choose_threads (scenario, FALSE);
  assert_every_option (scenario);
}

static void
test_folded (void)
{
  scenario_for_each_program (N_SEEDS / 4, assert_folded);
}

/* This tree is large enough for a single row to be read by itself, without a scan. */
static void
test_measured (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_profile ("heat-16x4");

  for (guint i = 0; i < 2 * N_VIEW_KINDS; i++)
    {
      g_autoptr (CsQuery) query = cs_query_new ();

      query->kind = i / 2;
      query->is_frames_only = query->kind == CS_VIEW_BOTTOM_UP;
      assert_view (experiment, query, cs_test_find_metric (experiment, "cputime"), i % 2 == 1);
    }
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/figures/whole", test_whole);
  g_test_add_func ("/figures/narrowed", test_narrowed);
  g_test_add_func ("/figures/folded", test_folded);
  g_test_add_func ("/figures/measured", test_measured);
  return g_test_run ();
}
