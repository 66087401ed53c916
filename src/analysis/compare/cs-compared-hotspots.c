#include "analysis/compare/cs-compared-hotspots.h"

#include "analysis/hotspots/cs-hotspot-groups.h"
#include "model/cs-bulk.h"
#include "model/cs-compare.h"

typedef struct
{
  const CsPairing *pairing;
  CsHotspotLevel level;
  CsProgress *progress;
  CsHotspots *rankings[CS_N_SIDES];
  GHashTable *positions; /* from an identity to a position among the hotspots + 1 */
  GArray *hotspots;
} Table;

static void
table_clear (Table *self)
{
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    g_clear_pointer (&self->rankings[side], cs_hotspots_free);
  g_hash_table_unref (self->positions);
  g_array_unref (self->hotspots);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Table, table_clear)

static char *
dup_identity (const CsScope *scope)
{
  if (scope->kind == CS_KIND_ROOT)
    return g_strdup ("");
  if (scope->kind == CS_KIND_MODULE)
    return g_strdup (cs_path_get_base (scope->module));
  if (cs_kind_is_frame (scope->kind))
    return cs_dup_function_identity (scope->procedure, scope->module);

  /* Loops without a line go by their function. */
  return g_strdup_printf ("%s\n%u\n%s", cs_path_get_base (scope->file), scope->line,
                          scope->kind == CS_KIND_LOOP && scope->line == 0 ? scope->procedure : "");
}

static gboolean
rank_side (guint side, guint n_sides, gpointer user_data, GError **error)
{
  Table *self = user_data;

  self->rankings[side] =
    cs_hotspots_new (self->pairing->experiments[side], self->level, self->pairing->metrics[side],
                     NULL, self->progress, error);
  return self->rankings[side] != NULL;
}

/* Gives whether any hotspot of this side had to be merged with another. */
static gboolean
add_side (Table *self, CsSide side)
{
  const GArray *ranking = cs_hotspots_get_ranking (self->rankings[side]);
  const double factor = cs_pairing_get_factor (self->pairing, side);
  gboolean has_merged = FALSE;

  for (guint i = 0; i < ranking->len; i++)
    {
      const CsHotspot *own = &g_array_index (ranking, CsHotspot, i);
      g_autofree char *identity = dup_identity (&own->scope);
      guint position = GPOINTER_TO_UINT (g_hash_table_lookup (self->positions, identity));
      CsComparedHotspot *hotspot;

      if (position == 0)
        {
          position = g_array_set_size (self->hotspots, self->hotspots->len + 1)->len;
          g_hash_table_insert (self->positions, g_steal_pointer (&identity),
                               GUINT_TO_POINTER (position));
        }

      hotspot = &g_array_index (self->hotspots, CsComparedHotspot, position - 1);
      has_merged |= hotspot->is_present[side];
      if (!hotspot->is_present[side])
        hotspot->scopes[side] = own->scope;
      hotspot->is_present[side] = TRUE;
      hotspot->values[side][CS_COST_INCLUSIVE] += own->inclusive * factor;
      hotspot->values[side][CS_COST_EXCLUSIVE] += own->exclusive * factor;
    }
  return has_merged;
}

/* Merged hotspots may lie inside one another, as when a function is inlined into itself. */
static gboolean
recount_inclusive (Table *self, CsSide side, GError **error)
{
  CsExperiment *experiment = self->pairing->experiments[side];
  const CsTree *tree = cs_experiment_get_tree (experiment);
  const CsMetric *metric = cs_pairing_get_sum (self->pairing, side, CS_COST_INCLUSIVE);
  g_autoptr (CsHotspotGroups) groups = cs_hotspot_groups_new (tree, self->level);
  g_autofree guint *positions = g_new (guint, groups->scopes->len + 1);
  g_autofree CsRow *covered_until = g_new0 (CsRow, self->hotspots->len + 1);
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));
  g_autoptr (GPtrArray) columns = NULL;

  if (metric == NULL)
    return TRUE;

  cs_formula_collect_inputs (cs_metric_get_info (metric)->formula, inputs);
  columns = cs_experiment_load_columns (experiment, inputs, self->progress, error);
  if (columns == NULL)
    return FALSE;

  for (guint i = 0; i < groups->scopes->len; i++)
    {
      g_autofree char *identity = dup_identity (&g_array_index (groups->scopes, CsScope, i));

      positions[i] = GPOINTER_TO_UINT (g_hash_table_lookup (self->positions, identity));
      if (positions[i] > 0)
        g_array_index (self->hotspots, CsComparedHotspot, positions[i] - 1)
          .values[side][CS_COST_INCLUSIVE] = 0;
    }

  for (guint i = 0; i < groups->members->len; i++)
    {
      const CsHotspotMember *member = &g_array_index (groups->members, CsHotspotMember, i);
      const guint position = positions[member->group];

      if (position == 0 || member->row < covered_until[position])
        continue;

      covered_until[position] = tree->end[member->row];
      g_array_index (self->hotspots, CsComparedHotspot, position - 1)
        .values[side][CS_COST_INCLUSIVE] +=
        cs_column_get_values (g_ptr_array_index (columns, 0))[member->row]
        * cs_pairing_get_factor (self->pairing, side);
    }
  return TRUE;
}

