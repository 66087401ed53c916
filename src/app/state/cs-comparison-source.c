#include "app/state/cs-comparison-source.h"

#include <glib/gi18n.h>

#include "analysis/cs-hot-path.h"
#include "analysis/narrowing/cs-selected-source.h"
#include "analysis/trace/cs-trace-time.h"
#include "model/cs-bulk.h"
#include "report/cs-comparison-words.h"
#include "report/cs-profile-names.h"
#include "report/cs-text.h"
#include "report/timeline/cs-trace-words.h"

/* A label is the title of a column. */
#define LONGEST_LABEL 20

struct _CsComparisonSource
{
  CsViewSource parent_instance;

  CsComparedRuns runs; /* it owns their files and experiments */
  CsComparison *comparison;
};

G_DEFINE_FINAL_TYPE (CsComparisonSource, cs_comparison_source, CS_TYPE_VIEW_SOURCE)

static char *
dup_whole_name (const CsComparedRuns *self, CsSide side)
{
  g_autofree char *name = cs_profile_dup_name (self->sides[side].file);
  g_autofree char *other = cs_profile_dup_name (self->sides[!side].file);
  CsTimeRange range;

  if (self->sides[side].experiment != NULL
      && cs_experiment_is_trace_time (self->sides[side].experiment, &range))
    return cs_time_range_dup_description (range);
  return g_str_equal (name, other) ? cs_profile_dup_name_and_folder (self->sides[side].file)
                                   : g_steal_pointer (&name);
}

char *
cs_compared_runs_dup_name (const CsComparedRuns *self, CsSide side)
{
  const CsRun *run = &self->sides[side];
  g_autofree char *whole = dup_whole_name (self, side);
  g_autofree char *threads =
    run->selection != NULL ? cs_thread_selection_dup_description (run->selection) : NULL;

  if (threads == NULL)
    return g_steal_pointer (&whole);
  if (run->is_rest)
    return g_strdup (_ ("the others"));

  /* Without the count that follows a list. */
  threads[strcspn (threads, "(")] = '\0';
  g_strchomp (threads);
  return run->experiment == self->sides[!side].experiment ? g_steal_pointer (&threads)
                                                          : g_strjoin (", ", whole, threads, NULL);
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
pair_up (CsComparedRuns *self, CsPairing *pairing, CsProgress *progress, GError **error)
{
  gboolean by_thread =
    self->sides[CS_SIDE_REF].selection == NULL && self->sides[CS_SIDE_DEV].selection == NULL;

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      pairing->selections[side] = self->sides[side].selection;
      by_thread |= self->takes_means && pairing->selections[side] != NULL
                   && !cs_thread_selection_is_of_ranks (pairing->selections[side]);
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
  return !self->takes_means || cs_pairing_take_means (pairing, by_thread, progress, error);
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
                               _ ("For scaling, the second run should be the larger, but its size "
                                  "is %u and the first run’s is %u."),
                               pairing->units[CS_SIDE_DEV], pairing->units[CS_SIDE_REF]);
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
  opening->row = cs_choose_deepest_own_row (both, opening->hot_path);
  return opening;
}

static CsExperiment *
narrow (const CsRun *run)
{
  return run->selection != NULL ? cs_select_threads (run->experiment, run->selection)
                                : g_object_ref (run->experiment);
}

static void
compare (CsComparisonSource *self, CsProgress *progress)
{
  g_autofree char *ref = cs_compared_runs_dup_name (&self->runs, CS_SIDE_REF);
  g_autofree char *dev = cs_compared_runs_dup_name (&self->runs, CS_SIDE_DEV);
  g_autoptr (CsExperiment) ref_run = narrow (&self->runs.sides[CS_SIDE_REF]);
  g_autoptr (CsExperiment) dev_run = narrow (&self->runs.sides[CS_SIDE_DEV]);
  CsPairing pairing = { { ref_run, dev_run },
                        .cost = CS_COST_INCLUSIVE,
                        .scaling = self->runs.scaling,
                        .figure = self->runs.figure };
  CsOpening *opening = NULL;
  GError *obstacle = NULL;

  if (!g_str_equal (ref, dev)
      && MAX (cs_text_get_width (ref), cs_text_get_width (dev)) <= LONGEST_LABEL)
    {
      pairing.labels[CS_SIDE_REF] = ref;
      pairing.labels[CS_SIDE_DEV] = dev;
    }

  if (pair_up (&self->runs, &pairing, progress, &obstacle))
    self->comparison = cs_comparison_new (&pairing, FALSE, progress, &obstacle);
  if (self->comparison != NULL)
    opening = open_on_hot_path (self->comparison, progress, &obstacle);
  if (opening != NULL && pairing.labels[CS_SIDE_REF] == NULL
      && (pairing.selections[CS_SIDE_REF] != NULL || pairing.selections[CS_SIDE_DEV] != NULL))
    cs_experiment_add_warning (cs_comparison_get_experiment (self->comparison),
                               _ ("Ref is %s. Dev is %s."), ref, dev);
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
  return cs_comparison_get_column (cs_view_source_get_comparison (source), column, cost);
}

