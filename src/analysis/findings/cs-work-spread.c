#include "analysis/findings/cs-work-spread.h"

#include <glib/gi18n.h>

#include "model/cs-tally.h"

/* What a row's inclusive value does to the work of functions. */
typedef struct
{
  CsRow owner;      /* the nearest call at or above the row; the root if there is none */
  CsRow caller;     /* of a call, the next one up that its work is part of */
  gint8 to_owners;  /* the sign with which the value goes to all the calls above the row */
  gboolean is_call; /* an outermost frame of an own function */
} Role;

struct _CsWorkSpread
{
  const CsSurvey *survey;
  const CsThreadPlan *plan;
  Role *roles;

  guint n_procedures;
  CsSubtotal *calls;
  double *max;
  double *sum;

  gboolean *is_counted; /* by group */
  guint n_counted;
  double slowest;
};

typedef struct
{
  CsWorkSpread *spread;
  const GArray *threads;
  CsTally *tally; /* a slot for each procedure, and one more for the root */
} Scan;

/* The functions with which a thread enters the program's own code. */
static gboolean *
find_thread_starts (const CsWorkSpread *self)
{
  const CsTree *tree = self->survey->tree;
  gboolean *is_start = g_new0 (gboolean, self->n_procedures);

  for (CsRow row = 1; row < tree->n_rows;)
    if (cs_survey_is_own_frame (self->survey, row))
      {
        is_start[tree->procedure[row]] = TRUE;
        row = tree->end[row];
      }
    else
      row++;
  return is_start;
}

static void
assign_roles (CsWorkSpread *self)
{
  const CsSurvey *survey = self->survey;
  const CsTree *tree = survey->tree;
  const gboolean is_by_thread =
    cs_thread_list_get_grouping (self->plan->groups) == CS_GROUPING_THREAD;
  g_autofree gboolean *is_start = find_thread_starts (self);
  g_autofree CsRow *covered_until = g_new0 (CsRow, self->n_procedures);

  for (CsRow row = 1; row < tree->n_rows; row++)
    {
      const CsRow parent = tree->parent[row];
      const CsProcedureId procedure = tree->procedure[row];
      const gboolean is_work = survey->waiting[row] == CS_WAITING_NONE;
      const gboolean is_in_work = survey->waiting[parent] == CS_WAITING_NONE;
      Role *role = &self->roles[row];

      role->owner = self->roles[parent].owner;
      role->to_owners = (gint8) (is_work - is_in_work);
      if (!cs_survey_is_own_frame (survey, row) || row < covered_until[procedure])
        continue;

      covered_until[procedure] = tree->end[row];
      cs_subtotal_add (&self->calls[procedure], row, survey->costs[row]);

      /* Only the main thread has the callers of a parallel region on its stack. Its part of the
       * region would make them all look serial. */
      if (is_by_thread && is_start[procedure])
        *role = (Role){ row, CS_ROOT_ROW, (gint8) -is_in_work, TRUE };
      else
        *role = (Role){ row, role->owner, role->to_owners, TRUE };
    }
}

static CsRow
get_first_owner (const CsWorkSpread *self, CsRow row)
{
  return self->roles[row].to_owners != 0 ? self->roles[self->survey->tree->parent[row]].owner
                                         : CS_ROOT_ROW;
}

static double
evaluate (const CsWorkSpread *self, const double *operands)
{
  if (cs_formula_get_plain_input (self->plan->formula) != CS_NO_INPUT)
    return operands[0];
  return cs_thread_plan_evaluate (self->plan, &(CsPlanOperands){ { operands } });
}

static void
finish_group (const Scan *scan, guint group)
{
  CsWorkSpread *self = scan->spread;

  for (guint32 i = 0; i < scan->tally->n_touched; i++)
    {
      const guint32 slot = scan->tally->touched[i];
      const double work = evaluate (self, cs_tally_get (scan->tally, slot));

      if (slot < self->n_procedures)
        {
          self->max[slot] = MAX (self->max[slot], work);
          self->sum[slot] += work;
          self->is_counted[group] = TRUE;
        }
    }

  if (self->is_counted[group])
    {
      self->n_counted++;
      self->slowest =
        fmax (self->slowest, evaluate (self, cs_tally_get (scan->tally, self->n_procedures)));
    }
  cs_tally_clear (scan->tally);
}

static guint
get_group (const Scan *scan, guint step)
{
  return scan->spread->plan->group_of_thread[g_array_index (scan->threads, guint, step)];
}

static void
add_thread_cb (guint step, const GArray *cells, gpointer user_data)
{
  const Scan *scan = user_data;
  const CsWorkSpread *self = scan->spread;
  const CsProcedureId *procedures = self->survey->tree->procedure;

  for (guint i = 0; i < cells->len; i++)
    {
      const CsCell *cell = &g_array_index (cells, CsCell, i);
      const Role *role = &self->roles[cell->row];

      if (cell->value == 0)
        continue;
      if (cell->row == CS_ROOT_ROW)
        cs_tally_add (scan->tally, self->n_procedures, cell->operand, cell->value);
      if (role->is_call)
        cs_tally_add (scan->tally, procedures[cell->row], cell->operand, cell->value);
      for (CsRow call = get_first_owner (self, cell->row); call != CS_ROOT_ROW;
           call = self->roles[call].caller)
        cs_tally_add (scan->tally, procedures[call], cell->operand, role->to_owners * cell->value);
    }

  if (step + 1 == scan->threads->len || get_group (scan, step + 1) != get_group (scan, step))
    finish_group (scan, get_group (scan, step));
}

