#include "model/cs-experiment.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"

struct _CsExperiment
{
  GObject parent_instance;

  CsExperiment *original; /* NULL in itself */
  CsExperimentInfo info;
  GStringChunk *texts;
  char *folder;
  GSList *unpacked; /* of GObject */
  const char *threads_missing;

  CsTree *tree;
  CsSummarySource *summary;
  GArray *inputs;
  CsTotals *totals;
  GPtrArray *metrics;
  CsWarnings *warnings;
  GPtrArray *thread_sources;

  /* A GWeakRef to the column of each input, so that memory follows what is on show. */
  GHashTable *columns;
  GMutex columns_lock;

  CsTraceOpener trace_opener;
  gpointer trace_data;
  GDestroyNotify free_trace_data;
  CsTrace *trace;
  GMutex trace_lock;
};

G_DEFINE_FINAL_TYPE (CsExperiment, cs_experiment, G_TYPE_OBJECT)

static void
free_weak_ref (gpointer weak_ref)
{
  g_weak_ref_clear (weak_ref);
  g_free (weak_ref);
}

static void
cs_experiment_finalize (GObject *object)
{
  CsExperiment *self = CS_EXPERIMENT (object);

  g_clear_object (&self->original);
  g_clear_pointer (&self->texts, g_string_chunk_free);
  g_clear_pointer (&self->folder, g_free);
  g_clear_slist (&self->unpacked, g_object_unref);
  g_clear_pointer (&self->tree, cs_tree_unref);
  g_clear_object (&self->summary);
  g_clear_pointer (&self->inputs, g_array_unref);
  g_clear_pointer (&self->totals, cs_totals_unref);
  g_clear_pointer (&self->metrics, g_ptr_array_unref);
  g_clear_object (&self->warnings);
  g_clear_pointer (&self->thread_sources, g_ptr_array_unref);
  g_clear_pointer (&self->columns, g_hash_table_unref);
  g_mutex_clear (&self->columns_lock);
  if (self->trace_opener != NULL)
    self->free_trace_data (self->trace_data);
  g_clear_object (&self->trace);
  g_mutex_clear (&self->trace_lock);

  G_OBJECT_CLASS (cs_experiment_parent_class)->finalize (object);
}

static void
cs_experiment_class_init (CsExperimentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_experiment_finalize;
}

static void
cs_experiment_init (CsExperiment *self)
{
  self->texts = g_string_chunk_new (256);
  self->inputs = g_array_new (FALSE, FALSE, sizeof (CsInputInfo));
  self->metrics = g_ptr_array_new_with_free_func (g_object_unref);
  self->warnings = cs_warnings_new ();
  self->thread_sources = g_ptr_array_new_with_free_func (g_object_unref);
  self->columns = g_hash_table_new_full (NULL, NULL, NULL, free_weak_ref);
  g_mutex_init (&self->columns_lock);
  g_mutex_init (&self->trace_lock);
}

CsExperiment *
cs_experiment_new (const CsExperimentInfo *info, CsTree *tree, CsSummarySource *summary)
{
  CsExperiment *self = g_object_new (CS_TYPE_EXPERIMENT, NULL);
  g_autofree char *title = g_utf8_make_valid (info->title, -1);
  g_autofree char *description =
    g_utf8_make_valid (info->description != NULL ? info->description : "", -1);
  g_autofree char *path = g_str_has_prefix (info->path, "ssh://")
                            ? g_strdup (info->path)
                            : g_canonicalize_filename (info->path, NULL);

  self->info = *info;
  self->info.path = g_string_chunk_insert (self->texts, path);
  self->info.format = g_string_chunk_insert (self->texts, info->format);
  self->info.title = g_string_chunk_insert (self->texts, title);
  self->info.description = g_string_chunk_insert (self->texts, description);
  if (info->archive != NULL)
    self->info.archive = g_string_chunk_insert (self->texts, info->archive);
  self->folder = g_path_get_dirname (path);
  self->tree = cs_tree_ref (tree);
  g_set_object (&self->summary, summary);
  self->totals = cs_totals_new (summary, tree->n_rows);
  return self;
}

CsExperiment *
cs_experiment_new_derived (CsExperiment *base, CsTree *tree, CsSummarySource *summary)
{
  CsExperiment *self = cs_experiment_new (&base->info, tree, summary);

  self->original = g_object_ref (cs_experiment_get_original (base));
  g_set_object (&self->warnings, base->warnings);
  self->threads_missing = base->threads_missing;
  g_array_append_vals (self->inputs, base->inputs->data, base->inputs->len);
  for (guint i = 0; i < base->metrics->len; i++)
    cs_experiment_share_metric (self, g_ptr_array_index (base->metrics, i));
  return self;
}

CsExperiment *
cs_experiment_get_original (CsExperiment *self)
{
  return self->original != NULL ? self->original : self;
}

