#include "formats/cs-audited-threads.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"

/* Scans that other jobs make in between must not push out a ledger that is half full. */
#define MAX_LEDGERS 4

/* Rows are added up in this many ranges. In one sum over a large tree, the rounding of the summary
 * would hide a damaged stretch. */
#define N_RANGES 512

/* The sums of some rows over the threads seen so far. Scans that run side by side share the threads
 * among them, and only together can they be compared with the summary. */
typedef struct
{
  GBytes *key;     /* the inputs and the requested rows */
  guint8 *is_seen; /* by thread */
  guint n_seen;
  double *sums; /* N_RANGES for each operand */
} Ledger;

/* What a row is to the balance of a thread, in which the parts must make the total. */
typedef enum
{
  ROLE_NONE,
  ROLE_PART,
  ROLE_TOTAL,
  N_ROLES,
} Role;

/* What one scan has found in one input. */
typedef struct
{
  double sums[N_RANGES];   /* of the requested rows */
  double balance[N_ROLES]; /* of the current thread */
  double worst_gap;        /* in any thread's balance */
  guint worst_thread;
} Account;

#define CS_TYPE_AUDITED_THREADS (cs_audited_threads_get_type ())
G_DECLARE_FINAL_TYPE (CsAuditedThreads, cs_audited_threads, CS, AUDITED_THREADS, GObject)

struct _CsAuditedThreads
{
  GObject parent_instance;

  GWeakRef experiment; /* it owns us */
  CsThreadSource *source;
  char *row_files;
  char *thread_files;

  GMutex lock;
  GPtrArray *ledgers; /* the oldest first */
};

typedef struct
{
  CsExperiment *experiment;
  const CsScanRequest *request;
  Account *accounts; /* by operand */
  CsCost balanced_cost;
  guint8 *roles;     /* by row, or NULL if threads are not balanced */
  guint range_shift; /* turns a row into its range */
} Scan;

static void cs_audited_threads_source_init (CsThreadSourceInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsAuditedThreads,
                               cs_audited_threads,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_THREAD_SOURCE,
                                                      cs_audited_threads_source_init))

void
cs_warn_of_thread_sum (CsWarnings *warnings, const char *files)
{
  cs_warnings_add_once (warnings, files, CS_WARNING_DAMAGE,
                        _ ("%s: the per-thread values do not add up to the summary. The database "
                           "is damaged, and numbers by thread or rank may be wrong."),
                        files);
}

static guint
count_threads (CsThreadSource *source)
{
  return cs_thread_list_get_length (cs_thread_source_get_threads (source));
}

/* Not so if files are missing, or another experiment group has a part of the same sum. */
static gboolean
holds_whole_sum (const CsExperiment *experiment, CsInput input)
{
  const GPtrArray *sources = cs_experiment_get_thread_sources (experiment);
  guint n_threads = 0;
  guint n_holders = 0;

  for (guint i = 0; i < sources->len; i++)
    {
      n_threads += count_threads (g_ptr_array_index (sources, i));
      n_holders += cs_thread_source_has_input (g_ptr_array_index (sources, i), input);
    }
  return n_holders == 1 && n_threads >= cs_experiment_get_info (experiment)->n_threads;
}

/* The summary's values in some rows. */
typedef struct
{
  double sum;
  double magnitude; /* what rounding errors are a fraction of */
  guint64 n_rows;
} Expected;

static inline void
expect (Expected *expected, double value)
{
  expected->sum += value;
  expected->magnitude += fabs (value);
  expected->n_rows++;
}

static void
compare_with_summary (CsAuditedThreads *self,
                      CsExperiment *experiment,
                      const char *files,
                      CsInput input,
                      double sum,
                      const Expected *expected)
{
  const CsPrecision *precision = &cs_experiment_get_info (experiment)->precision;
  const double slack = precision->tolerance * expected->magnitude;
  const double rounded_off =
    precision->lost_per_thread * (double) expected->n_rows * count_threads (self->source);

  if (isnan (expected->sum))
    return;

  if (isnan (sum) || sum > expected->sum + slack
      || (sum < expected->sum - slack - rounded_off && holds_whole_sum (experiment, input)))
    cs_warn_of_thread_sum (cs_experiment_get_warnings (experiment), files);
}

