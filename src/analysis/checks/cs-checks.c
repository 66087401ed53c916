#include "analysis/checks/cs-checks.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"
#include "model/cs-trace-cursor.h"
#include "rpc/cs-packing.h"

/* How many values to hold at once. A pass over the files costs the same for one metric or many. */
#define BATCH_VALUES (16U << 20)

/* As a fraction of the total. */
#define DERIVED_ROUNDING 1e-11

typedef struct
{
  CsExperiment *experiment;
  const CsTree *tree;
  CsPrecision precision;
  CsCheckResult *results;
} Checker;

/* One additive column. */
typedef struct
{
  const CsMetric *metric;
  CsInput input;
  const double *values;
} Sum;

const char *
cs_check_to_string (CsCheck check)
{
  static const char *const words[] = { "children", "exclusive", "frames",
                                       "threads",  "files",     "trace" };

  return words[check];
}

const char *
cs_verdict_to_string (CsVerdict verdict)
{
  static const char *const words[] = { "skip", "pass", "note", "fail" };

  return words[verdict];
}

static CsCheckResult *
begin (const Checker *self, CsCheck check)
{
  CsCheckResult *result = &self->results[check];

  result->verdict = MAX (result->verdict, CS_VERDICT_PASS);
  result->n_metrics++;
  return result;
}

static void
record (CsCheckResult *result,
        CsVerdict verdict,
        const Sum *of,
        CsRow row,
        double sum,
        double reference)
{
  const double relative_error = fabs ((sum - reference) / of->values[CS_ROOT_ROW]);
  const guint64 n_cases = verdict > result->verdict ? 1 : result->n_cases + 1;

  if (verdict < result->verdict)
    return;
  if (n_cases == 1 || relative_error > result->relative_error)
    *result = (CsCheckResult){ verdict, result->n_metrics, n_cases,       of->metric, row,
                               sum,     reference,         relative_error };
  result->n_cases = n_cases;
}

static gboolean
exceeds (const Checker *self, double value, double limit)
{
  return cs_precision_exceeds (&self->precision, value, limit);
}

/* The tools keep a difference of measurements that is below zero, so that is no damage. */
static CsVerdict
judge_negative_cost (const Checker *self, double sum)
{
  return self->precision.has_derived_self && !isnan (sum) ? CS_VERDICT_NOTE : CS_VERDICT_FAIL;
}

/* A difference has the rounding of what it was taken from. */
static double
get_rounding (const Checker *self, const Sum *sum)
{
  return self->precision.has_derived_self ? DERIVED_ROUNDING * fabs (sum->values[CS_ROOT_ROW]) : 0;
}

static gboolean
is_damaged (const Checker *self, double sum)
{
  return isnan (sum) && cs_experiment_get_info (self->experiment)->has_all_sums;
}

/* The rows of a flat profile overlap where one calls another, so they are compared one by one. */
static void
check_children (const Checker *self, const Sum *inclusive)
{
  CsCheckResult *result = begin (self, CS_CHECK_CHILDREN);
  const gboolean do_overlap = cs_experiment_get_info (self->experiment)->is_flat;
  const CsTree *tree = self->tree;
  const double *values = inclusive->values;

  for (CsRow row = 0; row < tree->n_rows; row++)
    {
      double sum = 0;

      for (CsRow child = row + 1; child < tree->end[row]; child = tree->end[child])
        if (!isnan (values[child]))
          sum = do_overlap ? MAX (sum, values[child]) : sum + values[child];
      if (is_damaged (self, values[row]) || exceeds (self, sum, values[row]))
        record (result, judge_negative_cost (self, values[row]), inclusive, row, sum, values[row]);
    }
}

static void
check_exclusive (const Checker *self, const Sum *inclusive, const Sum *exclusive)
{
  CsCheckResult *result = begin (self, CS_CHECK_EXCLUSIVE);

  for (CsRow row = 0; row < self->tree->n_rows; row++)
    if (exceeds (self, exclusive->values[row], inclusive->values[row]))
      record (result, judge_negative_cost (self, inclusive->values[row]), exclusive, row,
              exclusive->values[row], inclusive->values[row]);
}

