#include "formats/v4/cs-v4-summary.h"

#include <glib/gi18n.h>

#include "formats/v4/cs-v4-statistics.h"
#include "model/cs-bulk.h"
#include "model/cs-column.h"

struct _CsV4Summary
{
  GObject parent_instance;

  CsV4Database *database;
};

/* Where the values under one key go. */
typedef struct
{
  gboolean is_requested;
  CsV4Scope scope;
  double *inclusive;
  double *exclusive;
  double *exclusive_total; /* the root's own cost is shown as the whole */
} Target;

/* A value that also counts for the split lines above its row, which another part may be adding to.
 */
typedef struct
{
  const Target *target;
  CsRow row;
  double value;
} Leftover;

typedef struct
{
  const CsV4Database *database;
  const Target *targets;
  gboolean is_root_only;
  CsProgress *progress;
  GPtrArray *leftovers; /* an array of Leftover for each part */
} Pass;

static void cs_v4_summary_source_init (CsSummarySourceInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsV4Summary,
                               cs_v4_summary,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_SUMMARY_SOURCE,
                                                      cs_v4_summary_source_init))

static gboolean
is_stored (const CsV4Database *database, const CsV4Input *input)
{
  return cs_v4_input_is_sum (input)
         && cs_v4_metric_has_sums (cs_v4_database_get_metric (database, input->metric));
}

static void
aim (Target *targets, const CsV4Database *database, const CsColumnRequest *request)
{
  const CsV4Input *input = cs_v4_database_get_input (database, request->input);
  const CsV4Key *keys =
    cs_v4_database_get_metric (database, input->metric)->summary_keys[CS_V4_SUM];
  const CsV4Scope exclusive =
    keys[CS_V4_LEX_AWARE] != CS_V4_NO_KEY ? CS_V4_LEX_AWARE : CS_V4_FUNCTION;

  for (CsV4Scope scope = 0; scope < CS_V4_N_SCOPES; scope++)
    if (keys[scope] != CS_V4_NO_KEY)
      {
        Target *target = &targets[keys[scope]];

        target->is_requested = TRUE;
        target->scope = scope;
        if (input->cost == CS_COST_INCLUSIVE && scope != CS_V4_LEX_AWARE)
          target->inclusive = request->values;
        else if (input->cost == CS_COST_EXCLUSIVE && scope == exclusive)
          target->exclusive = request->values;
        else if (input->cost == CS_COST_EXCLUSIVE && scope == CS_V4_EXECUTION)
          target->exclusive_total = request->values;
      }
}

static inline void
add_inclusive (const CsV4Database *database,
               const Target *target,
               CsRow row,
               CsRow to,
               double value)
{
  const int weight = cs_v4_database_weigh (database, row, target->scope, to);

  if (weight != 0)
    target->inclusive[to] += weight * value;
}

static inline void
scatter (const CsV4Database *database,
         const Target *target,
         CsRow row,
         double value,
         GArray *leftovers)
{
  double *exclusive = row == CS_ROOT_ROW ? target->exclusive_total : target->exclusive;

  if (exclusive != NULL)
    exclusive[row] = value;
  if (target->inclusive == NULL)
    return;

  /* A row takes one scope. Adding would first read a fresh page, and so fault twice. */
  if (cs_v4_database_weigh (database, row, target->scope, row) != 0)
    target->inclusive[row] = value;
  if (cs_v4_database_get_split_parent (database, row) != CS_NO_ROW)
    g_array_append_vals (leftovers, &(Leftover){ target, row, value }, 1);
}

static gboolean
read_part (guint part, guint n_parts, gpointer user_data, GError **error)
{
  const Pass pass = *(const Pass *) user_data;
  GArray *leftovers = g_ptr_array_index (pass.leftovers, part);
  g_autoptr (CsV4Scan) scan = cs_v4_scan_new (pass.database->profiles);

  cs_v4_scan_begin (scan, pass.database->profiles, CS_V4_SUMMARY_PROFILE);
  cs_v4_scan_narrow (scan, part, n_parts);
  while (cs_v4_scan_next_context (scan) && !(pass.is_root_only && scan->id != 0))
    {
      const CsRow row = cs_v4_database_find_row (pass.database, scan->id);
      CsV4Pairs pairs;

      while (row != CS_NO_ROW && cs_v4_scan_next_pairs (scan, &pairs))
        for (const guint8 *pair = pairs.start; pair < pairs.end; pair += CS_V4_VALUE_SIZE)
          if (pass.targets[cs_v4_pair_get_key (pair)].is_requested)
            scatter (pass.database, &pass.targets[cs_v4_pair_get_key (pair)], row,
                     cs_v4_pair_get_value (pair), leftovers);

      if (!cs_v4_scan_report (scan, pass.progress, error))
        return FALSE;
    }
  return cs_v4_scan_check (scan, error);
}

static void
add_leftovers (const CsV4Database *database, const GArray *leftovers)
{
  for (guint i = 0; i < leftovers->len; i++)
    {
      const Leftover *leftover = &g_array_index (leftovers, Leftover, i);

      for (CsRow line = leftover->row;
           (line = cs_v4_database_get_split_parent (database, line)) != CS_NO_ROW;)
        add_inclusive (database, leftover->target, leftover->row, line, leftover->value);
    }
}

