#include "analysis/spread/cs-view-spread.h"

#include "analysis/spread/cs-spread-reader.h"

/* The spreads of one metric that are known so far. Views with the same rows and threads share it.
 */
typedef struct
{
  GMutex lock;
  CsThreadList *groups;
  GArray *positions; /* by row: 1 + a position in the spreads, or 0 */
  GArray *free_positions;
  GArray *spreads;
} CsSpreadTable;

struct _CsViewSpreads
{
  GHashTable *tables; /* from a CsMetric to its CsSpreadTable */
};

static void
clear_table (gpointer data)
{
  CsSpreadTable *table = data;

  g_mutex_clear (&table->lock);
  g_object_unref (table->groups);
  g_array_unref (table->positions);
  g_array_unref (table->free_positions);
  g_array_unref (table->spreads);
}

static void
unref_table (gpointer table)
{
  g_atomic_rc_box_release_full (table, clear_table);
}

static CsSpreadTable *
new_table (const CsView *view, CsMetric *metric, GError **error)
{
  g_autoptr (CsThreadPlan) plan = cs_thread_plan_new (cs_view_get_experiment (view), metric,
                                                      &cs_view_get_query (view)->spread, error);
  CsSpreadTable *table;

  if (plan == NULL)
    return NULL;

  table = g_atomic_rc_box_new0 (CsSpreadTable);
  g_mutex_init (&table->lock);
  table->groups = g_object_ref (plan->groups);
  table->positions = g_array_new (FALSE, TRUE, sizeof (guint32));
  table->free_positions = g_array_new (FALSE, FALSE, sizeof (guint32));
  table->spreads = g_array_new (FALSE, FALSE, sizeof (CsSpread));
  return table;
}

static gboolean
look_up (CsSpreadTable *table, CsRow row, CsSpread *spread)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&table->lock);
  const guint32 position =
    row < table->positions->len ? g_array_index (table->positions, guint32, row) : 0;

  if (position > 0 && spread != NULL)
    *spread = g_array_index (table->spreads, CsSpread, position - 1);
  return position > 0;
}

static void
store (CsSpreadTable *table, const GArray *rows, const CsSpread *spreads)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&table->lock);

  for (guint i = 0; i < rows->len; i++)
    {
      const CsRow row = g_array_index (rows, CsRow, i);
      GArray *unused = table->free_positions;
      const guint32 position = unused->len > 0 ? g_array_index (unused, guint32, unused->len - 1)
                                               : table->spreads->len + 1;

      g_array_set_size (unused, MAX (unused->len, 1) - 1);
      g_array_set_size (table->spreads, MAX (table->spreads->len, position));
      g_array_set_size (table->positions, MAX (table->positions->len, row + 1));
      g_array_index (table->spreads, CsSpread, position - 1) = spreads[i];
      g_array_index (table->positions, guint32, row) = position;
    }
}

void
cs_view_spreads_forget (CsViewSpreads *self, const GArray *rows)
{
  GHashTableIter iter;
  CsSpreadTable *table;

  g_hash_table_iter_init (&iter, self->tables);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &table))
    for (guint i = 0; i < rows->len; i++)
      if (look_up (table, g_array_index (rows, CsRow, i), NULL))
        {
          guint32 *position =
            &g_array_index (table->positions, guint32, g_array_index (rows, CsRow, i));

          g_array_append_vals (table->free_positions, position, 1);
          *position = 0;
        }
}

const char *
cs_figure_get_name (CsFigure figure)
{
  static const char *const names[CS_N_FIGURES] = { "",          "min",  "mean",  "max",   "stddev",
                                                   "imbalance", "lost", "worst", "active" };

  return names[figure];
}

CsMetric *
cs_metric_new_figure (CsMetric *metric, CsFigure figure)
{
  CsMetricInfo info = *cs_metric_get_info (metric);
  g_autofree char *name = g_strconcat (info.name, " ", cs_figure_get_name (figure), NULL);

  g_return_val_if_fail (info.figure == CS_FIGURE_NONE && figure != CS_FIGURE_NONE, NULL);

  info.name = name;
  info.description = NULL;
  info.figure = figure;
  info.spread_of = metric;
  info.is_additive = FALSE;
  info.shows_share = FALSE;
  if (figure == CS_FIGURE_IMBALANCE || figure == CS_FIGURE_WORST || figure == CS_FIGURE_ACTIVE)
    info.unit = CS_UNIT_NONE;
  else
    info.unit = cs_metric_get_info (metric)->statistic == CS_STATISTIC_CFVAR
                  ? cs_unit_from_name (info.quantity)
                  : info.unit;
  return cs_metric_new (&info);
}

static gboolean
has_same_spreads (const CsView *self, const CsView *other)
{
  const CsQuery *a = cs_view_get_query (self);
  const CsQuery *b = cs_view_get_query (other);

  return cs_view_get_experiment (self) == cs_view_get_experiment (other)
         && cs_view_has_same_rows (self, other) && a->flattening == b->flattening
         && a->depth_origin == b->depth_origin && a->spread.grouping == b->spread.grouping
         && a->spread.coverage == b->spread.coverage
         && a->spread.experiment_group == b->spread.experiment_group;
}

