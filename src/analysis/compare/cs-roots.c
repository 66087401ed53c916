#include "analysis/compare/cs-roots.h"

#include "analysis/narrowing/cs-filtering.h"

/* The name of the row that the tool has put above main, or "". Score-P takes the executable's. */
static const char *
find_program_root (const CsExperiment *experiment)
{
  const CsExperimentInfo *info = cs_experiment_get_info (experiment);
  const CsTree *tree = cs_experiment_get_tree (experiment);

  for (CsRow row = 1; row < tree->n_rows; row = tree->end[row])
    {
      const CsScope scope = cs_tree_get_scope (tree, row);

      if (g_str_equal (scope.procedure, "<program root>")
          || g_str_equal (scope.procedure, ".TAU application")
          || (info->lacks_modules && *scope.file == '\0'
              && g_str_equal (scope.procedure, info->title)))
        return scope.procedure;
    }
  return "";
}

static gboolean
hide_root (CsExperiment **experiment, const char *name, CsProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) filters = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (CsExperiment) whole = NULL;
  g_autoptr (CsFiltering) filtering = NULL;

  if (*name == '\0')
    return TRUE;

  g_ptr_array_add (filters, cs_filter_new (CS_HIDE_SELF, name, NULL));
  g_ptr_array_add (filters, cs_filter_new (CS_HIDE_SELF, "<thread root>", NULL));
  filtering = cs_filtering_new (*experiment, filters, FALSE, progress, error);
  if (filtering == NULL)
    return FALSE;

  whole = *experiment;
  *experiment = cs_filtering_apply (filtering, whole);
  return TRUE;
}

gboolean
cs_align_roots (CsExperiment **runs, guint n_runs, CsProgress *progress, GError **error)
{
  gboolean differ = FALSE;

  for (guint i = 1; i < n_runs; i++)
    differ |= !g_str_equal (find_program_root (runs[i]), find_program_root (runs[0]));
  for (guint i = 0; i < n_runs && differ; i++)
    if (!hide_root (&runs[i], find_program_root (runs[i]), progress, error))
      return FALSE;
  return TRUE;
}