static CsColumn *
load_summary (CsExperiment *experiment, CsInput input, CsProgress *progress, GError **error)
{
  g_autoptr (GArray) inputs =
    g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (CsInput)), &input, 1);
  g_autoptr (GPtrArray) columns = cs_experiment_load_columns (experiment, inputs, progress, error);

  return columns != NULL ? g_ptr_array_steal_index (columns, 0) : NULL;
}

/* A caller may do without the values, as the overview does, and the user must still hear of it. */
static gboolean
fail_with_warning (CsExperiment *experiment, GError *cause, GError **error)
{
  if (g_error_matches (cause, CS_ERROR, CS_ERROR_DAMAGED))
    cs_warnings_add (cs_experiment_get_warnings (experiment), CS_WARNING_DAMAGE, "%s",
                     cause->message);
  g_propagate_error (error, cause);
  return FALSE;
}

static gboolean
cs_audited_threads_add_rows (CsThreadSource *source,
                             CsInput input,
                             const GArray *rows,
                             double *values,
                             CsProgress *progress,
                             GError **error)
{
  CsAuditedThreads *self = CS_AUDITED_THREADS (source);
  g_autoptr (CsExperiment) experiment = g_weak_ref_get (&self->experiment);
  const guint n_threads = count_threads (self->source);
  g_autofree double *read = NULL;
  g_autoptr (CsColumn) summary = NULL;
  Expected expected = { 0 };
  GError *cause = NULL;
  double sum = 0;

  if (experiment == NULL)
    return cs_thread_source_add_rows (self->source, input, rows, values, progress, error);

  read = g_new0 (double, n_threads + 1);
  if (!cs_thread_source_add_rows (self->source, input, rows, read, progress, &cause))
    return fail_with_warning (experiment, cause, error);

  for (guint i = 0; i < n_threads; i++)
    {
      values[i] += read[i];
      sum += read[i];
    }
  if (rows->len <= CS_AUDIT_FEW_ROWS && cs_thread_source_is_quick_by_row (self->source))
    return TRUE;

  summary = load_summary (experiment, input, progress, error);
  if (summary == NULL)
    return FALSE;

  for (guint i = 0; i < rows->len; i++)
    expect (&expected, cs_column_get_values (summary)[g_array_index (rows, CsRow, i)]);
  compare_with_summary (self, experiment, self->row_files, input, sum, &expected);
  return TRUE;
}

/* Ledgers */

static void
free_ledger (gpointer data)
{
  Ledger *ledger = data;

  g_bytes_unref (ledger->key);
  g_free (ledger->is_seen);
  g_free (ledger->sums);
  g_free (ledger);
}

static GBytes *
dup_ledger_key (const Scan *scan)
{
  const GArray *inputs = scan->request->inputs;
  GByteArray *key = g_byte_array_new ();

  g_byte_array_append (key, (const guint8 *) &inputs->len, sizeof inputs->len);
  g_byte_array_append (key, (const guint8 *) inputs->data, inputs->len * sizeof (CsInput));
  if (scan->request->is_requested != NULL)
    g_byte_array_append (key, scan->request->is_requested,
                         cs_experiment_get_tree (scan->experiment)->n_rows);
  return g_byte_array_free_to_bytes (key);
}

static gboolean
ledger_has_key (gconstpointer ledger, gconstpointer key)
{
  return g_bytes_equal (((const Ledger *) ledger)->key, key);
}

static Ledger *
find_ledger (const CsAuditedThreads *self, GBytes *key)
{
  guint position;

  return g_ptr_array_find_with_equal_func (self->ledgers, key, ledger_has_key, &position)
           ? g_ptr_array_index (self->ledgers, position)
           : NULL;
}

