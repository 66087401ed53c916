#include "analysis/compare/cs-compared-hotspots.h"

#include "analysis/compare/cs-identity.h"
#include "analysis/compare/cs-merged-run.h"
#include "analysis/compare/cs-overloads.h"
#include "analysis/cs-thread-query.h"
#include "analysis/spread/cs-view-spread.h"
#include "analysis/views/cs-fold.h"
#include "model/cs-bulk.h"
#include "model/cs-compare.h"

struct _CsComparedHotspots
{
  const CsComparison *comparison;
  CsView *views[CS_N_SIDES];
  CsMetric *sums[CS_N_SIDES][2]; /* by CsCost; NULL for one that the run lacks */
  CsMetric *figures[CS_N_SIDES]; /* owned, if figures are compared */
  CsRow *next_rows[CS_N_SIDES];  /* by row of the view: the next of the same hotspot */
  GArray *hotspots;
  CsOverloads *overloads;
};

typedef struct
{
  CsComparedHotspots *hotspots;
  CsHotspotLevel level;
  CsProgress *progress;
} Loading;

static gboolean
load_side (guint side, guint n_sides, gpointer user_data, GError **error)
{
  const Loading *loading = user_data;
  CsComparedHotspots *self = loading->hotspots;
  const CsPairing *pairing = cs_comparison_get_pairing (self->comparison);
  g_autoptr (CsQuery) query = cs_query_new ();

  query->kind = CS_VIEW_HOTSPOTS;
  query->level = loading->level;
  for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
    {
      self->sums[side][cost] = cs_pairing_get_sum (pairing, side, cost);
      cs_query_add_metric (query, self->sums[side][cost]);
    }
  if (pairing->figure != CS_FIGURE_NONE && self->sums[side][pairing->cost] != NULL)
    {
      cs_comparison_get_spread (self->comparison, side, &query->spread.grouping);
      self->figures[side] = cs_metric_new_figure (self->sums[side][pairing->cost], pairing->figure);
      cs_query_add_metric (query, self->figures[side]);
    }
  self->views[side] =
    cs_view_new_for_narrowed (pairing->experiments[side], query, loading->progress, error);
  return self->views[side] != NULL;
}

static double
get_cost (const CsComparedHotspots *self, CsSide side, CsRow row, CsCost cost)
{
  return self->sums[side][cost] != NULL
           ? cs_view_get_value (self->views[side], row, self->sums[side][cost])
           : NAN;
}

static CsScope
get_scope (const CsComparedHotspots *self, CsSide side, CsRow row)
{
  return cs_overloads_adapt (self->overloads, side, cs_view_get_scope (self->views[side], row));
}

static void
collect_rows (const CsComparedHotspots *self,
              const CsComparedHotspot *hotspot,
              CsSide side,
              GArray *rows)
{
  for (CsRow row = hotspot->is_present[side] ? hotspot->rows[side] : CS_NO_ROW; row != CS_NO_ROW;
       row = self->next_rows[side][row])
    g_array_append_val (rows, row);
}

/* Undefined if it cannot be read. */
static double
get_figure (const CsComparedHotspots *self, CsSide side, const GArray *rows)
{
  const CsPairing *pairing = cs_comparison_get_pairing (self->comparison);
  const CsView *view = self->views[side];
  g_autoptr (CsContextSet) contexts = NULL;
  g_autoptr (CsThreadValues) values = NULL;
  const CsSpread *spread;

  if (self->figures[side] == NULL)
    return NAN;
  if (rows->len == 1)
    return cs_pairing_get_factor (pairing, side)
           * cs_view_get_value (view, g_array_index (rows, CsRow, 0), self->figures[side]);

  contexts = cs_view_join_contexts (view, rows);
  values = cs_query_threads_of_contexts (view, contexts, self->figures[side],
                                         &cs_view_get_query (view)->spread, NULL, NULL);
  if (values == NULL)
    return NAN;

  spread = cs_thread_values_get_spread (values);
  return cs_pairing_get_factor (pairing, side)
         * (pairing->figure == CS_FIGURE_MAX ? spread->max : spread->lost);
}

/* Gives one side of @hotspot the costs of an array of CsRow, and the scope of the costliest. */
static void
set_side (const CsComparedHotspots *self, CsComparedHotspot *hotspot, CsSide side, GArray *rows)
{
  const double factor =
    cs_pairing_get_sum_factor (cs_comparison_get_pairing (self->comparison), side);
  g_autoptr (CsFold) fold = rows->len > 1 ? cs_fold_new (self->views[side], rows) : NULL;
  CsRow costliest;
  CsScope own;

  if (rows->len == 0)
    return;

  costliest = g_array_index (rows, CsRow, 0);
  for (guint i = 1; i < rows->len; i++)
    if (get_cost (self, side, g_array_index (rows, CsRow, i), CS_COST_EXCLUSIVE)
        > get_cost (self, side, costliest, CS_COST_EXCLUSIVE))
      costliest = g_array_index (rows, CsRow, i);

  hotspot->is_present[side] = TRUE;
  own = cs_view_get_scope (self->views[side], costliest);
  hotspot->scopes[side] = get_scope (self, side, costliest);
  if (cs_kind_is_frame (own.kind))
    hotspot->full_names[side] = cs_overloads_get_full_name (self->overloads, side, &own);
  for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
    hotspot->values[side][cost] = factor
                                  * (fold != NULL && self->sums[side][cost] != NULL
                                       ? cs_fold_get_value (fold, self->sums[side][cost])
                                       : get_cost (self, side, costliest, cost));
  hotspot->figure[side] = get_figure (self, side, rows);
}