static void
check_frames (const Checker *self, const Sum *inclusive, const Sum *exclusive)
{
  CsCheckResult *result = begin (self, CS_CHECK_FRAMES);
  const double total = inclusive->values[CS_ROOT_ROW];
  const double sum = cs_audit_add_up_parts (self->tree, exclusive->values, CS_COST_EXCLUSIVE);

  if (isnan (sum - total) || exceeds (self, sum, total))
    record (result, CS_VERDICT_FAIL, exclusive, CS_ROOT_ROW, sum, total);
  else if (exceeds (self, total, sum))
    record (result, self->precision.may_be_pruned ? CS_VERDICT_NOTE : CS_VERDICT_FAIL, exclusive,
            CS_ROOT_ROW, sum, total);
}

static void
check_tree (const Checker *self, const Sum *sums, guint n_sums)
{
  for (const Sum *sum = sums; sum < sums + n_sums; sum++)
    {
      const CsMetric *partner =
        cs_experiment_find_sum (self->experiment, sum->metric, CS_COST_EXCLUSIVE);

      if (cs_metric_get_info (sum->metric)->cost != CS_COST_INCLUSIVE)
        continue;

      check_children (self, sum);
      if (sum + 1 < sums + n_sums && sum[1].metric == partner)
        {
          check_exclusive (self, sum, sum + 1);
          if (!cs_experiment_get_info (self->experiment)->has_no_total)
            check_frames (self, sum, sum + 1);
        }
    }
}

static void
compare_threads (const Checker *self, const Sum *summary, const double *added, guint n_threads)
{
  CsCheckResult *result = begin (self, CS_CHECK_THREADS);
  const gboolean lacks_threads = n_threads < cs_experiment_get_info (self->experiment)->n_threads;
  const double rounded_off = self->precision.lost_per_thread * n_threads;

  for (CsRow row = 0; row < self->tree->n_rows; row++)
    if (is_damaged (self, added[row])
        || exceeds (self, added[row], summary->values[row] + get_rounding (self, summary)))
      record (result, CS_VERDICT_FAIL, summary, row, added[row], summary->values[row]);
    else if (exceeds (self, summary->values[row],
                      added[row] + get_rounding (self, summary)
                        + (added[row] == floor (added[row]) ? rounded_off : 0)))
      record (result, lacks_threads ? CS_VERDICT_NOTE : CS_VERDICT_FAIL, summary, row, added[row],
              summary->values[row]);
}

/* Adds the threads of @source to @added, which has a column or NULL for each of @sums. */
static gboolean
add_threads (const Checker *self,
             CsThreadSource *source,
             const Sum *sums,
             const GPtrArray *added,
             guint *n_threads,
             CsProgress *progress,
             GError **error)
{
  g_autoptr (GArray) threads = cs_thread_list_dup_positions (cs_thread_source_get_threads (source));
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();

  for (guint i = 0; i < added->len; i++)
    if (cs_thread_source_has_input (source, sums[i].input))
      {
        if (added->pdata[i] == NULL)
          added->pdata[i] = g_new0 (double, self->tree->n_rows);
        g_array_append_vals (inputs, &sums[i].input, 1);
        g_ptr_array_add (columns, added->pdata[i]);
      }

  *n_threads += threads->len;
  cs_progress_begin (progress, _ ("Adding up the threads"));
  return inputs->len == 0
         || cs_thread_source_scan (
           source,
           &(CsScanRequest){ inputs, threads, NULL, cs_cells_add_to_columns, columns->pdata },
           progress, error);
}

static gboolean
check_threads (const Checker *self,
               const Sum *sums,
               guint n_sums,
               CsProgress *progress,
               GError **error)
{
  const GPtrArray *sources = cs_experiment_get_thread_sources (self->experiment);
  g_autoptr (GPtrArray) added = g_ptr_array_new_with_free_func (g_free);
  guint n_threads = 0;

  g_ptr_array_set_size (added, (int) n_sums);
  for (guint i = 0; i < sources->len; i++)
    if (!add_threads (self, g_ptr_array_index (sources, i), sums, added, &n_threads, progress,
                      error))
      return FALSE;

  for (guint i = 0; i < n_sums; i++)
    if (added->pdata[i] != NULL)
      compare_threads (self, &sums[i], added->pdata[i], n_threads);
  return TRUE;
}