/* Whether the same values have been compared with the summary before. */
static gboolean
is_audited (CsAuditedThreads *self, GBytes *key)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);
  const Ledger *ledger = find_ledger (self, key);

  return ledger != NULL && ledger->n_seen == count_threads (self->source);
}

static gboolean
has_seen_any (const Ledger *ledger, const GArray *threads)
{
  for (guint i = 0; i < threads->len; i++)
    if (ledger->is_seen[g_array_index (threads, guint, i)])
      return TRUE;
  return FALSE;
}

/* If all threads have now been seen, it returns TRUE and leaves their sums in the accounts. */
static gboolean
enter_in_ledger (CsAuditedThreads *self, GBytes *key, const Scan *scan)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);
  const GArray *threads = scan->request->threads;
  const guint n_inputs = scan->request->inputs->len;
  const guint n_threads = count_threads (self->source);
  Ledger *ledger = find_ledger (self, key);

  if (ledger == NULL || has_seen_any (ledger, threads))
    {
      if (!g_ptr_array_remove (self->ledgers, ledger) && self->ledgers->len == MAX_LEDGERS)
        g_ptr_array_remove_index (self->ledgers, 0);
      ledger = g_new (Ledger, 1);
      *ledger = (Ledger){ g_bytes_ref (key), g_new0 (guint8, n_threads), 0,
                          g_new0 (double, (gsize) n_inputs *N_RANGES) };
      g_ptr_array_add (self->ledgers, ledger);
    }

  for (guint i = 0; i < threads->len; i++)
    ledger->is_seen[g_array_index (threads, guint, i)] = TRUE;
  ledger->n_seen += threads->len;
  for (gsize i = 0; i < n_inputs; i++)
    for (guint range = 0; range < N_RANGES; range++)
      scan->accounts[i].sums[range] = ledger->sums[i * N_RANGES + range] +=
        scan->accounts[i].sums[range];
  return ledger->n_seen == n_threads;
}

/* Scans */

static CsCost
get_cost (const Scan *scan, guint operand)
{
  return cs_experiment_get_input (scan->experiment,
                                  g_array_index (scan->request->inputs, CsInput, operand))
    ->cost;
}

/* Exclusive costs are preferred: leaves seldom hold all of an inclusive cost, and it takes reading
 * the summary to tell how much they may lack. */
static void
scan_init (Scan *scan)
{
  const CsTree *tree = cs_experiment_get_tree (scan->experiment);

  scan->accounts = g_new0 (Account, scan->request->inputs->len);
  scan->range_shift = g_bit_storage (tree->n_rows / N_RANGES);
  if (scan->request->is_requested != NULL || cs_experiment_get_info (scan->experiment)->is_flat)
    return;

  scan->balanced_cost = CS_COST_INCLUSIVE;
  for (guint i = 0; i < scan->request->inputs->len; i++)
    if (get_cost (scan, i) == CS_COST_EXCLUSIVE)
      scan->balanced_cost = CS_COST_EXCLUSIVE;

  scan->roles = g_new (guint8, tree->n_rows);
  for (CsRow row = 0; row < tree->n_rows; row++)
    scan->roles[row] = cs_audit_is_part (tree, row, scan->balanced_cost) ? ROLE_PART : ROLE_NONE;
  scan->roles[CS_ROOT_ROW] = ROLE_TOTAL;
}

static void
scan_clear (Scan *scan)
{
  g_free (scan->accounts);
  g_free (scan->roles);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scan, scan_clear)

static void
balance_thread (const Scan *scan, guint thread)
{
  const CsPrecision *precision = &cs_experiment_get_info (scan->experiment)->precision;

  for (guint i = 0; i < scan->request->inputs->len; i++)
    {
      Account *account = &scan->accounts[i];
      const double total = account->balance[ROLE_TOTAL];
      const double gap = fabs (total - account->balance[ROLE_PART]);

      if (get_cost (scan, i) == scan->balanced_cost && gap > account->worst_gap
          && gap > precision->tolerance * fabs (total))
        {
          account->worst_gap = gap;
          account->worst_thread = thread;
        }
      memset (account->balance, 0, sizeof account->balance);
    }
}