/* @positions leads from an identity to a position among the hotspots + 1. */
static void
link_rows (CsComparedHotspots *self, CsSide side, GHashTable *positions)
{
  g_autoptr (GArray) rows = cs_view_list_children (self->views[side], CS_ROOT_ROW);
  CsRow last = 0;

  for (guint i = 0; i < rows->len; i++)
    last = MAX (last, g_array_index (rows, CsRow, i));
  self->next_rows[side] = g_new (CsRow, last + 1);

  for (guint i = 0; i < rows->len; i++)
    {
      const CsRow row = g_array_index (rows, CsRow, i);
      const CsScope scope = get_scope (self, side, row);
      g_autofree char *identity = NULL;
      CsComparedHotspot *hotspot;
      guint position;

      if (!(fabs (get_cost (self, side, row, CS_COST_INCLUSIVE)) > 0)
          && get_cost (self, side, row, CS_COST_EXCLUSIVE) == 0)
        continue;

      identity = cs_scope_dup_identity (&scope);
      position = GPOINTER_TO_UINT (g_hash_table_lookup (positions, identity));
      if (position == 0)
        {
          position = g_array_set_size (self->hotspots, self->hotspots->len + 1)->len;
          g_hash_table_insert (positions, g_steal_pointer (&identity), GUINT_TO_POINTER (position));
        }

      hotspot = &g_array_index (self->hotspots, CsComparedHotspot, position - 1);
      self->next_rows[side][row] = hotspot->is_present[side] ? hotspot->rows[side] : CS_NO_ROW;
      hotspot->rows[side] = row;
      hotspot->is_present[side] = TRUE;
    }
}

static gboolean
add_up_side (guint side, guint n_sides, gpointer user_data, GError **error)
{
  const CsComparedHotspots *self = user_data;
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (CsRow));

  for (guint i = 0; i < self->hotspots->len; i++)
    {
      CsComparedHotspot *hotspot = &g_array_index (self->hotspots, CsComparedHotspot, i);

      collect_rows (self, hotspot, side, g_array_set_size (rows, 0));
      set_side (self, hotspot, side, rows);
    }
  return TRUE;
}

CsComparedHotspots *
cs_compared_hotspots_new (const CsComparison *comparison,
                          CsHotspotLevel level,
                          CsProgress *progress,
                          GError **error)
{
  g_autoptr (CsComparedHotspots) self = g_new0 (CsComparedHotspots, 1);
  g_autoptr (GHashTable) positions = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  CsExperiment *const *runs = cs_comparison_get_pairing (comparison)->experiments;

  self->comparison = comparison;
  self->overloads = cs_overloads_new (runs[CS_SIDE_REF], runs[CS_SIDE_DEV]);
  self->hotspots = g_array_new (FALSE, TRUE, sizeof (CsComparedHotspot));
  if (!cs_bulk_run (CS_N_SIDES, load_side, &(Loading){ self, level, progress }, error))
    return NULL;

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    link_rows (self, side, positions);
  cs_bulk_run (CS_N_SIDES, add_up_side, self, NULL);
  return g_steal_pointer (&self);
}

void
cs_compared_hotspots_free (CsComparedHotspots *self)
{
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      g_clear_object (&self->views[side]);
      g_clear_object (&self->figures[side]);
      g_free (self->next_rows[side]);
    }
  g_array_unref (self->hotspots);
  cs_overloads_free (self->overloads);
  g_free (self);
}

typedef struct
{
  double value;
  double size;
  const CsComparedHotspot *hotspot;
} Key;

static int
compare_keys (gconstpointer first, gconstpointer second)
{
  const Key *a = first;
  const Key *b = second;

  if (a->value != b->value)
    return a->value > b->value ? -1 : 1;
  if (a->size != b->size)
    return CS_COMPARE (b->size, a->size);
  return strcmp (cs_compared_hotspot_get_scope (a->hotspot)->procedure,
                 cs_compared_hotspot_get_scope (b->hotspot)->procedure);
}