static GPtrArray *
list_figures (const CsView *view)
{
  const CsExperiment *experiment = cs_view_get_experiment (view);
  const GPtrArray *metrics = cs_view_get_metrics (view);
  GPtrArray *figures = g_ptr_array_new ();

  for (guint i = 0; i < metrics->len; i++)
    if (cs_metric_get_info (metrics->pdata[i])->spread_of != NULL)
      g_ptr_array_add (figures, metrics->pdata[i]);
  for (CsInput input = 0;
       cs_view_has_figure_inputs (view) && input < cs_experiment_get_n_inputs (experiment); input++)
    if (cs_experiment_get_input (experiment, input)->figure != NULL
        && cs_view_get_context_values (view, input) != NULL)
      g_ptr_array_add (figures, cs_experiment_get_input (experiment, input)->figure);
  return figures;
}

CsViewSpreads *
cs_view_spreads_new (const CsView *view, const CsView *previous, GError **error)
{
  g_autoptr (GPtrArray) metrics = list_figures (view);
  g_autoptr (GHashTable) tables = g_hash_table_new_full (NULL, NULL, NULL, unref_table);
  CsViewSpreads *self;

  for (guint i = 0; i < metrics->len; i++)
    {
      CsMetric *metric = cs_metric_get_info (g_ptr_array_index (metrics, i))->spread_of;
      CsSpreadTable *table = NULL;

      if (g_hash_table_contains (tables, metric))
        continue;

      if (previous != NULL && has_same_spreads (view, previous))
        table = g_hash_table_lookup (cs_view_get_spreads (previous)->tables, metric);
      table = table != NULL ? g_atomic_rc_box_acquire (table) : new_table (view, metric, error);
      if (table == NULL)
        return NULL;
      g_hash_table_insert (tables, metric, table);
    }

  self = g_new (CsViewSpreads, 1);
  self->tables = g_steal_pointer (&tables);
  return self;
}

void
cs_view_spreads_free (CsViewSpreads *self)
{
  g_hash_table_unref (self->tables);
  g_free (self);
}

gboolean
cs_view_reads_figures (const CsView *self, const CsMetric *metric)
{
  return cs_metric_get_info (metric)->figure != CS_FIGURE_NONE || cs_view_has_figure_inputs (self);
}

gboolean
cs_view_is_row_ready (const CsView *self, CsRow row)
{
  GHashTableIter iter;
  gpointer table;

  g_hash_table_iter_init (&iter, cs_view_get_spreads (self)->tables);
  while (g_hash_table_iter_next (&iter, NULL, &table))
    if (!look_up (table, row, NULL))
      return FALSE;
  return TRUE;
}

gboolean
cs_view_prepare_rows (const CsView *self, const GArray *rows, CsProgress *progress, GError **error)
{
  GHashTableIter iter;
  gpointer metric;
  gpointer table;

  g_hash_table_iter_init (&iter, cs_view_get_spreads (self)->tables);
  while (g_hash_table_iter_next (&iter, &metric, &table))
    {
      g_autoptr (GArray) missing = g_array_new (FALSE, FALSE, sizeof (CsRow));
      g_autofree CsSpread *spreads = NULL;

      for (guint i = 0; i < rows->len; i++)
        if (!look_up (table, g_array_index (rows, CsRow, i), NULL))
          g_array_append_val (missing, g_array_index (rows, CsRow, i));
      if (missing->len == 0)
        continue;

      spreads = cs_read_spreads (self, missing, metric, progress, error);
      if (spreads == NULL)
        return FALSE;
      store (table, missing, spreads);
    }
  return TRUE;
}

static CsSpreadTable *
get_table (const CsView *self, const CsMetric *figure)
{
  return g_hash_table_lookup (cs_view_get_spreads (self)->tables,
                              cs_metric_get_info (figure)->spread_of);
}

/* FALSE if the row is not ready. */
static gboolean
get_spread (const CsView *self, CsRow row, const CsMetric *figure, CsSpread *spread)
{
  CsSpreadTable *table = get_table (self, figure);

  g_return_val_if_fail (table != NULL, FALSE);

  return look_up (table, row, spread);
}

static gboolean
has_worst (const CsSpread *spread)
{
  return spread->count > 0 && (spread->min != 0 || spread->max != 0);
}

double
cs_view_get_figure (const CsView *self, CsRow row, const CsMetric *metric)
{
  CsSpread spread;

  if (get_spread (self, row, metric, &spread))
    {
      const double figures[CS_N_FIGURES] = {
        [CS_FIGURE_MIN] = spread.min,
        [CS_FIGURE_MEAN] = spread.mean,
        [CS_FIGURE_MAX] = spread.max,
        [CS_FIGURE_STDDEV] = spread.stddev,
        [CS_FIGURE_IMBALANCE] = spread.imbalance,
        [CS_FIGURE_LOST] = spread.lost,
        [CS_FIGURE_WORST] = has_worst (&spread) ? (double) spread.worst : NAN,
        [CS_FIGURE_ACTIVE] = spread.n_active,
      };

      return figures[cs_metric_get_info (metric)->figure];
    }
  return NAN;
}

char *
cs_view_dup_worst_label (const CsView *self, CsRow row, const CsMetric *figure)
{
  CsSpread spread;

  if (!get_spread (self, row, figure, &spread) || !has_worst (&spread))
    return NULL;
  return cs_thread_list_dup_label (get_table (self, figure)->groups, spread.worst);
}

gboolean
cs_view_is_noise (const CsView *self, CsRow row, const CsMetric *figure)
{
  const CsMetricInfo *info = cs_metric_get_info (figure);

  return info->figure == CS_FIGURE_IMBALANCE
         && cs_view_get_share (self, row, info->spread_of) < CS_NOISE_SHARE;
}
