#include "analysis/cs-hot-path.h"
#include "analysis/findings/cs-rules.h"

#define LEAST_NAMED_SHARE (1.0 / 3)
#define LEAST_WAITING_SHARE 0.001

static GArray *
begin_section (CsFindings *findings, CsTopic topic, CsMetric *metric)
{
  findings->sections[topic].metric = metric;
  return findings->sections[topic].findings;
}

void
cs_find_hot_path (const CsSurvey *survey, CsFindings *findings)
{
  const CsTree *tree = survey->tree;
  GArray *found = begin_section (findings, CS_TOPIC_HOT_PATH, survey->metric);
  g_autoptr (GArray) path =
    cs_view_find_hot_path (survey->view, CS_ROOT_ROW, survey->metric, CS_HOT_PATH_THRESHOLD);
  CsRow last = CS_NO_ROW;
  CsRow own = CS_NO_ROW;
  CsRow any = CS_NO_ROW;
  CsFinding finding;

  for (guint i = 0; i < path->len; i++)
    {
      const CsRow row = g_array_index (path, CsRow, i);
      const CsScope scope = cs_tree_get_scope (tree, row);

      if (!cs_kind_is_frame (scope.kind))
        continue;
      if (last == CS_NO_ROW || tree->procedure[last] != tree->procedure[row])
        g_array_append_vals (findings->hot_path, &scope, 1);
      if (last == CS_NO_ROW || survey->costs[row] >= LEAST_NAMED_SHARE * survey->total)
        {
          any = row;
          own = cs_survey_is_own_frame (survey, row) ? row : own;
        }
      last = row;
    }
  if (any == CS_NO_ROW)
    return;

  any = own != CS_NO_ROW ? own : any;
  finding = cs_survey_describe (survey, CS_FINDING_HOT_PATH, any, survey->costs[any]);
  g_array_append_val (found, finding);
}

void
cs_find_activities (const CsSurvey *survey, CsFindings *findings)
{
  const CsTree *tree = survey->tree;
  const CsExperimentInfo *info = cs_experiment_get_info (cs_view_get_experiment (survey->view));
  g_autofree guint8 *activities =
    cs_derive_activities (tree, survey->is_own, survey->openmp, survey->waiting);
  double entered[CS_N_ACTIVITIES] = { 0 };
  double left[CS_N_ACTIVITIES] = { 0 };
  double parts[CS_N_ACTIVITIES];
  CsActivity largest = 0;
  double rest = survey->total;

  /* Inclusive costs, unlike exclusive ones, still hold what was pruned. */
  entered[activities[CS_ROOT_ROW]] = survey->total;
  for (CsRow row = 1; row < tree->n_rows; row++)
    if (activities[row] != activities[tree->parent[row]])
      {
        entered[activities[row]] += survey->costs[row];
        left[activities[tree->parent[row]]] += survey->costs[row];
      }

  for (CsActivity activity = 0; activity < CS_N_ACTIVITIES; activity++)
    {
      parts[activity] = cs_precision_subtract (&info->precision, entered[activity], left[activity]);
      if (!(parts[activity] >= 0))
        return;
      if (parts[activity] > parts[largest])
        largest = activity;
    }

  /* The largest part takes up the rounding of the stored values. */
  for (CsActivity activity = 0; activity < CS_N_ACTIVITIES; activity++)
    if (activity != largest)
      {
        findings->activities[activity] = parts[activity];
        rest -= parts[activity];
      }
  findings->activities[largest] = rest;
}

void
cs_find_waiting (const CsSurvey *survey, CsFindings *findings)
{
  const CsTree *tree = survey->tree;
  GArray *found = begin_section (findings, CS_TOPIC_WAITING, survey->metric);
  g_autofree double *interruptions = g_new0 (double, tree->n_rows);
  CsSubtotal kinds[CS_N_WAITINGS] = { 0 };

  /* Backwards, so that a wait has lost the work that ran inside it before it is counted. */
  for (CsRow row = tree->n_rows - 1; row > CS_ROOT_ROW; row--)
    {
      const CsRow parent = tree->parent[row];

      if (survey->waiting[row] == survey->waiting[parent])
        interruptions[parent] += interruptions[row];
      else
        {
          interruptions[parent] += survey->costs[row];
          cs_subtotal_add (&kinds[survey->waiting[row]], row,
                           cs_value_add (survey->costs[row], -interruptions[row]));
        }
    }

  for (CsWaiting kind = CS_WAITING_MPI; kind < CS_N_WAITINGS; kind++)
    if (kinds[kind].value >= LEAST_WAITING_SHARE * survey->total)
      {
        CsFinding finding =
          cs_survey_describe (survey, CS_FINDING_WAITING, kinds[kind].context, kinds[kind].value);

        finding.waiting = kind;
        findings->waiting += finding.value;
        g_array_append_val (found, finding);
      }
  g_array_sort (found, cs_finding_compare);
}

