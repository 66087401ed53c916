#include "analysis/cs-calls.h"

#include <glib/gi18n.h>

#include "analysis/cs-function.h"
#include "model/cs-compare.h"
#include "model/cs-error.h"

#define N_RELATIONS (CS_RELATION_CALLEE + 1)

/* A frame whose cost counts for a call. Calls are numbered from 1. */
typedef struct
{
  guint32 call;
  CsRow context;
  guint8 is_nested;     /* in another frame of that call, which has its inclusive cost already */
  guint8 is_subtracted; /* it is the function's, called back from below that callee */
} Term;

/* The work of making a CsCalls. */
typedef struct
{
  CsCalls *result;
  const CsTree *tree;
  CsProcedureId *functions;
  guint32 *numbers; /* by function and relation: its call, or 0 */
  GArray *terms;

  GPtrArray *columns;
  const double **values; /* by input */
  GPtrArray *sums;       /* by input: doubles by call, with the function's total at 0 */
} Ledger;

static void
ledger_clear (Ledger *self)
{
  g_free (self->functions);
  g_free (self->numbers);
  g_array_unref (self->terms);
  g_clear_pointer (&self->columns, g_ptr_array_unref);
  g_free (self->values);
  g_ptr_array_unref (self->sums);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Ledger, ledger_clear)

static CsCall *
get_call (const Ledger *self, guint32 number)
{
  return &g_array_index (self->result->calls, CsCall, number - 1);
}

static guint32
number_call (const Ledger *self, CsRelation relation, CsRow row)
{
  const CsProcedureId function = self->functions[self->tree->procedure[row]];
  guint32 *number = &self->numbers[(gsize) function * N_RELATIONS + relation];

  if (*number == 0)
    {
      const CsCall call = { relation, cs_tree_describe_procedure (self->tree, function), row };

      *number = g_array_append_vals (self->result->calls, &call, 1)->len;
    }
  return *number;
}

static void
add_term (const Ledger *self, Term term)
{
  g_array_append_val (self->terms, term);
}

static gboolean
is_in_stack (CsKind kind)
{
  return cs_kind_is_frame (kind) || kind == CS_KIND_ENTRY || kind == CS_KIND_ROOT;
}

static CsRow
find_caller (const CsTree *tree, CsRow row)
{
  do
    row = tree->parent[row];
  while (row != CS_NO_ROW && !is_in_stack (tree->kind[row]));
  return row;
}

/* @callees gets, for each row below @outermost, the callee that it lies in, or 0. */
static void
list_terms_below (const Ledger *self, CsRow outermost, const guint8 *is_member, guint32 *callees)
{
  const CsTree *tree = self->tree;
  const guint32 caller = outermost != CS_ROOT_ROW
                           ? number_call (self, CS_RELATION_CALLER, find_caller (tree, outermost))
                           : 0;

  for (CsRow row = outermost; row < tree->end[outermost]; row++)
    {
      const guint32 callee = row != outermost ? callees[tree->parent[row]] : 0;

      if (row == CS_ROOT_ROW)
        continue;
      if (is_member[row])
        {
          add_term (self, (Term){ caller, row, .is_nested = row != outermost });
          add_term (self, (Term){ number_call (self, CS_RELATION_SELF, row), row });
          if (callee != 0)
            add_term (self, (Term){ callee, row, .is_subtracted = TRUE });
        }
      else if (callee == 0 && is_in_stack (tree->kind[row]))
        {
          callees[row] = number_call (self, CS_RELATION_CALLEE, row);
          add_term (self, (Term){ callees[row], row });
        }
      else
        callees[row] = callee;
    }
}

static void
list_terms (const Ledger *self, const CsContextSet *function)
{
  const GArray *members = cs_context_set_get_rows (function, CS_COST_EXCLUSIVE);
  const GArray *outermost = cs_context_set_get_rows (function, CS_COST_INCLUSIVE);
  g_autofree guint8 *is_member = g_new0 (guint8, self->tree->n_rows);
  g_autofree guint32 *callees = g_new0 (guint32, self->tree->n_rows);
  const CsCall pruned = { CS_RELATION_CALLEE,
                          { CS_KIND_OTHER, "<other>", "", "", 0, "" },
                          CS_NO_ROW };

  for (guint i = 0; i < members->len; i++)
    is_member[g_array_index (members, CsRow, i)] = TRUE;
  for (guint i = 0; i < outermost->len; i++)
    list_terms_below (self, g_array_index (outermost, CsRow, i), is_member, callees);
  g_array_append_val (self->result->calls, pruned);
}

static CsInput
find_self_input (const Ledger *self, CsInput input)
{
  return cs_experiment_find_sum_input (self->result->experiment, input, CS_COST_EXCLUSIVE);
}