typedef struct
{
  double value;
  double size;
  guint position;
} Key;

static int
compare_keys (gconstpointer first, gconstpointer second)
{
  const Key *a = first;
  const Key *b = second;

  if (a->value != b->value)
    return a->value > b->value ? -1 : 1;
  return CS_COMPARE (b->size, a->size);
}

void
cs_compared_hotspots_sort (GArray *hotspots, const CsComparison *comparison, const CsMetric *metric)
{
  const CsCost cost = cs_metric_get_info (metric)->cost;
  g_autoptr (GArray) unsorted = g_array_copy (hotspots);
  g_autoptr (GArray) keys = g_array_sized_new (FALSE, FALSE, sizeof (Key), hotspots->len);

  /* fmax() turns what is undefined into the least. */
  for (guint i = 0; i < hotspots->len; i++)
    {
      const CsComparedHotspot *hotspot = &g_array_index (hotspots, CsComparedHotspot, i);
      const Key key = {
        .value = fmax (cs_compared_hotspot_evaluate (hotspot, comparison, metric), -INFINITY),
        .size = fmax (hotspot->values[CS_SIDE_REF][cost] + hotspot->values[CS_SIDE_DEV][cost], 0),
        .position = i,
      };

      g_array_append_vals (keys, &key, 1);
    }

  g_array_sort (keys, compare_keys);
  for (guint i = 0; i < keys->len; i++)
    g_array_index (hotspots, CsComparedHotspot, i) =
      g_array_index (unsorted, CsComparedHotspot, g_array_index (keys, Key, i).position);
}

GArray *
cs_compare_hotspots (const CsComparison *comparison,
                     CsHotspotLevel level,
                     CsCost cost,
                     CsProgress *progress,
                     GError **error)
{
  g_auto (Table) table = {
    .pairing = cs_comparison_get_pairing (comparison),
    .level = level,
    .progress = progress,
    .positions = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .hotspots = g_array_new (FALSE, TRUE, sizeof (CsComparedHotspot)),
  };

  if (!cs_bulk_run (CS_N_SIDES, rank_side, &table, error))
    return NULL;

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    if (add_side (&table, side) && !recount_inclusive (&table, side, error))
      return NULL;

  cs_compared_hotspots_sort (table.hotspots, comparison,
                             cs_comparison_get_metric (comparison, CS_COMPARED_CHANGE, cost));
  return g_array_ref (table.hotspots);
}

gboolean
cs_compared_hotspot_matches (const CsComparedHotspot *self, CsSide side, const CsGlob *glob)
{
  return self->is_present[side]
         && cs_hotspot_matches (&(CsHotspot){ .scope = self->scopes[side] }, glob);
}

CsComparedHotspot
cs_compared_hotspots_pick (const GArray *hotspots,
                           const CsGlob *const globs[CS_N_SIDES],
                           const guint lines[CS_N_SIDES])
{
  CsComparedHotspot picked = { 0 };

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    for (guint i = 0; i < hotspots->len; i++)
      {
        const CsComparedHotspot *hotspot = &g_array_index (hotspots, CsComparedHotspot, i);

        if (!cs_compared_hotspot_matches (hotspot, side, globs[side])
            || (lines[side] != 0 && hotspot->scopes[side].line != lines[side]))
          continue;

        /* One of several may call another, so their inclusive costs cannot be added up. */
        picked.values[side][CS_COST_INCLUSIVE] =
          picked.is_present[side] ? NAN : hotspot->values[side][CS_COST_INCLUSIVE];
        picked.values[side][CS_COST_EXCLUSIVE] += hotspot->values[side][CS_COST_EXCLUSIVE];
        if (!picked.is_present[side])
          picked.scopes[side] = hotspot->scopes[side];
        picked.is_present[side] = TRUE;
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
get_operand (CsInput input, CsPlace place, gconstpointer user_data)
{
  const Operands *operands = user_data;

  if (input == CS_NO_INPUT || place == CS_PLACE_PARENT)
    return NAN;
  if (place == CS_PLACE_ROOT)
    return cs_comparison_get_total (operands->comparison,
                                    input / 2 == CS_SIDE_REF ? CS_COMPARED_REF : CS_COMPARED_DEV);
  return operands->hotspot->values[input / 2][input % 2];
}

double
cs_compared_hotspot_evaluate (const CsComparedHotspot *self,
                              const CsComparison *comparison,
                              const CsMetric *metric)
{
  return cs_formula_evaluate (cs_metric_get_info (metric)->formula, get_operand,
                              &(Operands){ self, comparison });
}
