#include "analysis/series/cs-series.h"

#include <glib/gi18n.h>

#include "analysis/series/cs-run-names.h"
#include "model/cs-compare.h"
#include "model/cs-error.h"

static const CsSeriesRun *
get_run (const GArray *runs, guint position)
{
  return &g_array_index (runs, CsSeriesRun, position);
}

static CsAxisMeaning
choose_meaning (const GArray *runs)
{
  if (!isnan (get_run (runs, 0)->x))
    return CS_X_GIVEN;
  for (guint i = 1; i < runs->len; i++)
    if (islessgreater (get_run (runs, i)->figures.ranks, get_run (runs, 0)->figures.ranks))
      return CS_X_RANKS;
  return CS_X_THREADS;
}

static double
get_x (const CsSeriesRun *run, CsAxisMeaning meaning)
{
  if (meaning == CS_X_GIVEN)
    return run->x;
  return meaning == CS_X_RANKS ? run->figures.ranks : run->figures.threads;
}

static void
add_run (CsSeries *self, guint position)
{
  const CsRunFigures *run = &get_run (self->runs, position)->figures;
  const double x = get_x (get_run (self->runs, position), self->meaning);
  CsRunFigures *sums;
  guint i = 0;

  while (i < self->points->len && cs_series_get_point (self, i)->x < x)
    i++;
  if (i == self->points->len || cs_series_get_point (self, i)->x != x)
    g_array_insert_vals (self->points, i,
                         &(CsPoint){ x, g_array_new (FALSE, FALSE, sizeof (guint)) }, 1);

  g_array_append_val (cs_series_get_point (self, i)->runs, position);
  sums = &g_array_index (self->points, CsPoint, i).figures;
  *sums = (CsRunFigures){ sums->ranks + run->ranks,
                          sums->threads + run->threads,
                          sums->total + run->total,
                          sums->mean + run->mean,
                          sums->max + run->max,
                          sums->load_balance + run->load_balance,
                          sums->communication + run->communication,
                          sums->time + run->time,
                          sums->workers + run->workers };
}

static void
conclude (const CsSeries *self, CsPoint *point)
{
  const CsRunFigures sums = point->figures;
  const double n = point->runs->len;

  point->figures = (CsRunFigures){ sums.ranks / n,         sums.threads / n, sums.total / n,
                                   sums.mean / n,          sums.max / n,     sums.load_balance / n,
                                   sums.communication / n, sums.time / n,    sums.workers / n };
  point->growth = self->scaling == CS_SCALING_WEAK ? cs_series_get_size_ratio (self, point) : 1;
  if (self->scaling == CS_SCALING_NONE)
    point->growth = NAN;
  point->efficiency =
    point->figures.total != 0
      ? 100 * point->growth * cs_series_get_point (self, 0)->figures.total / point->figures.total
      : NAN;
}

static void
clear_point (gpointer point)
{
  g_array_unref (((CsPoint *) point)->runs);
}

CsSeries *
cs_series_new (GArray *runs, CsScaling scaling, GError **error)
{
  g_autoptr (CsSeries) self = g_new (CsSeries, 1);

  *self = (CsSeries){ g_array_ref (runs), g_array_new (FALSE, FALSE, sizeof (CsPoint)),
                      choose_meaning (runs), scaling };
  g_array_set_clear_func (self->points, clear_point);
  for (guint i = 0; i < runs->len; i++)
    {
      if (isnan (get_x (get_run (runs, i), self->meaning))
          || (scaling == CS_SCALING_WEAK && isnan (get_run (runs, i)->figures.threads)))
        {
          cs_fail (error, CS_ERROR_USAGE, _ ("%s does not record its numbers of ranks and threads"),
                   get_run (runs, i)->name);
          return NULL;
        }
      add_run (self, i);
    }

  for (guint i = 0; i < self->points->len; i++)
    conclude (self, &g_array_index (self->points, CsPoint, i));
  return g_steal_pointer (&self);
}

void
cs_series_free (CsSeries *self)
{
  g_array_unref (self->runs);
  g_array_unref (self->points);
  g_free (self);
}

const CsPoint *
cs_series_get_point (const CsSeries *self, guint position)
{
  return &g_array_index (self->points, CsPoint, position);
}

const CsSeriesRun *
cs_series_get_run (const CsSeries *self, const CsPoint *point, guint repeat)
{
  return get_run (self->runs, g_array_index (point->runs, guint, repeat));
}

gboolean
cs_series_is_all_repeats (const CsSeries *self)
{
  return self->meaning != CS_X_GIVEN && self->points->len == 1 && self->runs->len > 1;
}

double
cs_series_get_size_ratio (const CsSeries *self, const CsPoint *point)
{
  const CsRunFigures *first = &cs_series_get_point (self, 0)->figures;

  return islessgreater (point->figures.ranks, first->ranks)
           ? point->figures.ranks / first->ranks
           : point->figures.threads / first->threads;
}

double
cs_series_get_loss (const CsPoint *point, double first, double cost)
{
  return point->figures.total != 0 ? 100 * (cost - point->growth * first) / point->figures.total
                                   : NAN;
}

static gboolean
is_varied (const GArray *runs, const char *parameter)
{
  const double first = cs_run_name_get_parameter (get_run (runs, 0)->name, parameter);
  gboolean is_ranks = TRUE;
  gboolean is_threads = TRUE;
  gboolean is_team = TRUE;
  gboolean differs = FALSE;

  for (guint i = 0; i < runs->len; i++)
    {
      const CsRunFigures *figures = &get_run (runs, i)->figures;
      const double value = cs_run_name_get_parameter (get_run (runs, i)->name, parameter);

      differs |= value != first && !(isnan (value) && isnan (first));
      is_ranks &= value == figures->ranks;
      is_threads &= value == figures->threads;
      is_team &= value * figures->ranks == figures->threads;
    }
  return differs && !is_ranks
         && !((is_threads || is_team) && choose_meaning (runs) == CS_X_THREADS);
}

char *
cs_find_varied_parameter (const GArray *runs, const char *known)
{
  for (guint i = 0; i < runs->len; i++)
    {
      g_auto (GStrv) parameters = cs_run_name_list_parameters (get_run (runs, i)->name);

      for (char **parameter = parameters; *parameter != NULL; parameter++)
        if (g_strcmp0 (*parameter, known) != 0 && is_varied (runs, *parameter))
          return g_strdup (*parameter);
    }
  return NULL;
}