static gboolean
read_sums (const CsV4Database *database,
           const Target *targets,
           gboolean is_root_only,
           CsProgress *progress,
           GError **error)
{
  const guint n_parts = cs_bulk_count_parts (is_root_only ? 1 : database->tree->n_rows);
  g_autoptr (GPtrArray) leftovers = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  Pass pass = { database, targets, is_root_only, progress, leftovers };

  for (guint part = 0; part < n_parts; part++)
    g_ptr_array_add (leftovers, g_array_new (FALSE, FALSE, sizeof (Leftover)));

  cs_progress_begin (progress, _ ("Reading values"));
  if (!cs_bulk_run (n_parts, read_part, &pass, error))
    return FALSE;

  for (guint part = 0; part < n_parts; part++)
    add_leftovers (database, g_ptr_array_index (leftovers, part));
  return TRUE;
}

/* Without "function" values, a line's own cost cannot be separated from that of its calls. */
static void
mark_unknown_lines (const CsV4Database *database, const CsColumnRequest *request)
{
  const CsV4Metric *metric = cs_v4_database_get_metric (
    database, cs_v4_database_get_input (database, request->input)->metric);

  if (metric->thread_keys[CS_V4_FUNCTION] != CS_V4_NO_KEY)
    return;

  for (CsRow row = 0; row < database->tree->n_rows; row++)
    if (database->row_flags[row] & CS_V4_ROW_SPLIT)
      request->values[row] = NAN;
}

/* Early databases have no "lex_aware", and "function" includes the loops inside a loop. */
static void
subtract_inner_loops (const CsV4Database *database, const CsColumnRequest *request)
{
  const CsV4Input *input = cs_v4_database_get_input (database, request->input);
  const CsV4Metric *metric = cs_v4_database_get_metric (database, input->metric);
  const CsTree *tree = database->tree;

  if (input->cost != CS_COST_EXCLUSIVE || !is_stored (database, input)
      || metric->summary_keys[CS_V4_SUM][CS_V4_LEX_AWARE] != CS_V4_NO_KEY)
    return;

  for (CsRow loop = 0; loop < tree->n_rows; loop++)
    if (tree->kind[loop] == CS_KIND_LOOP)
      {
        double inner = 0;

        for (CsRow child = loop + 1; child < tree->end[loop]; child = tree->end[child])
          inner += tree->kind[child] == CS_KIND_LOOP ? request->values[child] : 0;
        request->values[loop] = cs_value_add (request->values[loop], -inner);
      }
}

static gboolean
read_inputs (const CsV4Database *database,
             const CsColumnRequest *requests,
             guint n_requests,
             gboolean is_root_only,
             CsProgress *progress,
             GError **error)
{
  g_autofree Target *targets = g_new0 (Target, CS_V4_N_KEYS);
  g_autofree CsColumnRequest *computed = g_new (CsColumnRequest, n_requests);
  guint n_computed = 0;

  for (guint i = 0; i < n_requests; i++)
    if (is_stored (database, cs_v4_database_get_input (database, requests[i].input)))
      aim (targets, database, &requests[i]);
    else
      computed[n_computed++] = requests[i];

  if (n_computed < n_requests && !read_sums (database, targets, is_root_only, progress, error))
    return FALSE;
  return cs_v4_compute_statistics (database, computed, n_computed, is_root_only, progress, error);
}

static gboolean
cs_v4_summary_read (CsSummarySource *source,
                    const CsColumnRequest *requests,
                    guint n_requests,
                    CsProgress *progress,
                    GError **error)
{
  const CsV4Database *database = CS_V4_SUMMARY (source)->database;

  if (!read_inputs (database, requests, n_requests, FALSE, progress, error))
    return FALSE;

  for (guint i = 0; i < n_requests; i++)
    {
      mark_unknown_lines (database, &requests[i]);
      subtract_inner_loops (database, &requests[i]);
    }
  return TRUE;
}

double *
cs_v4_summary_read_totals (const CsV4Summary *self, CsProgress *progress, GError **error)
{
  const guint n_inputs = self->database->inputs->len;
  g_autofree double *totals = g_new0 (double, n_inputs + 1);
  g_autofree CsColumnRequest *requests = g_new (CsColumnRequest, n_inputs);

  for (CsInput input = 0; input < n_inputs; input++)
    requests[input] = (CsColumnRequest){ input, &totals[input] };

  if (!read_inputs (self->database, requests, n_inputs, TRUE, progress, error))
    return NULL;
  return g_steal_pointer (&totals);
}

static void
cs_v4_summary_source_init (CsSummarySourceInterface *iface)
{
  iface->read = cs_v4_summary_read;
}

static void
cs_v4_summary_finalize (GObject *object)
{
  g_clear_pointer (&CS_V4_SUMMARY (object)->database, cs_v4_database_unref);

  G_OBJECT_CLASS (cs_v4_summary_parent_class)->finalize (object);
}

static void
cs_v4_summary_class_init (CsV4SummaryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_v4_summary_finalize;
}

static void
cs_v4_summary_init (CsV4Summary *self)
{
}

CsV4Summary *
cs_v4_summary_new (CsV4Database *database)
{
  CsV4Summary *self = g_object_new (CS_TYPE_V4_SUMMARY, NULL);

  self->database = cs_v4_database_ref (database);
  return self;
}