void
cs_experiment_add_input (CsExperiment *self, const CsInputInfo *info, double total)
{
  g_array_append_vals (self->inputs, info, 1);
  cs_totals_append (self->totals, total);
}

void
cs_experiment_add_metric (CsExperiment *self, const CsMetricInfo *info)
{
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));
  CsMetricInfo whole = *info;

  cs_formula_collect_inputs (info->formula, inputs);
  whole.has_zero_inputs = TRUE;
  for (guint i = 0; i < inputs->len; i++)
    {
      const double total = cs_totals_peek (self->totals, g_array_index (inputs, CsInput, i));

      whole.has_zero_inputs &= total == 0;
      if (total == CS_TOTAL_DEFERRED)
        whole.deferred = self->totals;
    }
  whole.total = whole.deferred == NULL ? cs_experiment_evaluate_total (self, info->formula) : NAN;
  g_ptr_array_add (self->metrics, cs_metric_new (&whole));
}

void
cs_experiment_share_metric (CsExperiment *self, CsMetric *metric)
{
  g_ptr_array_add (self->metrics, g_object_ref (metric));
}

void
cs_experiment_add_warning (CsExperiment *self, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  cs_warnings_add (self->warnings, CS_WARNING_NOTE, "%s", message);
}

void
cs_experiment_add_thread_source (CsExperiment *self, CsThreadSource *source)
{
  g_ptr_array_add (self->thread_sources, g_object_ref (source));
}

void
cs_experiment_set_threads_missing (CsExperiment *self, const char *explanation)
{
  self->threads_missing = g_string_chunk_insert (self->texts, explanation);
}

void
cs_experiment_set_archive (CsExperiment *self, const char *archive, GObject *unpacked)
{
  g_autofree char *path = g_canonicalize_filename (archive, NULL);

  self->info.archive = g_string_chunk_insert (self->texts, path);
  self->unpacked = g_slist_prepend (self->unpacked, g_object_ref (unpacked));
}

void
cs_experiment_set_trace_opener (CsExperiment *self,
                                CsTraceOpener opener,
                                gpointer data,
                                GDestroyNotify free_data)
{
  self->trace_opener = opener;
  self->trace_data = data;
  self->free_trace_data = free_data;
}

const CsExperimentInfo *
cs_experiment_get_info (const CsExperiment *self)
{
  return &self->info;
}

const char *
cs_experiment_get_location (const CsExperiment *self)
{
  return self->info.archive != NULL ? self->info.archive : self->info.path;
}

const char *
cs_experiment_get_folder (const CsExperiment *self)
{
  return self->folder;
}

CsTree *
cs_experiment_get_tree (const CsExperiment *self)
{
  return self->tree;
}

guint
cs_experiment_get_n_inputs (const CsExperiment *self)
{
  return self->inputs->len;
}

const CsInputInfo *
cs_experiment_get_input (const CsExperiment *self, CsInput input)
{
  return &g_array_index (self->inputs, CsInputInfo, input);
}

gboolean
cs_experiment_can_add_up (const CsExperiment *self, CsInput input, guint n_contexts)
{
  return n_contexts == 1
         || (cs_experiment_get_input (self, input)->is_additive && !self->info.has_no_total);
}

double
cs_experiment_evaluate_total (const CsExperiment *self, const CsFormula *formula)
{
  return cs_totals_evaluate (cs_experiment_get_totals (self), formula);
}

CsTotals *
cs_experiment_get_totals (const CsExperiment *self)
{
  return (self->original != NULL ? self->original : self)->totals;
}

const GPtrArray *
cs_experiment_get_metrics (const CsExperiment *self)
{
  return self->metrics;
}

CsMetric *
cs_experiment_find_sum (const CsExperiment *self, const CsMetric *metric, CsCost cost)
{
  const char *quantity = cs_metric_get_info (metric)->quantity;

  if (cs_metric_get_info (metric)->is_derived)
    return NULL;

  for (guint i = 0; i < self->metrics->len; i++)
    {
      CsMetric *candidate = g_ptr_array_index (self->metrics, i);
      const CsMetricInfo *info = cs_metric_get_info (candidate);

      if (info->is_additive && info->cost == cost && g_str_equal (info->quantity, quantity))
        return candidate;
    }
  return NULL;
}

CsInput
cs_experiment_find_sum_input (const CsExperiment *self, CsInput input, CsCost cost)
{
  for (guint i = 0; i < self->metrics->len; i++)
    {
      const CsMetric *metric = g_ptr_array_index (self->metrics, i);
      const CsMetricInfo *info = cs_metric_get_info (metric);
      const CsMetric *sum;

      if (!info->is_additive || cs_formula_get_plain_input (info->formula) != input)
        continue;

      sum = cs_experiment_find_sum (self, metric, cost);
      return sum != NULL ? cs_formula_get_plain_input (cs_metric_get_info (sum)->formula)
                         : CS_NO_INPUT;
    }
  return CS_NO_INPUT;
}

