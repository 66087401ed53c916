#include "analysis/compare/cs-alignment.h"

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
has_loops (const CsExperiment *experiment)
{
  const CsTree *tree = cs_experiment_get_tree (experiment);

  return memchr (tree->kind, CS_KIND_LOOP, tree->n_rows) != NULL;
}

static gboolean
hide (CsExperiment **experiment,
      const char *root,
      gboolean hides_loops,
      CsProgress *progress,
      GError **error)
{
  g_autoptr (GPtrArray) filters = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (CsExperiment) whole = NULL;
  g_autoptr (CsFiltering) filtering = NULL;

  if (*root != '\0')
    {
      g_ptr_array_add (filters, cs_filter_new (CS_HIDE_SELF, root, NULL));
      g_ptr_array_add (filters, cs_filter_new (CS_HIDE_SELF, "<thread root>", NULL));
    }
  if (hides_loops)
    g_ptr_array_add (filters, cs_filter_new (CS_HIDE_SELF, "loop at *", NULL));
  if (filters->len == 0)
    return TRUE;

  filtering = cs_filtering_new (*experiment, filters, FALSE, progress, error);
  if (filtering == NULL)
    return FALSE;

  whole = *experiment;
  *experiment = cs_filtering_apply (filtering, whole);
  return TRUE;
}

gboolean
cs_align_trees (CsExperiment **runs, guint n_runs, CsProgress *progress, GError **error)
{
  gboolean roots_differ = FALSE;
  gboolean lacks_loops = FALSE;

  for (guint i = 0; i < n_runs; i++)
    {
      roots_differ |= !g_str_equal (find_program_root (runs[i]), find_program_root (runs[0]));
      lacks_loops |= !has_loops (runs[i]);
    }
  for (guint i = 0; i < n_runs; i++)
    if (!hide (&runs[i], roots_differ ? find_program_root (runs[i]) : "",
               lacks_loops && has_loops (runs[i]), progress, error))
      return FALSE;
  return TRUE;
}
