#include "analysis/narrowing/cs-filtering.h"

#include <glib/gi18n.h>

#include "analysis/narrowing/cs-filter-matches.h"
#include "analysis/narrowing/cs-folded-source.h"
#include "analysis/narrowing/cs-thinned-summary.h"
#include "model/cs-error.h"

static gboolean
hide_rows (CsFiltering *self,
           CsExperiment *experiment,
           const GPtrArray *filters,
           gboolean is_frames_only,
           CsProgress *progress,
           GError **error)
{
  const CsTree *tree = cs_experiment_get_tree (experiment);
  g_autofree guint8 *hidings = g_new0 (guint8, tree->n_rows);

  for (CsRow row = 1; is_frames_only && row < tree->n_rows; row++)
    hidings[row] = cs_kind_is_statement (tree->kind[row]) ? CS_HIDE_SELF : 0;
  for (guint i = 0; i < filters->len; i++)
    {
      if (!cs_progress_update (progress, 0, tree->n_rows, error))
        return FALSE;
      g_array_index (self->n_matches, guint, i) =
        cs_filter_mark_rows (g_ptr_array_index (filters, i), experiment, hidings);
    }

  self->thinning = cs_thinning_new (experiment, hidings, progress, error);
  return self->thinning != NULL;
}

static void
map_rows (CsFiltering *self, const CsTree *old)
{
  const CsRecursionFold *fold = self->fold;

  self->tree = fold != NULL ? fold->tree : self->thinning->tree;
  self->n_hidden = old->n_rows - self->tree->n_rows;
  self->new_rows = g_new (CsRow, old->n_rows);
  self->shown_rows = g_new0 (CsRow, old->n_rows);
  self->old_rows = g_new (CsRow, self->tree->n_rows);

  for (CsRow row = 0; row < old->n_rows; row++)
    {
      const CsRow kept = self->thinning->new_rows[row];

      self->new_rows[row] = fold != NULL && kept != CS_NO_ROW ? fold->new_rows[kept] : kept;
      self->shown_rows[row] =
        kept != CS_NO_ROW ? self->new_rows[row] : self->shown_rows[old->parent[row]];
    }
  for (CsRow row = 0; row < self->tree->n_rows; row++)
    self->old_rows[row] = self->thinning->old_rows[fold != NULL ? fold->old_rows[row] : row];
}

CsFiltering *
cs_filtering_new (CsExperiment *experiment,
                  const GPtrArray *filters,
                  gboolean is_frames_only,
                  CsProgress *progress,
                  GError **error)
{
  g_autoptr (CsFiltering) self = g_atomic_rc_box_new0 (CsFiltering);

  self->filters =
    g_ptr_array_copy ((GPtrArray *) filters, (GCopyFunc) (GCallback) g_object_ref, NULL);
  g_ptr_array_set_free_func (self->filters, g_object_unref);
  self->is_frames_only = is_frames_only;
  self->n_matches = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint)), filters->len);
  if (filters->len > 0 && cs_experiment_get_info (experiment)->is_flat)
    {
      cs_fail (error, CS_ERROR_MISSING, _ ("This profile has no call paths, which filters need."));
      return NULL;
    }

  cs_progress_begin (progress, _ ("Filtering"));
  if (!hide_rows (self, experiment, filters, is_frames_only, progress, error))
    return NULL;

  if (cs_filter_find_kind (filters, CS_FILTER_RECURSION) != NULL)
    self->fold = cs_recursion_fold_new (self->thinning->tree);
  for (guint i = 0; self->fold != NULL && i < filters->len; i++)
    if (cs_filter_get_kind (g_ptr_array_index (filters, i)) == CS_FILTER_RECURSION)
      g_array_index (self->n_matches, guint, i) = self->fold->n_folded;

  map_rows (self, cs_experiment_get_tree (experiment));
  return g_steal_pointer (&self);
}

CsFiltering *
cs_filtering_ref (CsFiltering *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_filtering (gpointer data)
{
  CsFiltering *self = data;

  g_free (self->new_rows);
  g_free (self->shown_rows);
  g_free (self->old_rows);
  g_array_unref (self->n_matches);
  g_ptr_array_unref (self->filters);
  g_clear_pointer (&self->thinning, cs_thinning_unref);
  g_clear_pointer (&self->fold, cs_recursion_fold_unref);
}

void
cs_filtering_unref (CsFiltering *self)
{
  g_atomic_rc_box_release_full (self, clear_filtering);
}

CsRow
cs_filtering_find_row (const CsFiltering *self, CsRow row)
{
  return self != NULL ? self->shown_rows[row] : row;
}

GVariant *
cs_filtering_describe (const CsFiltering *self)
{
  GVariantBuilder filters;

  g_variant_builder_init (&filters, G_VARIANT_TYPE ("a" CS_FILTER_DESCRIPTION_TYPE));
  for (guint i = 0; i < self->filters->len; i++)
    g_variant_builder_add_value (&filters, cs_filter_describe (self->filters->pdata[i]));
  return g_variant_new (CS_FILTERING_TYPE, &filters, self->is_frames_only);
}

CsFiltering *
cs_filtering_new_from_description (CsExperiment *experiment,
                                   GVariant *description,
                                   CsProgress *progress,
                                   GError **error)
{
  g_autoptr (GPtrArray) filters = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GVariant) described = NULL;
  gboolean is_frames_only;

  g_variant_get (description, "(*b)", &described, &is_frames_only);
  for (gsize i = 0; i < g_variant_n_children (described); i++)
    {
      g_autoptr (GVariant) one = g_variant_get_child_value (described, i);
      CsFilter *filter = cs_filter_new_from_description (one);

      if (filter == NULL)
        {
          cs_fail_as_malformed (error);
          return NULL;
        }
      g_ptr_array_add (filters, filter);
    }
  return cs_filtering_new (experiment, filters, is_frames_only, progress, error);
}

static gpointer
make_filtered (gpointer experiment, GVariant *arguments, CsProgress *progress, GError **error)
{
  g_autoptr (CsFiltering) filtering =
    cs_filtering_new_from_description (experiment, arguments, progress, error);

  return filtering != NULL ? cs_filtering_apply (filtering, experiment) : NULL;
}

const CsRemoteStep cs_filtering_step = { "filters", cs_experiment_get_type, CS_FILTERING_TYPE,
                                         make_filtered };

CsExperiment *
cs_filtering_apply (CsFiltering *self, CsExperiment *unfiltered)
{
  g_autoptr (CsExperiment) thinned = cs_thinning_apply (self->thinning, unfiltered);
  CsExperiment *filtered =
    self->fold != NULL ? cs_recursion_fold_apply (self->fold, thinned) : g_steal_pointer (&thinned);

  if (cs_has_proxies (unfiltered))
    cs_derive_proxies (unfiltered, filtered, &cs_filtering_step, cs_filtering_describe (self));
  return filtered;
}
