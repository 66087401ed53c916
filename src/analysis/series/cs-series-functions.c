#include "analysis/series/cs-series-functions.h"

#include <glib/gi18n.h>

#include "analysis/compare/cs-identity.h"
#include "analysis/compare/cs-overloads.h"
#include "analysis/cs-view.h"
#include "model/cs-compare.h"
#include "model/cs-error.h"

typedef struct
{
  CsKind kind;
  const char *name;
  const char *module;
  double cost;
} Cost;

struct _CsSeriesFunctions
{
  GStringChunk *texts;
  GPtrArray *runs;        /* an array of Cost for each */
  CsExperimentInfo first; /* only what says how it spells names */
  gboolean spell_differently;
  gboolean lacks_modules;
};

CsSeriesFunctions *
cs_series_functions_new (void)
{
  CsSeriesFunctions *self = g_new0 (CsSeriesFunctions, 1);

  self->texts = g_string_chunk_new (16384);
  self->runs = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  return self;
}

void
cs_series_functions_free (CsSeriesFunctions *self)
{
  g_string_chunk_free (self->texts);
  g_ptr_array_unref (self->runs);
  g_free (self);
}

static const char *
keep (const CsSeriesFunctions *self, const char *text)
{
  return g_string_chunk_insert_const (self->texts, text);
}

static void
note_spelling (CsSeriesFunctions *self, const CsExperimentInfo *info)
{
  if (self->runs->len == 0)
    self->first = (CsExperimentInfo){ .format = keep (self, info->format),
                                      .lacks_modules = info->lacks_modules,
                                      .has_bare_names = info->has_bare_names };
  self->spell_differently |= cs_tools_spell_differently (&self->first, info);
  self->lacks_modules |= info->lacks_modules;
}

gboolean
cs_series_functions_add (CsSeriesFunctions *self,
                         CsExperiment *experiment,
                         const CsSeriesRun *run,
                         CsProgress *progress,
                         GError **error)
{
  const CsMetric *exclusive = cs_experiment_find_sum (experiment, run->metric, CS_COST_EXCLUSIVE);
  g_autoptr (CsQuery) query = cs_query_new ();
  g_autoptr (CsView) view = NULL;
  g_autoptr (GArray) rows = NULL;
  GArray *costs;

  if (exclusive == NULL)
    return cs_fail (error, CS_ERROR_MISSING,
                    _ ("The profile has no exclusive values for this metric."));

  query->kind = CS_VIEW_HOTSPOTS;
  cs_query_add_metric (query, exclusive);
  view = cs_view_new_for_narrowed (experiment, query, progress, error);
  if (view == NULL)
    return FALSE;

  rows = cs_view_list_children (view, CS_ROOT_ROW);
  costs = g_array_new (FALSE, FALSE, sizeof (Cost));
  for (guint i = 0; i < rows->len; i++)
    {
      const CsScope scope = cs_view_get_scope (view, g_array_index (rows, CsRow, i));
      const double cost =
        run->factor * cs_view_get_value (view, g_array_index (rows, CsRow, i), exclusive);

      if (fabs (cost) > 0)
        g_array_append_vals (
          costs,
          &(Cost){ scope.kind, keep (self, scope.procedure), keep (self, scope.module), cost }, 1);
    }
  note_spelling (self, cs_experiment_get_info (experiment));
  g_ptr_array_add (self->runs, costs);
  return TRUE;
}

/* @positions leads from an identity to a position among the functions + 1. */
static CsSeriesFunction *
find_function (const CsSeriesFunctions *self,
               const Cost *cost,
               guint n_points,
               GHashTable *positions,
               GArray *functions)
{
  g_autofree char *plain = self->spell_differently ? cs_name_dup_plain (cost->name) : NULL;
  const CsScope scope = { cost->kind,
                          plain != NULL ? keep (self, plain) : cost->name,
                          self->lacks_modules && plain != NULL ? "" : cost->module,
                          "",
                          0,
                          "" };
  g_autofree char *identity = cs_scope_dup_identity (&scope);
  guint position = GPOINTER_TO_UINT (g_hash_table_lookup (positions, identity));

  if (position == 0)
    {
      position =
        g_array_append_vals (functions, &(CsSeriesFunction){ scope, g_new0 (double, n_points) }, 1)
          ->len;
      g_hash_table_insert (positions, g_steal_pointer (&identity), GUINT_TO_POINTER (position));
    }
  return &g_array_index (functions, CsSeriesFunction, position - 1);
}

static void
clear_function (gpointer function)
{
  g_free (((CsSeriesFunction *) function)->values);
}

static int
compare_losses (gconstpointer a, gconstpointer b)
{
  return CS_COMPARE (((const CsSeriesFunction *) b)->rating,
                     ((const CsSeriesFunction *) a)->rating);
}

static int
compare_changes (gconstpointer a, gconstpointer b)
{
  return CS_COMPARE (fabs (((const CsSeriesFunction *) b)->rating),
                     fabs (((const CsSeriesFunction *) a)->rating));
}

GArray *
cs_series_functions_join (const CsSeriesFunctions *self, const CsSeries *series)
{
  const guint n_points = series->points->len;
  g_autoptr (GHashTable) positions = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GArray *functions = g_array_new (FALSE, FALSE, sizeof (CsSeriesFunction));

  g_array_set_clear_func (functions, clear_function);
  for (guint point = 0; point < n_points; point++)
    {
      const GArray *repeats = cs_series_get_point (series, point)->runs;

      for (guint i = 0; i < repeats->len; i++)
        {
          const GArray *costs = self->runs->pdata[g_array_index (repeats, guint, i)];

          for (guint j = 0; j < costs->len; j++)
            find_function (self, &g_array_index (costs, Cost, j), n_points, positions, functions)
              ->values[point] += g_array_index (costs, Cost, j).cost / repeats->len;
        }
    }

  for (guint i = 0; i < functions->len; i++)
    {
      CsSeriesFunction *function = &g_array_index (functions, CsSeriesFunction, i);
      const double last = function->values[n_points - 1];
      const double loss =
        cs_series_get_loss (cs_series_get_point (series, n_points - 1), function->values[0], last);

      function->rating = !isnan (loss) ? loss : last - function->values[0];
    }
  g_array_sort (functions, series->scaling != CS_SCALING_NONE ? compare_losses : compare_changes);
  return functions;
}