static GPtrArray *
list_columns (CsViewSource *source)
{
  GPtrArray *columns =
    cs_comparison_list_columns (cs_view_source_get_comparison (source), CS_COST_INCLUSIVE);
  guint position;

  /* The scaling loss is the answer, and must be visible in any window. */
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
static char *
dup_badge (CsViewSource *source, const CsView *view, CsRow row)
{
  CsPresence presence = CS_PRESENCE_BOTH;

  if (!(cs_view_get_value (view, row, get_metric (source, CS_COMPARED_REF, CS_COST_INCLUSIVE)) > 0
        && cs_view_get_value (view, row, get_metric (source, CS_COMPARED_DEV, CS_COST_INCLUSIVE))
             > 0))
    presence = cs_comparison_get_presence (cs_view_source_get_comparison (source), view, row);
  return presence != CS_PRESENCE_BOTH ? g_strdup (cs_presence_get_title (presence)) : NULL;
}

static gboolean
is_swapped (const CsComparedRuns *self, const CsComparedRuns *before)
{
  const CsRun *ref = &self->sides[CS_SIDE_REF];
  const CsRun *dev = &before->sides[CS_SIDE_DEV];

  return g_file_equal (ref->file, dev->file) && ref->selection == dev->selection
         && (ref->experiment != before->sides[CS_SIDE_REF].experiment
             || ref->selection != before->sides[CS_SIDE_REF].selection);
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

  if (!is_swapped (&self->runs, &before->runs)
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
      g_clear_object (&self->runs.sides[side].selection);
    }

  G_OBJECT_CLASS (cs_comparison_source_parent_class)->finalize (object);
}

static void
cs_comparison_source_class_init (CsComparisonSourceClass *klass)
{
  CsViewSourceClass *source_class = CS_VIEW_SOURCE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_comparison_source_finalize;

  source_class->features = CS_FEATURE_OVERVIEW;
  source_class->load = load;
  source_class->dup_title = dup_title;
  source_class->list_columns = list_columns;
  source_class->add_metrics = add_metrics;
  source_class->adapt_column = adapt_column;
  source_class->describe_column = describe_column;
  source_class->describe_kind = describe_kind;
  source_class->dup_badge = dup_badge;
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
      if (runs->sides[side].selection != NULL)
        g_object_ref (runs->sides[side].selection);
    }
  return CS_VIEW_SOURCE (self);
}

static CsRun
describe_part (GFile *file, const CsView *view)
{
  return (CsRun){ file, cs_experiment_get_original (cs_view_get_experiment (view)),
                  .selection = cs_view_get_query (view)->selection };
}

CsViewSource *
cs_comparison_source_new_of_times (GFile *file, const CsView *ref, const CsView *dev)
{
  return cs_comparison_source_new (
    &(CsComparedRuns){ { describe_part (file, ref), describe_part (file, dev) } });
}

CsViewSource *
cs_comparison_source_new_of_others (GFile *file, const CsView *view, CsMetric *metric)
{
  CsComparedRuns runs = { { describe_part (file, view), describe_part (file, view) },
                          .takes_means = TRUE };
  CsRun *ref = &runs.sides[CS_SIDE_REF];
  CsRun *dev = &runs.sides[CS_SIDE_DEV];
  g_autoptr (CsThreadSelection) others = cs_thread_selection_invert (dev->selection);

  ref->is_rest = TRUE;
  ref->selection = others;
  ref->metric = dev->metric =
    metric != NULL ? cs_experiment_find_sum (dev->experiment, metric, CS_COST_INCLUSIVE) : NULL;
  return others != NULL ? cs_comparison_source_new (&runs) : NULL;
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