/* An idle thread has no stack to unwind, so its placeholder is filed here too. */
static double
measure_failures (const CsSurvey *survey, CsRow partial)
{
  const CsTree *tree = survey->tree;
  double cost = survey->costs[partial];

  for (CsRow row = partial + 1; row < tree->end[partial];)
    if (survey->waiting[row] != CS_WAITING_NONE && *cs_survey_get_name (survey, row) == '<')
      {
        cost = cs_value_add (cost, -survey->costs[row]);
        row = tree->end[row];
      }
    else
      row++;
  return fmax (cost, 0);
}

void
cs_find_failed_unwinds (const CsSurvey *survey, CsFindings *findings)
{
  const CsTree *tree = survey->tree;
  GArray *found = begin_section (findings, CS_TOPIC_UNWINDS, survey->metric);
  CsSubtotal failed = { 0 };
  CsFinding finding;

  for (CsRow row = 1; row < tree->n_rows; row = tree->end[row])
    if (cs_survey_is_partial_unwind (survey, row))
      cs_subtotal_add (&failed, row, measure_failures (survey, row));

  finding = cs_survey_describe (survey, CS_FINDING_FAILED_UNWINDS, failed.context, failed.value);
  g_array_append_val (found, finding);
}

static void
rank_by_own_cost (const CsSurvey *survey,
                  CsFindingKind kind,
                  CsMetric *exclusive,
                  const CsSubtotal *subtotals,
                  guint n_subtotals,
                  GArray *found)
{
  cs_survey_rank (survey, kind, subtotals, n_subtotals, found);
  for (guint i = 0; i < found->len; i++)
    g_array_index (found, CsFinding, i).metric = exclusive;
}

static double
get_own_cost (const CsSurvey *survey, CsRow row, const CsMetric *exclusive)
{
  return fmax (cs_view_get_value (survey->view, row, exclusive), 0);
}

/* A function keeps its whole cost, so that the figure is the one in the bottom-up view. */
void
cs_find_functions (const CsSurvey *survey, CsMetric *exclusive, CsFindings *findings)
{
  const CsTree *tree = survey->tree;
  const guint n_procedures = cs_symbols_get_n_procedures (tree->symbols);
  g_autofree CsSubtotal *functions = g_new0 (CsSubtotal, n_procedures);
  g_autofree double *waited = g_new0 (double, n_procedures);

  for (CsRow row = 1; row < tree->n_rows; row++)
    if (cs_kind_is_frame (tree->kind[row]))
      {
        const double cost = get_own_cost (survey, row, exclusive);

        cs_subtotal_add (&functions[tree->procedure[row]], row, cost);
        if (survey->waiting[row] != CS_WAITING_NONE)
          waited[tree->procedure[row]] += cost;
      }

  for (CsProcedureId id = 0; id < n_procedures; id++)
    if (waited[id] > functions[id].value / 2)
      functions[id].value = 0;
  rank_by_own_cost (survey, CS_FINDING_FUNCTION, exclusive, functions, n_procedures,
                    begin_section (findings, CS_TOPIC_FUNCTIONS, exclusive));
}

void
cs_find_loops (const CsSurvey *survey, CsMetric *exclusive, CsFindings *findings)
{
  const CsTree *tree = survey->tree;
  g_autoptr (GArray) loops = g_array_new (FALSE, TRUE, sizeof (CsSubtotal));
  g_autoptr (GHashTable) numbers =
    g_hash_table_new_full (cs_context_hash, cs_context_equal, g_free, NULL);

  for (CsRow row = 1; row < tree->n_rows; row++)
    if (tree->kind[row] == CS_KIND_LOOP && survey->waiting[row] == CS_WAITING_NONE)
      {
        const CsContext key = cs_tree_get_context (tree, row);
        guint number = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, &key));

        if (number == 0)
          {
            number = g_array_set_size (loops, loops->len + 1)->len;
            g_hash_table_insert (numbers, g_memdup2 (&key, sizeof key), GUINT_TO_POINTER (number));
          }
        cs_subtotal_add (&g_array_index (loops, CsSubtotal, number - 1), row,
                         get_own_cost (survey, row, exclusive));
      }

  if (loops->len > 0)
    rank_by_own_cost (survey, CS_FINDING_LOOP, exclusive, &g_array_index (loops, CsSubtotal, 0),
                      loops->len, begin_section (findings, CS_TOPIC_LOOPS, exclusive));
}
