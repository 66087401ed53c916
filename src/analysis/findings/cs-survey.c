#include "analysis/findings/cs-survey.h"

#include "analysis/cs-openmp.h"
#include "analysis/cs-own-code.h"
#include "model/cs-compare.h"

#define MAX_RANKED 5
#define LEAST_RANKED_SHARE 0.005

const char *
cs_survey_get_name (const CsSurvey *self, CsRow row)
{
  const CsSymbols *symbols = self->tree->symbols;

  return cs_symbols_get_string (
    symbols, cs_symbols_get_procedure (symbols, self->tree->procedure[row])->name);
}

gboolean
cs_survey_is_partial_unwind (const CsSurvey *self, CsRow row)
{
  return g_strv_contains (
    (const char *const[]){ "<partial unwind>", "<partial call paths>", "Partial Call Paths", NULL },
    cs_survey_get_name (self, row));
}

static CsProcedureId
find_unsampled (const CsSymbols *symbols)
{
  for (CsProcedureId id = 0; id < cs_symbols_get_n_procedures (symbols); id++)
    if (g_str_equal (cs_symbols_get_string (symbols, cs_symbols_get_procedure (symbols, id)->name),
                     "<unsampled>"))
      return id;
  return G_MAXUINT32;
}

static guint
hash_name (gconstpointer procedure)
{
  return ((const CsProcedure *) procedure)->name;
}

static gboolean
are_one_function (gconstpointer first, gconstpointer second)
{
  const CsProcedure *a = first;
  const CsProcedure *b = second;

  return a->name == b->name && a->module == b->module && a->file == b->file;
}

static CsProcedureId *
find_real_functions (const CsSymbols *symbols)
{
  const guint n_procedures = cs_symbols_get_n_procedures (symbols);
  g_autoptr (GHashTable) real = g_hash_table_new (hash_name, are_one_function);
  CsProcedureId *functions = g_new (CsProcedureId, n_procedures);

  for (CsProcedureId id = 0; id < n_procedures; id++)
    if (cs_symbols_get_procedure (symbols, id)->kind == CS_KIND_FUNCTION)
      g_hash_table_insert (real, (gpointer) cs_symbols_get_procedure (symbols, id),
                           GUINT_TO_POINTER (id));

  for (CsProcedureId id = 0; id < n_procedures; id++)
    {
      const CsProcedure *procedure = cs_symbols_get_procedure (symbols, id);
      gpointer found;

      functions[id] = procedure->kind == CS_KIND_INLINED
                          && g_hash_table_lookup_extended (real, procedure, NULL, &found)
                        ? GPOINTER_TO_UINT (found)
                        : id;
    }
  return functions;
}

CsSurvey *
cs_survey_new (const CsView *view, CsMetric *metric)
{
  const CsExperiment *experiment = cs_view_get_experiment (view);
  CsSurvey *self = g_new (CsSurvey, 1);

  *self = (CsSurvey){ view, cs_experiment_get_tree (experiment), metric,
                      .is_own = cs_classify_own_code (experiment) };
  self->openmp = cs_classify_openmp (self->tree->symbols);
  self->functions = find_real_functions (self->tree->symbols);
  self->unsampled = find_unsampled (self->tree->symbols);
  self->costs = g_new0 (double, self->tree->n_rows);
  for (CsRow row = 0; row < self->tree->n_rows; row++)
    self->costs[row] = fmax (cs_view_get_value (view, row, metric), 0);
  self->total = self->costs[CS_ROOT_ROW];
  self->waiting = cs_classify_waiting_rows (self->tree, self->openmp);
  return self;
}

void
cs_survey_free (CsSurvey *self)
{
  g_free (self->costs);
  g_free (self->waiting);
  g_free (self->is_own);
  g_free (self->openmp);
  g_free (self->functions);
  g_free (self);
}

gboolean
cs_survey_is_own_frame (const CsSurvey *self, CsRow row)
{
  return cs_kind_is_frame (self->tree->kind[row]) && self->is_own[self->tree->procedure[row]]
         && self->waiting[row] == CS_WAITING_NONE;
}

CsRow
cs_survey_find_unfiltered (const CsSurvey *self, CsRow row)
{
  const CsTree *whole =
    cs_experiment_get_tree (cs_experiment_get_original (cs_view_get_experiment (self->view)));

  return whole == self->tree ? row : cs_tree_find_id (whole, self->tree->id[row]);
}

CsFinding
cs_survey_describe (const CsSurvey *self, CsFindingKind kind, CsRow row, double value)
{
  return (CsFinding){
    .kind = kind,
    .metric = self->metric,
    .value = value,
    .share = value / self->total,
    .context = cs_survey_find_unfiltered (self, row),
    .scope = cs_tree_get_scope (self->tree, row),
  };
}

void
cs_subtotal_add (CsSubtotal *self, CsRow context, double value)
{
  self->value = cs_value_add (self->value, value);
  if (value > self->largest)
    {
      self->largest = value;
      self->context = context;
    }
}

static int
compare_subtotals (gconstpointer first, gconstpointer second)
{
  const CsSubtotal *a = first;
  const CsSubtotal *b = second;

  return CS_COMPARE (b->value, a->value);
}

gboolean
cs_survey_is_notable (const CsSurvey *self, guint place, double value)
{
  return place < MAX_RANKED && value > 0 && value >= LEAST_RANKED_SHARE * self->total;
}

void
cs_survey_rank (const CsSurvey *self,
                CsFindingKind kind,
                const CsSubtotal *subtotals,
                guint n_subtotals,
                GArray *findings)
{
  g_autoptr (GArray) ranked = g_array_new (FALSE, FALSE, sizeof (CsSubtotal));

  for (guint i = 0; i < n_subtotals; i++)
    if (cs_survey_is_notable (self, 0, subtotals[i].value))
      g_array_append_vals (ranked, &subtotals[i], 1);
  g_array_sort (ranked, compare_subtotals);

  for (guint i = 0; i < MIN (ranked->len, MAX_RANKED); i++)
    {
      const CsSubtotal *subtotal = &g_array_index (ranked, CsSubtotal, i);
      const CsFinding finding = cs_survey_describe (self, kind, subtotal->context, subtotal->value);

      g_array_append_vals (findings, &finding, 1);
    }
}