static gboolean
check_batch (const Checker *self, Sum *sums, guint n_sums, CsProgress *progress, GError **error)
{
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));
  g_autoptr (GPtrArray) columns = NULL;

  for (guint i = 0; i < n_sums; i++)
    g_array_append_val (inputs, sums[i].input);
  columns = cs_experiment_load_columns (self->experiment, inputs, progress, error);
  if (columns == NULL)
    return FALSE;

  for (guint i = 0; i < n_sums; i++)
    sums[i].values = cs_column_get_values (g_ptr_array_index (columns, i));
  check_tree (self, sums, n_sums);
  return check_threads (self, sums, n_sums, progress, error);
}

/* Adds the sums of @metric's quantity, the inclusive one first, unless their inputs are taken. */
static void
add_sums (GArray *batch, const CsExperiment *experiment, const CsMetric *metric, guint8 *is_taken)
{
  for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
    {
      const CsMetric *sum = cs_experiment_find_sum (experiment, metric, cost);
      const CsInput input =
        sum != NULL ? cs_formula_get_plain_input (cs_metric_get_info (sum)->formula) : CS_NO_INPUT;

      if (input != CS_NO_INPUT && !is_taken[input])
        {
          is_taken[input] = TRUE;
          g_array_append_vals (batch, &(Sum){ sum, input }, 1);
        }
    }
}

static gboolean
check_sums (const Checker *self, CsProgress *progress, GError **error)
{
  const CsExperiment *experiment = self->experiment;
  const GPtrArray *metrics = cs_experiment_get_metrics (experiment);
  g_autofree guint8 *is_taken = g_new0 (guint8, cs_experiment_get_n_inputs (experiment) + 1);
  g_autoptr (GArray) batch = g_array_new (FALSE, FALSE, sizeof (Sum));

  for (guint i = 0; i < metrics->len; i++)
    {
      add_sums (batch, experiment, g_ptr_array_index (metrics, i), is_taken);
      if (batch->len == 0
          || (i + 1 < metrics->len && (guint64) batch->len * self->tree->n_rows < BATCH_VALUES))
        continue;

      if (!check_batch (self, &g_array_index (batch, Sum, 0), batch->len, progress, error))
        return FALSE;
      g_array_set_size (batch, 0);
    }
  return TRUE;
}

static gboolean
verify_threads (const Checker *self, CsProgress *progress, GError **error)
{
  const GPtrArray *sources = cs_experiment_get_thread_sources (self->experiment);

  for (guint i = 0; i < sources->len; i++)
    if (!cs_thread_source_verify (g_ptr_array_index (sources, i), progress, error))
      return FALSE;
  return TRUE;
}

/* Going through the records is enough, since a cursor warns of those that are wrong. */
static gboolean
read_trace (const Checker *self, CsProgress *progress, GError **error)
{
  g_autoptr (CsTrace) trace = cs_experiment_load_trace (self->experiment, progress, error);
  g_autoptr (CsTraceCursor) cursor = NULL;
  guint64 n_records = 0;
  guint n_tracks;

  if (trace == NULL)
    return FALSE;

  n_tracks = cs_thread_list_get_length (cs_trace_get_threads (trace));
  for (guint track = 0; track < n_tracks; track++)
    n_records += cs_trace_get_track (trace, track)->n_records;

  cs_progress_begin (progress, _ ("Reading the trace"));
  cursor = cs_trace_cursor_new (trace, CS_TRACE_CURSOR_FULL_CAPACITY, progress, n_records);
  for (guint track = 0; track < n_tracks; track++)
    {
      CsSpan span;

      cs_trace_cursor_begin (cursor, track, cs_trace_get_extent (trace));
      while (cs_trace_cursor_take (cursor, G_MAXINT64, &span))
        continue;
    }

  self->results[CS_CHECK_TRACE].verdict = CS_VERDICT_PASS;
  return cs_trace_cursor_check (cursor, error);
}

/* A part that cannot be read fails the check, and the other parts are still looked at. */
static gboolean
read_part (const Checker *self,
           gboolean (*read) (const Checker *self, CsProgress *progress, GError **error),
           CsWarningFlags part,
           CsProgress *progress,
           GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (read (self, progress, &cause) || g_error_matches (cause, CS_ERROR, CS_ERROR_MISSING))
    return TRUE;
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }

  cs_warnings_add (cs_experiment_get_warnings (self->experiment), part | CS_WARNING_DAMAGE, "%s",
                   cause->message);
  return TRUE;
}

