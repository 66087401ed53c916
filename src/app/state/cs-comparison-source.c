#include "app/state/cs-comparison-source.h"

#include <glib/gi18n.h>

#include "analysis/cs-hot-path.h"
#include "analysis/cs-own-code.h"
#include "model/cs-bulk.h"
#include "report/cs-comparison-words.h"
#include "report/cs-profile-names.h"
#include "report/cs-text.h"

/* A label is the title of a column. */
#define LONGEST_LABEL 18

struct _CsComparisonSource
{
  CsViewSource parent_instance;

  CsComparedRuns runs; /* it owns their files and experiments */
  CsComparison *comparison;
};

G_DEFINE_FINAL_TYPE (CsComparisonSource, cs_comparison_source, CS_TYPE_VIEW_SOURCE)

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
add_warnings (const CsComparisonSource *self)
{
  const CsPairing *pairing = cs_comparison_get_pairing (self->comparison);
  CsExperiment *both = cs_comparison_get_experiment (self->comparison);

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    cs_warnings_forward (cs_experiment_get_warnings (self->runs.sides[side].experiment),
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
compare (CsComparisonSource *self, CsProgress *progress)
{
  g_autofree char *ref = cs_compared_runs_dup_name (&self->runs, CS_SIDE_REF);
  g_autofree char *dev = cs_compared_runs_dup_name (&self->runs, CS_SIDE_DEV);
  CsPairing pairing = { .cost = CS_COST_INCLUSIVE, .scaling = self->runs.scaling };
  CsOpening *opening = NULL;
  GError *obstacle = NULL;

  if (!g_str_equal (ref, dev)
      && MAX (cs_text_get_width (ref), cs_text_get_width (dev)) <= LONGEST_LABEL)
    {
      pairing.labels[CS_SIDE_REF] = ref;
      pairing.labels[CS_SIDE_DEV] = dev;
    }

  if (pair_up (&self->runs, &pairing, &obstacle))
    self->comparison = cs_comparison_new (&pairing, FALSE, progress, &obstacle);
  if (self->comparison != NULL)
    opening = open_on_hot_path (self->comparison, progress, &obstacle);
  if (opening != NULL)
    add_warnings (self);
  else
    g_clear_object (&self->comparison);
  cs_view_source_set_outcome (CS_VIEW_SOURCE (self), opening, obstacle);
}

static CsViewSource *
load (CsViewSource *source, CsProgress *progress, GError **error)
{
  g_autoptr (CsViewSource) loaded = cs_comparison_source_new (&CS_COMPARISON_SOURCE (source)->runs);
  CsComparisonSource *self = CS_COMPARISON_SOURCE (loaded);

  if (!cs_bulk_run (CS_N_SIDES, read_side, &(Reading){ self->runs.sides, progress }, error))
    return NULL;

  compare (self, progress);
  return g_steal_pointer (&loaded);
}

static char *
dup_title (CsViewSource *source)
{
  const CsComparedRuns *runs = &CS_COMPARISON_SOURCE (source)->runs;
  g_autofree char *ref = cs_compared_runs_dup_name (runs, CS_SIDE_REF);
  g_autofree char *dev = cs_compared_runs_dup_name (runs, CS_SIDE_DEV);

  /* Translators: the names of two profiles that are compared. */
  return g_strdup_printf (_ ("%s ↔ %s"), ref, dev);
}

static CsMetric *
get_metric (CsViewSource *source, CsCompared column, CsCost cost)
{
  return cs_comparison_get_metric (cs_view_source_get_comparison (source), column, cost);
}

static GPtrArray *
list_columns (CsViewSource *source)
{
  GPtrArray *columns =
    cs_comparison_list_columns (cs_view_source_get_comparison (source), CS_COST_INCLUSIVE);
  guint position;

  /* The scaling loss is the answer, and must be in sight in any window. */
  if (g_ptr_array_find (columns, get_metric (source, CS_COMPARED_LOSS, CS_COST_INCLUSIVE),
                        &position))
    g_ptr_array_insert (columns, 0, g_ptr_array_steal_index (columns, position));
  return columns;
}

static void
add_metrics (CsViewSource *source, CsQuery *query)
{
  const GPtrArray *metrics = cs_experiment_get_metrics (cs_view_source_get_experiment (source));

  for (guint i = 0; i < metrics->len; i++)
    cs_query_add_metric (query, g_ptr_array_index (metrics, i));
}

/* Bottom-up compares self costs. */
static CsCost
get_cost (CsViewKind kind)
{
  return kind == CS_VIEW_BOTTOM_UP ? CS_COST_EXCLUSIVE : CS_COST_INCLUSIVE;
}

static CsMetric *
adapt_column (CsViewSource *source, CsMetric *metric, CsViewKind from, CsViewKind to)
{
  const CsCost cost = cs_metric_get_info (metric)->cost;

  for (CsCompared column = 0; get_cost (from) != get_cost (to) && column < CS_N_COMPARED; column++)
    if (metric == get_metric (source, column, cost))
      return get_metric (source, column, !cost);
  return metric;
}

static CsColumnTraits
describe_column (CsViewSource *source, const CsMetric *metric)
{
  const CsCost cost = cs_metric_get_info (metric)->cost;
  CsColumnTraits traits = { .is_paired = TRUE };

  if (metric == get_metric (source, CS_COMPARED_REF, cost))
    traits.short_title = _ ("Ref");
  else if (metric == get_metric (source, CS_COMPARED_DEV, cost))
    traits.short_title = _ ("Dev");
  else if (metric == get_metric (source, CS_COMPARED_DIFF, cost))
    traits.size = get_metric (source, CS_COMPARED_CHANGE, cost);
  else if (metric == get_metric (source, CS_COMPARED_PERCENT, cost))
    traits.full_bar = 100; /* one tiny row that grew a thousandfold must not flatten the others */
  return traits;
}

static CsKindTraits
describe_kind (CsViewSource *source, CsViewKind kind)
{
  return (CsKindTraits){
    cs_comparison_get_leading_metric (cs_view_source_get_comparison (source), get_cost (kind)),
    get_metric (source, CS_COMPARED_WEIGHT, get_cost (kind)),
  };
}

/* A merged row may stand for very many contexts, which its costs mostly spare looking through. */
static const char *
get_badge (CsViewSource *source, const CsView *view, CsRow row)
{
  CsPresence presence = CS_PRESENCE_BOTH;

  if (!(cs_view_get_value (view, row, get_metric (source, CS_COMPARED_REF, CS_COST_INCLUSIVE)) > 0
        && cs_view_get_value (view, row, get_metric (source, CS_COMPARED_DEV, CS_COST_INCLUSIVE))
             > 0))
    presence = cs_comparison_get_presence (cs_view_source_get_comparison (source), view, row);
  return presence != CS_PRESENCE_BOTH ? cs_presence_get_title (presence) : NULL;
}

/* Only swapping the sides keeps the selection. */
static CsRow
find_row (CsViewSource *source,
          const CsView *view,
          CsViewSource *other,
          const CsView *other_view,
          CsRow row)
{
  const CsComparisonSource *self = CS_COMPARISON_SOURCE (source);
  const CsComparisonSource *before = CS_COMPARISON_SOURCE (other);

  if (self->runs.sides[CS_SIDE_REF].experiment == before->runs.sides[CS_SIDE_REF].experiment
      || cs_view_get_query (view)->kind != cs_view_get_query (other_view)->kind)
    return CS_NO_ROW;
  return cs_comparison_find_swapped_row (self->comparison, view, before->comparison, other_view,
                                         row);
}

static void
cs_comparison_source_finalize (GObject *object)
{
  CsComparisonSource *self = CS_COMPARISON_SOURCE (object);

  g_clear_object (&self->comparison);
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      g_clear_object (&self->runs.sides[side].file);
      g_clear_object (&self->runs.sides[side].experiment);
    }

  G_OBJECT_CLASS (cs_comparison_source_parent_class)->finalize (object);
}

static void
cs_comparison_source_class_init (CsComparisonSourceClass *klass)
{
  CsViewSourceClass *source_class = CS_VIEW_SOURCE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_comparison_source_finalize;

  source_class->load = load;
  source_class->dup_title = dup_title;
  source_class->list_columns = list_columns;
  source_class->add_metrics = add_metrics;
  source_class->adapt_column = adapt_column;
  source_class->describe_column = describe_column;
  source_class->describe_kind = describe_kind;
  source_class->get_badge = get_badge;
  source_class->find_row = find_row;
}

static void
cs_comparison_source_init (CsComparisonSource *self)
{
}

CsViewSource *
cs_comparison_source_new (const CsComparedRuns *runs)
{
  CsComparisonSource *self = g_object_new (CS_TYPE_COMPARISON_SOURCE, NULL);

  self->runs = *runs;
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      g_object_ref (runs->sides[side].file);
      if (runs->sides[side].experiment != NULL)
        g_object_ref (runs->sides[side].experiment);
    }
  return CS_VIEW_SOURCE (self);
}

const CsComparedRuns *
cs_comparison_source_get_runs (const CsComparisonSource *self)
{
  return &self->runs;
}

CsComparison *
cs_view_source_get_comparison (CsViewSource *source)
{
  return CS_IS_COMPARISON_SOURCE (source) ? CS_COMPARISON_SOURCE (source)->comparison : NULL;
}
