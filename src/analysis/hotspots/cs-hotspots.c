#include "analysis/hotspots/cs-hotspots.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/hotspots/cs-hotspot-groups.h"
#include "analysis/hotspots/cs-own-cost.h"
#include "model/cs-compare.h"
#include "model/cs-error.h"

struct _CsHotspots
{
  CsExperiment *experiment;
  const CsMetric *metric;
  GArray *ranking;

  /* By input, where needed: a sum for each group, then for the other cost, then for the root. */
  GPtrArray *sums;
  guint n_groups;
};

typedef struct
{
  const CsHotspots *hotspots;
  guint group;
} Cell;

static double *
add_up (const CsHotspots *self,
        const CsHotspotGroups *groups,
        const CsInputInfo *info,
        const double *values,
        const double *inclusive)
{
  const CsTree *tree = cs_experiment_get_tree (self->experiment);
  const double tolerance = cs_experiment_get_info (self->experiment)->precision.tolerance;
  const double total = values[CS_ROOT_ROW];
  double *sums = g_new0 (double, self->n_groups + 2);
  double other = total;

  for (guint i = 0; i < groups->members->len; i++)
    {
      const CsHotspotMember member = g_array_index (groups->members, CsHotspotMember, i);

      if (!info->is_additive)
        sums[member.group] = NAN;
      else if (info->cost == CS_COST_EXCLUSIVE)
        sums[member.group] += cs_measure_own_cost (tree, member.row, values, inclusive, tolerance);
      else if (member.is_outermost)
        sums[member.group] += values[member.row];
    }

  for (guint group = 0; group < self->n_groups; group++)
    other -= sums[group];
  if (!info->is_additive || info->cost == CS_COST_INCLUSIVE)
    sums[self->n_groups] = NAN;
  else if (other > tolerance * total)
    sums[self->n_groups] = other;
  sums[self->n_groups + 1] = total;
  return sums;
}

static gboolean
load_sums (CsHotspots *self,
           const CsHotspotGroups *groups,
           GArray *inputs,
           CsProgress *progress,
           GError **error)
{
  const guint n_wanted = inputs->len;
  g_autofree guint *partners = g_new (guint, n_wanted);
  g_autoptr (GPtrArray) columns = NULL;

  for (guint i = 0; i < n_wanted; i++)
    {
      const CsInput partner =
        cs_experiment_find_inclusive_input (self->experiment, g_array_index (inputs, CsInput, i));

      partners[i] = 0;
      while (partners[i] < inputs->len && g_array_index (inputs, CsInput, partners[i]) != partner)
        partners[i]++;
      if (partner == CS_NO_INPUT)
        partners[i] = G_MAXUINT;
      else if (partners[i] == inputs->len)
        g_array_append_vals (inputs, &partner, 1);
    }

  columns = cs_experiment_load_columns (self->experiment, inputs, progress, error);
  if (columns == NULL)
    return FALSE;

  for (guint i = 0; i < n_wanted; i++)
    {
      const CsInput input = g_array_index (inputs, CsInput, i);

      self->sums->pdata[input] = add_up (
        self, groups, cs_experiment_get_input (self->experiment, input),
        cs_column_get_values (columns->pdata[i]),
        partners[i] != G_MAXUINT ? cs_column_get_values (columns->pdata[partners[i]]) : NULL);
    }
  return TRUE;
}

static double
get_operand (CsInput input, CsPlace place, gconstpointer user_data)
{
  const Cell *cell = user_data;
  const double *sums;

  if (input == CS_NO_INPUT || place == CS_PLACE_PARENT)
    return NAN;

  sums = g_ptr_array_index (cell->hotspots->sums, input);
  g_return_val_if_fail (sums != NULL, NAN);
  return sums[place == CS_PLACE_ROOT ? cell->hotspots->n_groups + 1 : cell->group];
}

static double
evaluate (const CsHotspots *self, guint group, const CsMetric *column)
{
  return cs_formula_evaluate (cs_metric_get_info (column)->formula, get_operand,
                              &(Cell){ self, group });
}

/* Undefined costs come last, and ties go by name and place. */
static int
compare_hotspots (gconstpointer first, gconstpointer second)
{
  const CsHotspot *a = first;
  const CsHotspot *b = second;
  const double cost_a = isnan (a->exclusive) ? -INFINITY : a->exclusive;
  const double cost_b = isnan (b->exclusive) ? -INFINITY : b->exclusive;
  int order = CS_COMPARE (cost_b, cost_a);

  if (order == 0 && !cs_kind_is_statement (a->scope.kind) && !cs_kind_is_statement (b->scope.kind))
    order = strcmp (a->scope.procedure, b->scope.procedure);
  if (order == 0)
    order = strcmp (a->scope.file, b->scope.file);
  return order != 0 ? order : CS_COMPARE (a->scope.line, b->scope.line);
}