static void
judge_warnings (const Checker *self)
{
  CsWarnings *warnings = cs_experiment_get_warnings (self->experiment);
  const CsWarning *warning;

  self->results[CS_CHECK_FILES].verdict = CS_VERDICT_PASS;
  for (guint i = 0; (warning = cs_warnings_get (warnings, i)) != NULL; i++)
    {
      const CsVerdict verdict =
        warning->flags & CS_WARNING_DAMAGE ? CS_VERDICT_FAIL : CS_VERDICT_NOTE;
      CsCheckResult *result =
        &self->results[warning->flags & CS_WARNING_TRACE ? CS_CHECK_TRACE : CS_CHECK_FILES];

      if (verdict > result->verdict)
        *result = (CsCheckResult){ verdict, .problem = warning->message };
    }
}

#define RESULT_TYPE "(uutuudddms)"

static GVariant *
serve_checks (gpointer experiment, GVariant *arguments, CsProgress *progress, GError **error)
{
  CsCheckResult results[CS_N_CHECKS];
  GVariantBuilder list;

  if (!cs_check_experiment (experiment, results, progress, error))
    return NULL;

  g_variant_builder_init (&list, G_VARIANT_TYPE ("a" RESULT_TYPE));
  for (const CsCheckResult *result = results; result < results + CS_N_CHECKS; result++)
    {
      guint metric = G_MAXUINT;

      g_ptr_array_find ((GPtrArray *) cs_experiment_get_metrics (experiment), result->metric,
                        &metric);
      g_variant_builder_add (&list, RESULT_TYPE, result->verdict, result->n_metrics,
                             result->n_cases, metric, result->row, result->sum, result->reference,
                             result->relative_error, result->problem);
    }
  return g_variant_builder_end (&list);
}

const CsRemoteCall cs_checks_call = { "checks", cs_experiment_get_type, "()", "a" RESULT_TYPE,
                                      serve_checks };

static gboolean
take_result (const CsExperiment *experiment, GVariant *list, CsCheck check, CsCheckResult *result)
{
  const GPtrArray *metrics = cs_experiment_get_metrics (experiment);
  g_autofree char *problem = NULL;
  const CsWarning *warning;
  guint metric;

  g_variant_get_child (list, check, RESULT_TYPE, &result->verdict, &result->n_metrics,
                       &result->n_cases, &metric, &result->row, &result->sum, &result->reference,
                       &result->relative_error, &problem);
  result->metric = metric < metrics->len ? metrics->pdata[metric] : NULL;
  for (guint i = 0; (warning = cs_warnings_get (cs_experiment_get_warnings (experiment), i)); i++)
    if (g_strcmp0 (warning->message, problem) == 0)
      result->problem = warning->message;

  return result->verdict <= CS_VERDICT_FAIL
         && result->row < cs_experiment_get_tree (experiment)->n_rows
         && (result->verdict <= CS_VERDICT_PASS || result->metric != NULL
             || result->problem != NULL);
}

static gboolean
fetch (CsProxy *proxy,
       const CsExperiment *experiment,
       CsCheckResult *results,
       CsProgress *progress,
       GError **error)
{
  g_autoptr (GVariant) list = NULL;

  cs_progress_begin (progress, _ ("Adding up the threads"));
  list = cs_proxy_call (proxy, &cs_checks_call, NULL, progress, error);
  for (CsCheck check = 0; list != NULL && check < CS_N_CHECKS; check++)
    if (check >= g_variant_n_children (list)
        || !take_result (experiment, list, check, &results[check]))
      return cs_fail_as_malformed (error);
  return list != NULL;
}

gboolean
cs_check_experiment (CsExperiment *experiment,
                     CsCheckResult results[CS_N_CHECKS],
                     CsProgress *progress,
                     GError **error)
{
  const Checker self = { experiment, cs_experiment_get_tree (experiment),
                         cs_experiment_get_info (experiment)->precision, results };
  CsProxy *proxy = cs_proxy_find (experiment, CS_ALL_VALUES);

  for (CsCheck check = 0; check < CS_N_CHECKS; check++)
    results[check] = (CsCheckResult){ CS_VERDICT_SKIP };
  if (proxy != NULL)
    return fetch (proxy, experiment, results, progress, error);

  if (!read_part (&self, check_sums, 0, progress, error)
      || !read_part (&self, verify_threads, 0, progress, error)
      || !read_part (&self, read_trace, CS_WARNING_TRACE, progress, error))
    return FALSE;

  judge_warnings (&self);
  return TRUE;
}
