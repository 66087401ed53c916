#include "analysis/narrowing/cs-filter-matches.h"

#include "analysis/cs-function.h"
#include "analysis/cs-own-code.h"

/* Whether a row is a part of the frame that it lies in. */
static gboolean
is_part (CsKind kind)
{
  return cs_kind_is_statement (kind) || kind == CS_KIND_INLINED_REGION;
}

static guint
mark_matches (const CsFilter *filter, const CsTree *tree, guint8 *hidings)
{
  const CsFilterKind kind = cs_filter_get_kind (filter);
  const CsHiding hiding = cs_filter_get_hiding (filter);
  const gboolean takes_parts = kind == CS_FILTER_FUNCTION || kind == CS_FILTER_LIBRARY;
  const guint n_procedures = cs_symbols_get_n_procedures (tree->symbols);
  g_autofree guint8 *matches = g_new (guint8, n_procedures);
  g_autofree guint8 *is_marked = g_new0 (guint8, tree->n_rows);
  guint n_matches = 0;

  for (CsProcedureId id = 0; id < n_procedures; id++)
    {
      const CsScope scope = cs_tree_describe_procedure (tree, id);

      matches[id] = cs_filter_matches (filter, &scope);
    }

  for (CsRow row = 1; row < tree->n_rows; row++)
    {
      if (!cs_kind_is_statement (tree->kind[row]))
        is_marked[row] = matches[tree->procedure[row]];
      else if (kind == CS_FILTER_NAMES)
        {
          const CsScope scope = cs_tree_get_scope (tree, row);

          is_marked[row] = cs_filter_matches (filter, &scope);
        }
      n_matches += is_marked[row];

      if (takes_parts && is_part (tree->kind[row]))
        is_marked[row] = is_marked[tree->parent[row]];
      hidings[row] |= is_marked[row] ? hiding : 0;
    }
  return n_matches;
}

static guint
mark_foreign_code (const CsExperiment *experiment, guint8 *hidings)
{
  const CsTree *tree = cs_experiment_get_tree (experiment);
  g_autofree gboolean *is_own_procedure = cs_classify_own_code (experiment);
  g_autofree guint8 *is_own = g_new0 (guint8, tree->n_rows);
  g_autofree guint8 *leads_to_own = g_new0 (guint8, tree->n_rows);
  guint n_own = 0;

  for (CsRow row = tree->n_rows - 1; row > CS_ROOT_ROW; row--)
    {
      is_own[row] = cs_kind_is_frame (tree->kind[row]) && is_own_procedure[tree->procedure[row]];
      leads_to_own[tree->parent[row]] |= is_own[row] || leads_to_own[row];
      n_own += is_own[row];
    }

  for (CsRow row = 1; row < tree->n_rows; row++)
    {
      const gboolean is_below_own = is_own[tree->parent[row]];

      if (is_part (tree->kind[row]))
        is_own[row] = is_below_own;
      if (!is_own[row] && tree->kind[row] != CS_KIND_ENTRY)
        hidings[row] |= is_below_own && !leads_to_own[row] ? CS_HIDE_BELOW : CS_HIDE_SELF;
    }
  return n_own;
}

guint
cs_filter_mark_rows (const CsFilter *filter, const CsExperiment *experiment, guint8 *hidings)
{
  if (cs_filter_get_kind (filter) == CS_FILTER_RECURSION)
    return 0;
  return cs_filter_get_kind (filter) == CS_FILTER_OWN_CODE
           ? mark_foreign_code (experiment, hidings)
           : mark_matches (filter, cs_experiment_get_tree (experiment), hidings);
}