CsWarnings *
cs_experiment_get_warnings (const CsExperiment *self)
{
  return self->warnings;
}

const GPtrArray *
cs_experiment_get_thread_sources (const CsExperiment *self)
{
  return self->thread_sources;
}

CsThreadSource *
cs_experiment_find_thread_source (const CsExperiment *self, guint group)
{
  for (guint i = 0; i < self->thread_sources->len; i++)
    if (cs_thread_source_get_group (self->thread_sources->pdata[i]) == group)
      return self->thread_sources->pdata[i];
  return NULL;
}

const char *
cs_experiment_explain_missing_threads (const CsExperiment *self)
{
  return self->thread_sources->len == 0 ? self->threads_missing : NULL;
}

static CsColumn *
recall_column (CsExperiment *self, CsInput input)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->columns_lock);
  GWeakRef *weak_ref = g_hash_table_lookup (self->columns, GUINT_TO_POINTER (input));

  return weak_ref != NULL ? g_weak_ref_get (weak_ref) : NULL;
}

static void
remember_column (CsExperiment *self, CsInput input, CsColumn *column)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->columns_lock);
  GWeakRef *weak_ref = g_new (GWeakRef, 1);

  g_weak_ref_init (weak_ref, column);
  g_hash_table_insert (self->columns, GUINT_TO_POINTER (input), weak_ref);
}

/* A pruned tree's rows need not add up, and neither do exclusive costs that have no total. */
static void
audit_column (CsExperiment *self, const CsColumnRequest *request)
{
  const CsInputInfo *input = cs_experiment_get_input (self, request->input);
  const gboolean must_add_up =
    !self->info.precision.may_be_pruned
    && (input->cost == CS_COST_INCLUSIVE
        || cs_experiment_find_sum_input (self, request->input, CS_COST_INCLUSIVE) != CS_NO_INPUT);

  if (self->original == NULL && self->info.precision.has_derived_self && input->is_additive)
    cs_audit_shares (self->tree, request->values, self->warnings);
  if (self->original == NULL && self->info.has_all_sums && input->is_additive)
    cs_audit_column (self->tree, request->values, input->cost,
                     must_add_up ? &self->info.precision : NULL, self->warnings);
}

GPtrArray *
cs_experiment_load_columns (CsExperiment *self,
                            const GArray *inputs,
                            CsProgress *progress,
                            GError **error)
{
  g_autoptr (GPtrArray) columns = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree CsColumnRequest *requests = g_new (CsColumnRequest, inputs->len);
  guint n_requests = 0;

  for (guint i = 0; i < inputs->len; i++)
    {
      const CsInput input = g_array_index (inputs, CsInput, i);
      CsColumn *column = recall_column (self, input);

      if (column == NULL)
        {
          column = cs_column_new (self->tree->n_rows);
          requests[n_requests++] = (CsColumnRequest){ input, cs_column_get_values (column) };
        }
      g_ptr_array_add (columns, column);
    }

  if (n_requests > 0
      && !cs_summary_source_read (self->summary, requests, n_requests, progress, error))
    return NULL;

  for (guint i = 0; i < n_requests; i++)
    audit_column (self, &requests[i]);
  for (guint i = 0; i < inputs->len; i++)
    remember_column (self, g_array_index (inputs, CsInput, i), g_ptr_array_index (columns, i));
  return g_steal_pointer (&columns);
}

static void
explain_missing_trace (const CsTrace *trace, GError **error)
{
  const CsWarning *warning =
    trace != NULL ? cs_warnings_get (cs_trace_get_warnings (trace), 0) : NULL;

  if (warning != NULL)
    cs_fail (error, CS_ERROR_MISSING, _ ("Nothing of the trace can be shown. %s"),
             warning->message);
  else if (trace != NULL)
    cs_fail (error, CS_ERROR_MISSING,
             _ ("The trace’s tracks are all empty. To record a trace, run “callscope-cli record "
                "--trace” or “hpcrun -t” for long enough to take samples."));
  else
    cs_fail (error, CS_ERROR_MISSING,
             _ ("This profile has no trace. To record one, run “callscope-cli record --trace” or "
                "“hpcrun -t”."));
}

CsTrace *
cs_experiment_load_trace (CsExperiment *self, CsProgress *progress, GError **error)
{
  CsExperiment *original = cs_experiment_get_original (self);
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&original->trace_lock);

  if (original->trace == NULL && original->trace_opener != NULL)
    {
      original->trace = original->trace_opener (original, original->trace_data, progress, error);
      if (original->trace == NULL)
        return NULL;
      cs_warnings_forward (cs_trace_get_warnings (original->trace), self->warnings, NULL);
    }

  if (original->trace != NULL && !cs_trace_is_empty (original->trace))
    return g_object_ref (original->trace);

  explain_missing_trace (original->trace, error);
  return NULL;
}