static void
audit_thread_cb (guint step, const GArray *cells, gpointer user_data)
{
  const Scan scan = *(const Scan *) user_data;
  const guint8 *is_requested = scan.request->is_requested;

  for (guint i = 0; i < cells->len; i++)
    {
      const CsCell cell = g_array_index (cells, CsCell, i);
      Account *account = &scan.accounts[cell.operand];

      if (is_requested == NULL || is_requested[cell.row])
        account->sums[cell.row >> scan.range_shift] += cell.value;
      if (scan.roles != NULL)
        account->balance[scan.roles[cell.row]] += cell.value;
    }

  if (scan.roles != NULL)
    balance_thread (user_data, g_array_index (scan.request->threads, guint, step));
  scan.request->func (step, cells, scan.request->user_data);
}

/* Cost may lie in no part, as after pruning. But one thread cannot have more of it than all. */
static void
judge_balance (CsAuditedThreads *self,
               const Scan *scan,
               const Account *account,
               const double *summary)
{
  const CsExperiment *experiment = scan->experiment;
  const CsPrecision *precision = &cs_experiment_get_info (experiment)->precision;
  const CsTree *tree = cs_experiment_get_tree (experiment);
  const double total = summary[CS_ROOT_ROW];
  const double allowed = fabs (total - cs_audit_add_up_parts (tree, summary, scan->balanced_cost))
                         + precision->tolerance * fabs (total)
                         + precision->lost_per_thread * tree->n_rows;
  g_autofree char *label = NULL;

  if (!(account->worst_gap > allowed))
    return;

  label =
    cs_thread_list_dup_label (cs_thread_source_get_threads (self->source), account->worst_thread);
  cs_warnings_add_once (cs_experiment_get_warnings (experiment), self->thread_files,
                        CS_WARNING_DAMAGE,
                        _ ("%s: the values of %s do not add up to its total. The database is "
                           "damaged, and numbers by thread or rank may be wrong."),
                        self->thread_files, label);
}

static void
judge_sum (CsAuditedThreads *self, const Scan *scan, guint operand, const double *summary)
{
  const guint8 *is_requested = scan->request->is_requested;
  const CsRow n_rows = cs_experiment_get_tree (scan->experiment)->n_rows;
  Expected expected[N_RANGES] = { 0 };

  for (CsRow row = 0; row < n_rows; row++)
    if (is_requested == NULL || is_requested[row])
      expect (&expected[row >> scan->range_shift], summary[row]);
  for (guint range = 0; range < N_RANGES; range++)
    compare_with_summary (self, scan->experiment, self->thread_files,
                          g_array_index (scan->request->inputs, CsInput, operand),
                          scan->accounts[operand].sums[range], &expected[range]);
}

static gboolean
judge_scan (CsAuditedThreads *self,
            const Scan *scan,
            gboolean has_all_threads,
            CsProgress *progress,
            GError **error)
{
  const GArray *inputs = scan->request->inputs;
  g_autoptr (GPtrArray) columns = NULL;
  gboolean needs_summary = has_all_threads;

  for (guint i = 0; i < inputs->len; i++)
    needs_summary |= scan->accounts[i].worst_gap > 0;
  if (!needs_summary)
    return TRUE;

  columns = cs_experiment_load_columns (scan->experiment, inputs, progress, error);
  for (guint i = 0; columns != NULL && i < inputs->len; i++)
    {
      const double *summary = cs_column_get_values (g_ptr_array_index (columns, i));

      if (scan->accounts[i].worst_gap > 0)
        judge_balance (self, scan, &scan->accounts[i], summary);
      if (has_all_threads)
        judge_sum (self, scan, i, summary);
    }
  return columns != NULL;
}