static void
rank (CsHotspots *self, const CsHotspotGroups *groups, const CsMetric *inclusive)
{
  const CsScope other = { CS_KIND_ROOT, "<other>", "", "", 0, "" };
  const double total = evaluate (self, self->n_groups + 1, self->metric);

  for (guint group = 0; group <= self->n_groups; group++)
    {
      const double exclusive = evaluate (self, group, self->metric);
      const CsHotspot hotspot = {
        .scope = group < self->n_groups ? g_array_index (groups->scopes, CsScope, group) : other,
        .exclusive = exclusive,
        .inclusive = inclusive != NULL ? evaluate (self, group, inclusive) : NAN,
        .share = total != 0 ? exclusive / total : NAN,
        .group = group,
      };

      if (hotspot.exclusive != 0 || hotspot.inclusive > 0)
        g_array_append_vals (self->ranking, &hotspot, 1);
    }
  g_array_sort (self->ranking, compare_hotspots);
}

CsHotspots *
cs_hotspots_new (CsExperiment *experiment,
                 CsHotspotLevel level,
                 const CsMetric *metric,
                 const GPtrArray *columns,
                 CsProgress *progress,
                 GError **error)
{
  const CsMetric *exclusive = cs_experiment_find_sum (experiment, metric, CS_COST_EXCLUSIVE);
  const CsMetric *inclusive = cs_experiment_find_sum (experiment, metric, CS_COST_INCLUSIVE);
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));
  g_autoptr (CsHotspotGroups) groups = NULL;
  g_autoptr (CsHotspots) self = NULL;

  if (exclusive == NULL)
    {
      cs_fail (error, CS_ERROR_USAGE,
               _ ("“%s” has no exclusive cost that can be added up; choose a measured metric"),
               cs_metric_get_info (metric)->name);
      return NULL;
    }

  cs_formula_collect_inputs (cs_metric_get_info (exclusive)->formula, inputs);
  if (inclusive != NULL)
    cs_formula_collect_inputs (cs_metric_get_info (inclusive)->formula, inputs);
  for (guint i = 0; columns != NULL && i < columns->len; i++)
    cs_formula_collect_inputs (cs_metric_get_info (g_ptr_array_index (columns, i))->formula,
                               inputs);

  groups = cs_hotspot_groups_new (cs_experiment_get_tree (experiment), level);
  self = g_new (CsHotspots, 1);
  *self = (CsHotspots){ g_object_ref (experiment), exclusive,
                        g_array_new (FALSE, FALSE, sizeof (CsHotspot)),
                        g_ptr_array_new_with_free_func (g_free), groups->scopes->len };
  g_ptr_array_set_size (self->sums, (int) cs_experiment_get_n_inputs (experiment));
  if (!load_sums (self, groups, inputs, progress, error))
    return NULL;

  if (isnan (evaluate (self, self->n_groups + 1, exclusive)))
    {
      cs_fail (error, CS_ERROR_MISSING, _ ("The threads have no values for “%s”."),
               cs_metric_get_info (exclusive)->name);
      return NULL;
    }

  rank (self, groups, inclusive);
  return g_steal_pointer (&self);
}

void
cs_hotspots_free (CsHotspots *self)
{
  g_object_unref (self->experiment);
  g_array_unref (self->ranking);
  g_ptr_array_unref (self->sums);
  g_free (self);
}

const GArray *
cs_hotspots_get_ranking (const CsHotspots *self)
{
  return self->ranking;
}

const CsMetric *
cs_hotspots_get_metric (const CsHotspots *self)
{
  return self->metric;
}

double
cs_hotspots_evaluate (const CsHotspots *self, const CsHotspot *hotspot, const CsMetric *column)
{
  return evaluate (self, hotspot->group, column);
}

gboolean
cs_hotspot_matches (const CsHotspot *hotspot, const CsGlob *glob)
{
  const CsScope *scope = &hotspot->scope;
  const char *path = scope->kind == CS_KIND_MODULE ? scope->module : scope->file;
  g_autofree char *name = cs_scope_dup_name (scope);

  return cs_glob_matches (glob, name)
         || (!cs_kind_is_frame (scope->kind) && *path != '\0'
             && (cs_glob_matches (glob, path) || cs_glob_matches (glob, cs_path_get_base (path))));
}
