#include "analysis/cs-source-file.h"
#include "analysis/findings/cs-rules.h"
#include "model/cs-compare.h"
#include "model/cs-metric-names.h"

#define KERNEL_PLACEHOLDER "<gpu kernel>"
#define MAX_KERNELS 8
#define NO_KERNEL G_MAXUINT32

#define LAUNCHES "GKER:COUNT"
#define ACTIVE_WARPS "GKER:FGP_ACT_ACUMU"
#define POSSIBLE_WARPS "GKER:FGP_MAX_ACUMU"
#define ALL_STALLS "GINS:STL_ANY"

/* Which kernel each row belongs to. A kernel goes by its own procedure, or by its launcher's. */
typedef struct
{
  const CsSurvey *survey;
  CsProcedureId *owners; /* by row */
  GArray *rows;          /* of CsRow: those that have an owner */
  CsSubtotal *times;     /* by procedure */
  gboolean *is_named;    /* by procedure */
} KernelMap;

static void
kernel_map_clear (KernelMap *self)
{
  g_free (self->owners);
  g_array_unref (self->rows);
  g_free (self->times);
  g_free (self->is_named);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KernelMap, kernel_map_clear)

static CsMetric *
find_sum (const CsExperiment *experiment, const char *name)
{
  const CsMetric *named = cs_metrics_find (cs_experiment_get_metrics (experiment), name, NULL);
  CsMetric *sum =
    named != NULL ? cs_experiment_find_sum (experiment, named, CS_COST_INCLUSIVE) : NULL;

  return sum != NULL && cs_metric_has_values (sum) ? sum : NULL;
}

static gboolean
is_stall_reason (const CsExperiment *experiment, const CsMetric *metric)
{
  const char *quantity = cs_metric_get_info (metric)->quantity;

  return g_str_has_prefix (quantity, "GINS:STL_") && !g_str_has_prefix (quantity, ALL_STALLS)
         && !g_str_has_prefix (quantity, "GINS:STL_NONE") && cs_metric_has_values (metric)
         && metric == cs_experiment_find_sum (experiment, metric, CS_COST_INCLUSIVE);
}

void
cs_query_add_kernel_metrics (CsQuery *query, const CsExperiment *experiment)
{
  static const char *const names[] = { LAUNCHES, ACTIVE_WARPS, POSSIBLE_WARPS, ALL_STALLS };
  const GPtrArray *metrics = cs_experiment_get_metrics (experiment);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    cs_query_add_metric (query, find_sum (experiment, names[i]));
  for (guint i = 0; i < metrics->len; i++)
    if (is_stall_reason (experiment, g_ptr_array_index (metrics, i)))
      cs_query_add_metric (query, g_ptr_array_index (metrics, i));
}

/* The nearest frame of the program's own code, or failing that the caller. */
static CsRow
find_launcher (const CsSurvey *survey, CsRow placeholder)
{
  for (CsRow row = placeholder; row != CS_ROOT_ROW; row = survey->tree->parent[row])
    if (cs_survey_is_own_frame (survey, row))
      return row;
  return cs_tree_find_caller (survey->tree, placeholder);
}

static void
map_launch (KernelMap *self, CsRow placeholder)
{
  const CsSurvey *survey = self->survey;
  const CsTree *tree = survey->tree;
  const CsRow launcher = find_launcher (survey, placeholder);
  const CsExperimentInfo *info = cs_experiment_get_info (cs_view_get_experiment (survey->view));
  double named = 0;
  CsRow kernel = CS_NO_ROW;

  for (CsRow row = placeholder; row < tree->end[placeholder]; row++)
    {
      if (kernel != CS_NO_ROW && row >= tree->end[kernel])
        kernel = CS_NO_ROW;
      if (kernel == CS_NO_ROW && tree->kind[row] == CS_KIND_FUNCTION
          && *cs_survey_get_name (survey, row) != '<')
        {
          kernel = row;
          cs_subtotal_add (&self->times[tree->procedure[row]], row, survey->costs[row]);
          self->is_named[tree->procedure[row]] = TRUE;
          named += survey->costs[row];
        }
      self->owners[row] = tree->procedure[kernel != CS_NO_ROW ? kernel : launcher];
      g_array_append_val (self->rows, row);
    }
  cs_subtotal_add (&self->times[tree->procedure[launcher]], launcher,
                   cs_precision_subtract (&info->precision, survey->costs[placeholder], named));
}

static void
map_kernels (KernelMap *self)
{
  const CsTree *tree = self->survey->tree;

  for (CsRow row = 0; row < tree->n_rows; row++)
    self->owners[row] = NO_KERNEL;
  for (CsRow row = 1; row < tree->n_rows;)
    if (g_str_equal (cs_survey_get_name (self->survey, row), KERNEL_PLACEHOLDER))
      {
        map_launch (self, row);
        row = tree->end[row];
      }
    else
      row++;
}

static double
get_value (const KernelMap *self, CsRow row, const CsMetric *metric)
{
  return fmax (cs_view_get_value (self->survey->view, row, metric), 0);
}

/* NaN if the kernel has none of @metric (optional), since then it was not measured. */
static double
add_up (const KernelMap *self, CsProcedureId kernel, const CsMetric *metric)
{
  double sum = 0;

  for (guint i = 0; metric != NULL && i < self->rows->len; i++)
    {
      const CsRow row = g_array_index (self->rows, CsRow, i);
      const int sign =
        (self->owners[row] == kernel) - (self->owners[self->survey->tree->parent[row]] == kernel);

      if (sign != 0)
        sum = cs_value_add (sum, sign * get_value (self, row, metric));
    }
  return sum > 0 ? sum : NAN;
}