static gboolean
cs_audited_threads_scan (CsThreadSource *source,
                         const CsScanRequest *request,
                         CsProgress *progress,
                         GError **error)
{
  CsAuditedThreads *self = CS_AUDITED_THREADS (source);
  g_autoptr (CsExperiment) experiment = g_weak_ref_get (&self->experiment);
  g_auto (Scan) scan = { experiment, request };
  g_autoptr (GBytes) key = experiment != NULL ? dup_ledger_key (&scan) : NULL;
  CsScanRequest audited = *request;
  GError *cause = NULL;

  if (experiment == NULL || is_audited (self, key))
    return cs_thread_source_scan (self->source, request, progress, error);

  scan_init (&scan);
  audited.func = audit_thread_cb;
  audited.user_data = &scan;
  if (!cs_thread_source_scan (self->source, &audited, progress, &cause))
    return fail_with_warning (experiment, cause, error);
  return judge_scan (self, &scan, enter_in_ledger (self, key, &scan), progress, error);
}

static guint
cs_audited_threads_get_group (CsThreadSource *source)
{
  return cs_thread_source_get_group (CS_AUDITED_THREADS (source)->source);
}

static CsThreadList *
cs_audited_threads_get_threads (CsThreadSource *source)
{
  return cs_thread_source_get_threads (CS_AUDITED_THREADS (source)->source);
}

static gboolean
cs_audited_threads_has_input (CsThreadSource *source, CsInput input)
{
  return cs_thread_source_has_input (CS_AUDITED_THREADS (source)->source, input);
}

static gboolean
cs_audited_threads_is_quick_by_row (CsThreadSource *source)
{
  return cs_thread_source_is_quick_by_row (CS_AUDITED_THREADS (source)->source);
}

static gboolean
cs_audited_threads_verify (CsThreadSource *source, CsProgress *progress, GError **error)
{
  return cs_thread_source_verify (CS_AUDITED_THREADS (source)->source, progress, error);
}

static void
cs_audited_threads_source_init (CsThreadSourceInterface *iface)
{
  iface->get_group = cs_audited_threads_get_group;
  iface->get_threads = cs_audited_threads_get_threads;
  iface->has_input = cs_audited_threads_has_input;
  iface->is_quick_by_row = cs_audited_threads_is_quick_by_row;
  iface->add_rows = cs_audited_threads_add_rows;
  iface->scan = cs_audited_threads_scan;
  iface->verify = cs_audited_threads_verify;
}

static void
cs_audited_threads_finalize (GObject *object)
{
  CsAuditedThreads *self = CS_AUDITED_THREADS (object);

  g_weak_ref_clear (&self->experiment);
  g_clear_object (&self->source);
  g_clear_pointer (&self->row_files, g_free);
  g_clear_pointer (&self->thread_files, g_free);
  g_clear_pointer (&self->ledgers, g_ptr_array_unref);
  g_mutex_clear (&self->lock);

  G_OBJECT_CLASS (cs_audited_threads_parent_class)->finalize (object);
}

static void
cs_audited_threads_class_init (CsAuditedThreadsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_audited_threads_finalize;
}

static void
cs_audited_threads_init (CsAuditedThreads *self)
{
  g_mutex_init (&self->lock);
  self->ledgers = g_ptr_array_new_with_free_func (free_ledger);
}

void
cs_add_audited_threads (CsExperiment *experiment,
                        CsThreadSource *source,
                        const char *row_files,
                        const char *thread_files)
{
  g_autoptr (CsAuditedThreads) self = g_object_new (CS_TYPE_AUDITED_THREADS, NULL);

  g_weak_ref_init (&self->experiment, experiment);
  self->source = g_object_ref (source);
  self->row_files = g_strdup (row_files);
  self->thread_files = g_strdup (thread_files);
  cs_experiment_add_thread_source (experiment, CS_THREAD_SOURCE (self));
}
