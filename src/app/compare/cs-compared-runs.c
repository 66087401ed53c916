#include "app/compare/cs-compared-runs.h"

#include <glib/gi18n.h>

#include "analysis/cs-hot-path.h"
#include "analysis/cs-own-code.h"
#include "app/cs-profile-file.h"
#include "app/cs-profile-labels.h"
#include "model/cs-bulk.h"
#include "report/cs-text.h"

/* A label is the title of a column. */
#define LONGEST_LABEL 18

CsComparedRuns *
cs_compared_runs_copy (const CsComparedRuns *self)
{
  CsComparedRuns *copy = g_new0 (CsComparedRuns, 1);

  copy->scaling = self->scaling;
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      copy->sides[side] = self->sides[side];
      g_object_ref (copy->sides[side].file);
      if (copy->sides[side].experiment != NULL)
        g_object_ref (copy->sides[side].experiment);
    }
  return copy;
}

void
cs_compared_runs_free (CsComparedRuns *self)
{
  g_clear_pointer (&self->opening, cs_opening_free);
  g_clear_object (&self->comparison);
  g_clear_error (&self->obstacle);
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      g_object_unref (self->sides[side].file);
      g_clear_object (&self->sides[side].experiment);
    }
  g_free (self);
}

char *
cs_compared_runs_dup_name (const CsComparedRuns *self, CsSide side)
{
  g_autofree char *name = cs_profile_dup_name (self->sides[side].file);
  g_autofree char *other = cs_profile_dup_name (self->sides[!side].file);

  return g_str_equal (name, other) ? cs_profile_dup_name_and_folder (self->sides[side].file)
                                   : g_steal_pointer (&name);
}

GPtrArray *
cs_run_list_metrics (const CsRun *self)
{
  const GPtrArray *metrics = cs_experiment_get_metrics (self->experiment);
  GPtrArray *offered = g_ptr_array_new ();

  for (guint i = 0; i < metrics->len; i++)
    {
      CsMetric *metric = g_ptr_array_index (metrics, i);
      const CsMetricInfo *info = cs_metric_get_info (metric);

      if (info->is_additive && info->visibility != CS_VISIBILITY_INTERNAL
          && (info->cost == CS_COST_INCLUSIVE
              || cs_experiment_find_sum (self->experiment, metric, CS_COST_INCLUSIVE) == NULL))
        g_ptr_array_add (offered, metric);
    }
  return offered;
}

typedef struct
{
  CsRun *sides;
  CsProgress *progress;
} Reading;

static gboolean
read_side (guint side, guint n_sides, gpointer user_data, GError **error)
{
  const Reading *reading = user_data;
  CsRun *run = &reading->sides[side];

  if (run->experiment == NULL)
    run->experiment = cs_profile_file_read (run->file, reading->progress, error);
  return run->experiment != NULL;
}

/* It fills in the units and the metrics that were left open. */
static gboolean
pair_up (CsComparedRuns *self, CsPairing *pairing, GError **error)
{
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      pairing->experiments[side] = self->sides[side].experiment;
      pairing->metrics[side] = self->sides[side].metric;
    }

  cs_pairing_count_units (pairing);
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      if (self->sides[side].units == 0)
        self->sides[side].units = pairing->units[side];
      pairing->units[side] = self->sides[side].units;
    }

  if (!cs_pairing_choose_metrics (pairing, error))
    return FALSE;
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    self->sides[side].metric = pairing->metrics[side];
  return TRUE;
}

static void
add_warnings (const CsComparedRuns *self)
{
  const CsPairing *pairing = cs_comparison_get_pairing (self->comparison);
  CsExperiment *both = cs_comparison_get_experiment (self->comparison);

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    cs_warnings_forward (cs_experiment_get_warnings (self->sides[side].experiment),
                         cs_experiment_get_warnings (both), pairing->labels[side]);

  if (pairing->scaling != CS_SCALING_NONE && pairing->units[CS_SIDE_DEV] > 0
      && pairing->units[CS_SIDE_DEV] <= pairing->units[CS_SIDE_REF])
    cs_experiment_add_warning (both,
                               _ ("The second run should be the larger for scaling, but it has %u "
                                  "units and the first has %u."),
                               pairing->units[CS_SIDE_DEV], pairing->units[CS_SIDE_REF]);
}

/* The deepest routine or loop of the user's own code, or failing that of any. */
static CsRow
choose_row (const CsExperiment *experiment, const GArray *path)
{
  const CsTree *tree = cs_experiment_get_tree (experiment);
  g_autofree gboolean *is_own = cs_classify_own_code (experiment);
  CsRow own = CS_NO_ROW;
  CsRow any = CS_ROOT_ROW;

  for (guint i = 1; i < path->len; i++)
    {
      const CsRow row = g_array_index (path, CsRow, i);

      if (cs_kind_is_statement (tree->kind[row]))
        continue;
      any = row;
      if (is_own[tree->procedure[row]])
        own = row;
    }
  return own != CS_NO_ROW ? own : any;
}

static CsOpening *
open_on_hot_path (const CsComparison *comparison, CsProgress *progress, GError **error)
{
  CsExperiment *both = cs_comparison_get_experiment (comparison);
  CsView *view = cs_view_new (both, cs_experiment_get_metrics (both), progress, error);
  CsOpening *opening;

  if (view == NULL)
    return NULL;

  opening = g_new (CsOpening, 1);
  opening->view = view;
  opening->metric = cs_comparison_get_leading_metric (comparison, CS_COST_INCLUSIVE);
  opening->hot_path =
    cs_view_find_hot_path (view, CS_ROOT_ROW, opening->metric, CS_HOT_PATH_THRESHOLD);
  opening->row = choose_row (both, opening->hot_path);
  return opening;
}

static void
compare (CsComparedRuns *self, CsProgress *progress)
{
  g_autofree char *ref = cs_compared_runs_dup_name (self, CS_SIDE_REF);
  g_autofree char *dev = cs_compared_runs_dup_name (self, CS_SIDE_DEV);
  CsPairing pairing = { .cost = CS_COST_INCLUSIVE, .scaling = self->scaling };
  g_autoptr (CsComparison) comparison = NULL;

  if (!g_str_equal (ref, dev)
      && MAX (cs_text_get_width (ref), cs_text_get_width (dev)) <= LONGEST_LABEL)
    {
      pairing.labels[CS_SIDE_REF] = ref;
      pairing.labels[CS_SIDE_DEV] = dev;
    }

  if (pair_up (self, &pairing, &self->obstacle))
    comparison = cs_comparison_new (&pairing, FALSE, progress, &self->obstacle);
  if (comparison != NULL)
    self->opening = open_on_hot_path (comparison, progress, &self->obstacle);
  if (self->opening == NULL)
    return;

  self->comparison = g_steal_pointer (&comparison);
  add_warnings (self);
}

CsComparedRuns *
cs_compared_runs_load (const CsComparedRuns *wanted, CsProgress *progress, GError **error)
{
  g_autoptr (CsComparedRuns) self = cs_compared_runs_copy (wanted);

  if (!cs_bulk_run (CS_N_SIDES, read_side, &(Reading){ self->sides, progress }, error))
    return NULL;

  compare (self, progress);
  return g_steal_pointer (&self);
}