/* Without the calls that lie below it in some trees. */
static double
get_line_value (const KernelMap *self, CsRow line, const CsMetric *metric)
{
  const CsTree *tree = self->survey->tree;
  double value = get_value (self, line, metric);

  for (CsRow child = line + 1; child < tree->end[line]; child = tree->end[child])
    value = cs_value_add (value, -get_value (self, child, metric));
  return value;
}

/* A line counts in all its contexts together, as it does in the source pane. */
static CsSubtotal
find_worst_line (const KernelMap *self, CsProcedureId kernel, const CsMetric *metric)
{
  const CsTree *tree = self->survey->tree;
  g_autoptr (GHashTable) lines =
    g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, g_free);
  CsSubtotal worst = { 0 };

  for (guint i = 0; i < self->rows->len; i++)
    {
      const CsRow row = g_array_index (self->rows, CsRow, i);
      const guint64 place = (guint64) tree->file[row] << 32 | tree->line[row];
      CsSubtotal *line;

      if (self->owners[row] != kernel || tree->kind[row] != CS_KIND_LINE || tree->line[row] == 0
          || !cs_source_is_known (cs_symbols_get_string (tree->symbols, tree->file[row])))
        continue;

      line = g_hash_table_lookup (lines, &place);
      if (line == NULL)
        {
          line = g_new0 (CsSubtotal, 1);
          g_hash_table_insert (lines, g_memdup2 (&place, sizeof place), line);
        }
      cs_subtotal_add (line, row, get_line_value (self, row, metric));
      if (line->value > worst.value)
        worst = *line;
    }
  return worst;
}

static void
find_main_stall (const KernelMap *self, CsProcedureId id, CsKernel *kernel)
{
  const CsExperiment *experiment = cs_view_get_experiment (self->survey->view);
  const GPtrArray *metrics = cs_experiment_get_metrics (experiment);
  double most = 0;
  CsSubtotal line;

  for (guint i = 0; i < metrics->len; i++)
    {
      CsMetric *metric = g_ptr_array_index (metrics, i);
      const double stalls = is_stall_reason (experiment, metric) ? add_up (self, id, metric) : 0;

      if (stalls > most)
        {
          most = stalls;
          kernel->stall = metric;
        }
    }
  if (kernel->stall == NULL)
    return;

  kernel->stall_share = most / add_up (self, id, find_sum (experiment, ALL_STALLS));
  line = find_worst_line (self, id, kernel->stall);
  if (line.value > 0)
    {
      kernel->line = cs_survey_find_unfiltered (self->survey, line.context);
      kernel->line_scope = cs_tree_get_scope (self->survey->tree, line.context);
      kernel->line_share = line.value / most;
    }
}

static CsKernel
describe_kernel (const KernelMap *self, CsProcedureId id)
{
  const CsExperiment *experiment = cs_view_get_experiment (self->survey->view);
  CsKernel kernel = {
    .time = cs_survey_describe (self->survey,
                                self->is_named[id] ? CS_FINDING_KERNEL : CS_FINDING_LAUNCHER,
                                self->times[id].context, self->times[id].value),
    .launches = add_up (self, id, find_sum (experiment, LAUNCHES)),
    .occupancy = add_up (self, id, find_sum (experiment, ACTIVE_WARPS))
                 / add_up (self, id, find_sum (experiment, POSSIBLE_WARPS)),
    .stall_share = NAN,
    .line = CS_NO_ROW,
    .line_share = NAN,
  };

  find_main_stall (self, id, &kernel);
  return kernel;
}

static int
compare_times (gconstpointer first, gconstpointer second, gpointer user_data)
{
  const CsSubtotal *times = user_data;

  return CS_COMPARE (times[*(const CsProcedureId *) second].value,
                     times[*(const CsProcedureId *) first].value);
}

void
cs_find_kernels (const CsSurvey *survey, CsFindings *findings)
{
  const guint n_procedures = cs_symbols_get_n_procedures (survey->tree->symbols);
  g_auto (KernelMap) map = {
    .survey = survey,
    .owners = g_new (CsProcedureId, survey->tree->n_rows),
    .rows = g_array_new (FALSE, FALSE, sizeof (CsRow)),
    .times = g_new0 (CsSubtotal, n_procedures),
    .is_named = g_new0 (gboolean, n_procedures),
  };
  g_autoptr (GArray) ranked = g_array_new (FALSE, FALSE, sizeof (CsProcedureId));
  CsSection *section = &findings->sections[CS_TOPIC_KERNELS];

  map_kernels (&map);
  for (CsProcedureId id = 0; id < n_procedures; id++)
    if (map.times[id].value > 0)
      g_array_append_val (ranked, id);
  g_array_sort_with_data (ranked, compare_times, map.times);

  section->metric = survey->metric;
  findings->n_kernels = ranked->len;
  for (guint i = 0; i < MIN (ranked->len, MAX_KERNELS); i++)
    {
      const CsKernel kernel = describe_kernel (&map, g_array_index (ranked, CsProcedureId, i));

      g_array_append_vals (findings->kernels, &kernel, 1);
      if (cs_survey_is_notable (survey, i, kernel.time.value))
        g_array_append_vals (section->findings, &kernel.time, 1);
    }
}