/* The function's own part of an inclusive input is in the exclusive one, so this loads both. */
static gboolean
load_values (Ledger *self, const GArray *inputs, CsProgress *progress, GError **error)
{
  g_autoptr (GArray) all = g_array_copy ((GArray *) inputs);

  for (guint i = 0; i < inputs->len; i++)
    {
      const CsInput partner = find_self_input (self, g_array_index (inputs, CsInput, i));
      g_autoptr (CsFormula) formula =
        partner != CS_NO_INPUT ? cs_formula_new_input (partner) : NULL;

      if (formula != NULL)
        cs_formula_collect_inputs (formula, all);
    }

  self->columns = cs_experiment_load_columns (self->result->experiment, all, progress, error);
  for (guint i = 0; self->columns != NULL && i < all->len; i++)
    self->values[g_array_index (all, CsInput, i)] = cs_column_get_values (self->columns->pdata[i]);
  return self->columns != NULL;
}

static double *
add_up (const Ledger *self, const CsContextSet *function, CsInput input)
{
  const CsInputInfo *info = cs_experiment_get_input (self->result->experiment, input);
  const CsPrecision *precision = &cs_experiment_get_info (self->result->experiment)->precision;
  const gboolean is_inclusive = info->cost == CS_COST_INCLUSIVE;
  const CsInput own = is_inclusive ? find_self_input (self, input) : input;
  const guint n_calls = self->result->calls->len;
  g_autofree double *subtracted = g_new0 (double, n_calls + 1);
  double *sums = g_new0 (double, n_calls + 1);
  double explained = 0;

  sums[0] =
    info->is_additive ? cs_context_set_add_up (function, info->cost, self->values[input]) : NAN;
  for (guint i = 0; i < self->terms->len; i++)
    {
      const Term *term = &g_array_index (self->terms, Term, i);
      const CsInput source =
        get_call (self, term->call)->relation == CS_RELATION_SELF ? own : input;

      if (is_inclusive ? !term->is_nested : !term->is_subtracted)
        (term->is_subtracted ? subtracted : sums)[term->call] +=
          info->is_additive && source != CS_NO_INPUT ? self->values[source][term->context] : NAN;
    }

  for (guint32 call = 1; call < n_calls; call++)
    {
      sums[call] = cs_precision_subtract (precision, sums[call], subtracted[call]);
      explained += get_call (self, call)->relation != CS_RELATION_CALLER ? sums[call] : 0;
    }

  /* The root has no self cost to show what lies right in it. */
  if (is_inclusive && (precision->may_be_pruned || cs_context_set_contains (function, CS_ROOT_ROW)))
    sums[n_calls] = fmax (cs_precision_subtract (precision, sums[0], explained), 0);
  return sums;
}

typedef struct
{
  const Ledger *ledger;
  guint32 call;
} Cell;

/* To a formula, the function is the parent of its calls. */
static double
get_operand (CsInput input, CsPlace place, gconstpointer user_data)
{
  const Cell *cell = user_data;

  if (input == CS_NO_INPUT)
    return place == CS_PLACE_ROW && cell->call != 0;
  if (place == CS_PLACE_ROOT)
    return cell->ledger->values[input][CS_ROOT_ROW];
  return (
    (const double *) cell->ledger->sums->pdata[input])[place == CS_PLACE_ROW ? cell->call : 0];
}

static double
get_root_operand (CsInput input, CsPlace place, gconstpointer cell)
{
  return get_operand (input, CS_PLACE_ROOT, cell);
}

static double *
evaluate (const GPtrArray *metrics, CsOperandFunc func, Cell cell)
{
  double *values = g_new (double, metrics->len);

  for (guint i = 0; i < metrics->len; i++)
    values[i] = cs_formula_evaluate (cs_metric_get_info (metrics->pdata[i])->formula, func, &cell);
  return values;
}

static void
choose_contexts (const Ledger *self, CsRow anchor, const double *weights)
{
  g_autofree double *best = g_new0 (double, self->result->calls->len + 1);
  g_autofree guint8 *is_near = g_new0 (guint8, self->result->calls->len + 1);

  for (guint i = 0; i < self->terms->len; i++)
    {
      const Term *term = &g_array_index (self->terms, Term, i);
      CsCall *call = get_call (self, term->call);
      const CsRow caller = find_caller (self->tree, term->context);
      const gboolean is_next =
        (call->relation == CS_RELATION_CALLEE ? caller : term->context) == anchor;
      const double weight = fabs (weights[term->context]);

      if (term->is_nested || term->is_subtracted || is_next < is_near[term->call]
          || (is_next == is_near[term->call] && !(weight > best[term->call])))
        continue;
      call->context = call->relation == CS_RELATION_CALLER ? caller : term->context;
      best[term->call] = weight;
      is_near[term->call] = is_next;
    }
}