static int
compare_groups (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const guint *group_of_thread = user_data;

  return cs_row_compare (&group_of_thread[*(const guint *) a],
                         &group_of_thread[*(const guint *) b]);
}

static gboolean
scan_threads (CsWorkSpread *self, CsProgress *progress, GError **error)
{
  const CsThreadPlan *plan = self->plan;
  g_autoptr (GArray) threads =
    cs_thread_list_dup_positions (cs_thread_source_get_threads (plan->source));
  g_autoptr (CsTally) tally = cs_tally_new (self->n_procedures + 1, plan->inputs->len);
  g_autofree guint8 *is_wanted = g_new (guint8, self->survey->tree->n_rows);
  Scan scan = { self, threads, tally };
  const CsScanRequest request = { plan->inputs, threads, is_wanted, add_thread_cb, &scan };

  for (CsRow row = 0; row < self->survey->tree->n_rows; row++)
    is_wanted[row] =
      row == CS_ROOT_ROW || self->roles[row].is_call || self->roles[row].to_owners != 0;
  g_array_sort_with_data (threads, compare_groups, plan->group_of_thread);
  cs_progress_begin (progress, _ ("Looking for imbalance"));
  return cs_thread_source_scan (plan->source, &request, progress, error);
}

CsWorkSpread *
cs_work_spread_new (const CsSurvey *survey,
                    const CsThreadPlan *plan,
                    CsProgress *progress,
                    GError **error)
{
  const guint n_procedures = cs_symbols_get_n_procedures (survey->tree->symbols);
  g_autoptr (CsWorkSpread) self = g_new (CsWorkSpread, 1);

  *self = (CsWorkSpread){
    .survey = survey,
    .plan = plan,
    .roles = g_new0 (Role, survey->tree->n_rows),
    .n_procedures = n_procedures,
    .calls = g_new0 (CsSubtotal, n_procedures),
    .max = g_new0 (double, n_procedures),
    .sum = g_new0 (double, n_procedures),
    .is_counted = g_new0 (gboolean, plan->n_groups),
  };
  assign_roles (self);
  return scan_threads (self, progress, error) ? g_steal_pointer (&self) : NULL;
}

void
cs_work_spread_free (CsWorkSpread *self)
{
  g_free (self->roles);
  g_free (self->calls);
  g_free (self->max);
  g_free (self->sum);
  g_free (self->is_counted);
  g_free (self);
}

guint
cs_work_spread_count_groups (const CsWorkSpread *self)
{
  return self->n_counted;
}

double
cs_work_spread_get_slowest (const CsWorkSpread *self)
{
  return self->slowest;
}

CsRow
cs_work_spread_get_context (const CsWorkSpread *self, CsProcedureId procedure)
{
  return self->calls[procedure].context;
}

double
cs_work_spread_get_lost (const CsWorkSpread *self, CsProcedureId procedure)
{
  return self->max[procedure] - self->sum[procedure] / self->n_counted;
}

static void
list_terms (const CsWorkSpread *self, CsProcedureId procedure, GArray *added, GArray *taken)
{
  const CsTree *tree = self->survey->tree;
  g_autofree guint8 *is_within = g_new0 (guint8, tree->n_rows); /* by call */

  for (CsRow row = 1; row < tree->n_rows; row++)
    {
      const Role *role = &self->roles[row];

      if (role->is_call)
        is_within[row] = tree->procedure[row] == procedure || is_within[role->caller];
      if (role->is_call && tree->procedure[row] == procedure)
        g_array_append_val (added, row);
      else if (is_within[get_first_owner (self, row)])
        g_array_append_vals (role->to_owners > 0 ? added : taken, &row, 1);
    }
}

/* Adds the rows' values, times @sign, to @operands: one for each input of each group. */
static gboolean
add_rows (const CsThreadPlan *plan,
          const GArray *rows,
          int sign,
          double *operands,
          CsProgress *progress,
          GError **error)
{
  const guint n_threads = cs_thread_list_get_length (cs_thread_source_get_threads (plan->source));

  for (guint i = 0; i < plan->inputs->len && rows->len > 0; i++)
    {
      g_autofree double *values = g_new0 (double, n_threads);

      if (!cs_thread_source_add_rows (plan->source, g_array_index (plan->inputs, CsInput, i), rows,
                                      values, progress, error))
        return FALSE;
      for (guint thread = 0; thread < n_threads; thread++)
        operands[(gsize) plan->group_of_thread[thread] * plan->inputs->len + i] +=
          sign * values[thread];
    }
  return TRUE;
}

gboolean
cs_work_spread_read (const CsWorkSpread *self,
                     CsProcedureId procedure,
                     CsSpread *spread,
                     CsProgress *progress,
                     GError **error)
{
  const CsThreadPlan *plan = self->plan;
  g_autoptr (GArray) added = g_array_new (FALSE, FALSE, sizeof (CsRow));
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (CsRow));
  g_autofree double *operands = g_new0 (double, (gsize) plan->n_groups * plan->inputs->len);
  g_autofree double *work = g_new (double, plan->n_groups);

  list_terms (self, procedure, added, taken);
  if (!add_rows (plan, added, 1, operands, progress, error)
      || !add_rows (plan, taken, -1, operands, progress, error))
    return FALSE;

  for (guint i = 0; i < plan->n_groups; i++)
    work[i] = self->is_counted[i] ? evaluate (self, operands + (gsize) i * plan->inputs->len) : NAN;
  *spread = cs_spread_compute (work, plan->n_groups);
  return TRUE;
}