GArray *
cs_compared_hotspots_sort (const CsComparedHotspots *self, const CsMetric *metric)
{
  const CsCost cost = cs_metric_get_info (metric)->cost;
  const guint n_hotspots = self->hotspots->len;
  GArray *sorted = g_array_sized_new (FALSE, FALSE, sizeof (CsComparedHotspot), n_hotspots);
  g_autoptr (GArray) keys = g_array_sized_new (FALSE, FALSE, sizeof (Key), n_hotspots);

  /* fmax() turns what is undefined into the least. */
  for (guint i = 0; i < n_hotspots; i++)
    {
      const CsComparedHotspot *hotspot = &g_array_index (self->hotspots, CsComparedHotspot, i);
      const Key key = {
        .value = fmax (cs_compared_hotspot_evaluate (hotspot, self->comparison, metric), -INFINITY),
        .size = fmax (hotspot->values[CS_SIDE_REF][cost] + hotspot->values[CS_SIDE_DEV][cost], 0),
        .hotspot = hotspot,
      };

      g_array_append_vals (keys, &key, 1);
    }

  g_array_sort (keys, compare_keys);
  for (guint i = 0; i < n_hotspots; i++)
    g_array_append_vals (sorted, g_array_index (keys, Key, i).hotspot, 1);
  return sorted;
}

CsComparedHotspot
cs_compared_hotspots_join (const CsComparedHotspots *self, const GArray *hotspots)
{
  CsComparedHotspot joined = { 0 };

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (CsRow));

      for (guint i = 0; i < hotspots->len; i++)
        collect_rows (self, &g_array_index (hotspots, CsComparedHotspot, i), side, rows);
      set_side (self, &joined, side, rows);
    }
  return joined;
}

gboolean
cs_compared_hotspot_matches (const CsComparedHotspot *self, CsSide side, const CsGlob *glob)
{
  const char *full_name = self->full_names[self->full_names[side] != NULL ? side : !side];

  return self->is_present[side]
         && (cs_glob_matches_scope (glob, &self->scopes[side])
             || (full_name != NULL && cs_glob_matches (glob, full_name)));
}

CsComparedHotspot
cs_compared_hotspots_pick (const CsComparedHotspots *self,
                           const CsGlob *const globs[CS_N_SIDES],
                           const guint lines[CS_N_SIDES])
{
  CsComparedHotspot picked = { 0 };

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (CsRow));

      for (guint i = 0; i < self->hotspots->len; i++)
        {
          const CsComparedHotspot *hotspot = &g_array_index (self->hotspots, CsComparedHotspot, i);

          if (cs_compared_hotspot_matches (hotspot, side, globs[side])
              && (lines[side] == 0 || hotspot->scopes[side].line == lines[side]))
            collect_rows (self, hotspot, side, rows);
        }
      set_side (self, &picked, side, rows);
    }
  return picked;
}

const CsScope *
cs_compared_hotspot_get_scope (const CsComparedHotspot *self)
{
  return &self->scopes[self->is_present[CS_SIDE_REF] ? CS_SIDE_REF : CS_SIDE_DEV];
}

CsPresence
cs_compared_hotspot_get_presence (const CsComparedHotspot *self)
{
  if (!self->is_present[CS_SIDE_REF])
    return CS_PRESENCE_NEW;
  return self->is_present[CS_SIDE_DEV] ? CS_PRESENCE_BOTH : CS_PRESENCE_VANISHED;
}

typedef struct
{
  const CsComparedHotspot *hotspot;
  const CsComparison *comparison;
} Operands;

static double
get_figure_operand (const Operands *self, CsInput input, CsPlace place)
{
  const CsSide side = cs_merged_input_get_run (input);
  const CsCost cost = cs_merged_input_get_cost (input);

  if (place == CS_PLACE_ROOT)
    return cs_metric_get_total (
      cs_comparison_get_column (self->comparison, (CsCompared) side, cost));
  return cost == cs_comparison_get_pairing (self->comparison)->cost ? self->hotspot->figure[side]
                                                                    : NAN;
}

static double
get_operand (CsInput input, CsPlace place, gconstpointer user_data)
{
  const Operands *operands = user_data;
  const CsSide side = cs_merged_input_get_run (input);

  if (input == CS_NO_INPUT || place == CS_PLACE_PARENT)
    return NAN;
  if (input >= CS_FIRST_FIGURE_INPUT)
    return get_figure_operand (operands, input - CS_FIRST_FIGURE_INPUT, place);
  if (place == CS_PLACE_ROOT)
    return cs_comparison_get_total (operands->comparison,
                                    side == CS_SIDE_REF ? CS_COMPARED_REF : CS_COMPARED_DEV);
  return operands->hotspot->values[side][cs_merged_input_get_cost (input)];
}

double
cs_compared_hotspot_evaluate (const CsComparedHotspot *self,
                              const CsComparison *comparison,
                              const CsMetric *metric)
{
  return cs_formula_evaluate (cs_metric_get_info (metric)->formula, get_operand,
                              &(Operands){ self, comparison });
}