static double
get_size (const CsCall *call)
{
  return isnan (call->values[0]) ? -1 : fabs (call->values[0]);
}

static int
compare_calls (gconstpointer first, gconstpointer second)
{
  const CsCall *a = first;
  const CsCall *b = second;

  if (a->relation != b->relation)
    return CS_COMPARE (a->relation, b->relation);
  return get_size (a) != get_size (b) ? CS_COMPARE (get_size (b), get_size (a))
                                      : strcmp (a->scope.procedure, b->scope.procedure);
}

static gboolean
has_cost (const Ledger *self, const GArray *inputs, guint32 call)
{
  for (guint i = 0; i < inputs->len; i++)
    if (get_operand (g_array_index (inputs, CsInput, i), CS_PLACE_ROW, &(Cell){ self, call }) != 0)
      return TRUE;
  return FALSE;
}

static void
rank_calls (const Ledger *self, const GPtrArray *metrics, const GArray *inputs)
{
  GArray *calls = self->result->calls;
  guint32 n_kept = 0;

  for (guint32 number = 1; number <= calls->len; number++)
    if (has_cost (self, inputs, number))
      {
        CsCall call = *get_call (self, number);

        call.values = evaluate (metrics, get_operand, (Cell){ self, number });
        self->result->n_callers += call.relation == CS_RELATION_CALLER;
        *get_call (self, ++n_kept) = call;
      }
  g_array_sort (g_array_set_size (calls, n_kept), compare_calls);
}

/* A list of functions is a tree too, but the root is not what calls them. */
static gboolean
has_calls (const CsTree *tree)
{
  for (CsRow row = 1; row < tree->n_rows; row++)
    if (cs_kind_is_frame (tree->kind[row]) && find_caller (tree, row) != CS_ROOT_ROW)
      return TRUE;
  return FALSE;
}

gboolean
cs_calls_are_possible (CsExperiment *experiment, GError **error)
{
  const CsExperimentInfo *info = cs_experiment_get_info (experiment);

  return (!info->is_flat && !info->lacks_calls
          && has_calls (cs_experiment_get_tree (cs_experiment_get_original (experiment))))
         || cs_fail (error, CS_ERROR_MISSING,
                     _ ("This profile has no call paths, which callers and callees need."));
}

CsCalls *
cs_calls_new (CsExperiment *experiment,
              const CsContextSet *function,
              CsRow anchor,
              const GPtrArray *metrics,
              CsProgress *progress,
              GError **error)
{
  const CsTree *tree = cs_experiment_get_tree (experiment);
  g_autoptr (CsCalls) self = g_new0 (CsCalls, 1);
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));
  g_auto (Ledger) ledger = {
    .result = self,
    .tree = tree,
    .functions = cs_identify_functions (tree),
    .numbers = g_new0 (guint32, (gsize) cs_symbols_get_n_procedures (tree->symbols) * N_RELATIONS),
    .terms = g_array_new (FALSE, FALSE, sizeof (Term)),
    .values = g_new0 (const double *, cs_experiment_get_n_inputs (experiment)),
    .sums = g_ptr_array_new_with_free_func (g_free),
  };

  self->experiment = g_object_ref (experiment);
  self->calls = g_array_new (FALSE, FALSE, sizeof (CsCall));
  for (guint i = 0; i < metrics->len; i++)
    cs_formula_collect_inputs (cs_metric_get_info (metrics->pdata[i])->formula, inputs);
  if (!cs_calls_are_possible (experiment, error) || !load_values (&ledger, inputs, progress, error))
    return NULL;

  list_terms (&ledger, function);
  g_ptr_array_set_size (ledger.sums, (int) cs_experiment_get_n_inputs (experiment));
  for (guint i = 0; i < inputs->len; i++)
    ledger.sums->pdata[g_array_index (inputs, CsInput, i)] =
      add_up (&ledger, function, g_array_index (inputs, CsInput, i));
  if (inputs->len > 0)
    choose_contexts (&ledger, anchor, ledger.values[g_array_index (inputs, CsInput, 0)]);

  self->totals = evaluate (metrics, get_operand, (Cell){ &ledger });
  self->run_totals = evaluate (metrics, get_root_operand, (Cell){ &ledger });
  rank_calls (&ledger, metrics, inputs);
  return g_steal_pointer (&self);
}

void
cs_calls_free (CsCalls *self)
{
  for (guint i = 0; i < self->calls->len; i++)
    g_free (g_array_index (self->calls, CsCall, i).values);
  g_array_unref (self->calls);
  g_object_unref (self->experiment);
  g_free (self->totals);
  g_free (self->run_totals);
  g_free (self);
}

double
cs_calls_get_share (const CsCalls *self, const CsCall *call)
{
  return self->totals[0] != 0 ? call->values[0] / self->totals[0] : NAN;
}
