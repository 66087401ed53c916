#include "report/cs-series-report.h"

#include <glib/gi18n.h>

#include "analysis/cs-spread.h"
#include "analysis/series/cs-growth.h"
#include "report/charts/cs-curve-chart.h"
#include "report/charts/cs-thread-words.h"
#include "report/cs-numbers.h"
#include "report/cs-titles.h"

#define MOST_BARS 12

static const CsPoint *
get_point (const CsSeriesReport *self, guint position)
{
  return cs_series_get_point (self->series, position);
}

static CsUnit
get_unit (const CsSeriesReport *self)
{
  return cs_metric_get_info (self->metric)->unit;
}

const char *
cs_series_report_get_x_title (const CsSeriesReport *self)
{
  if (self->series->meaning == CS_X_GIVEN)
    return self->parameter != NULL ? self->parameter : "x";
  return cs_grouping_get_caption (self->series->meaning == CS_X_RANKS ? CS_GROUPING_RANK
                                                                      : CS_GROUPING_THREAD);
}

char *
cs_series_report_dup_point_title (const CsSeriesReport *self, guint position)
{
  const double x = get_point (self, position)->x;

  if (self->series->meaning == CS_X_GIVEN)
    return g_strdup_printf ("%s = %.15g", cs_series_report_get_x_title (self), x);
  return cs_grouping_dup_count (
    self->series->meaning == CS_X_RANKS ? CS_GROUPING_RANK : CS_GROUPING_THREAD, (guint) x);
}

static gboolean
knows_slowest (const CsSeriesReport *self)
{
  for (guint i = 0; i < self->series->points->len; i++)
    if (isnan (get_point (self, i)->figures.time))
      return FALSE;
  return TRUE;
}

char *
cs_series_report_dup_verdict (const CsSeriesReport *self)
{
  const guint last = self->series->points->len - 1;
  g_autofree char *from = cs_series_report_dup_point_title (self, 0);
  g_autofree char *to = cs_series_report_dup_point_title (self, last);
  g_autofree char *title = cs_metric_dup_title (self->metric);
  g_autofree char *before = cs_format_value (get_point (self, 0)->figures.total, get_unit (self));
  g_autofree char *after = cs_format_value (get_point (self, last)->figures.total, get_unit (self));
  g_autofree char *slowest_before =
    cs_format_value (get_point (self, 0)->figures.time, get_unit (self));
  g_autofree char *slowest_after =
    cs_format_value (get_point (self, last)->figures.time, get_unit (self));
  g_autofree char *efficiency = cs_format_share (get_point (self, last)->efficiency / 100);

  if (last == 0)
    /* Translators: as in "CPU time: 8.00 s in all at 4 ranks". */
    return g_strdup_printf (_ ("%s: %s in all at %s"), title, before, from);
  if (*efficiency == '\0' && knows_slowest (self)
      && get_point (self, last)->figures.time < get_point (self, last)->figures.total)
    return g_strdup_printf (_ ("%s of the slowest thread: %s at %s, and %s at %s"), title,
                            slowest_before, from, slowest_after, to);
  if (*efficiency == '\0')
    return g_strdup_printf (_ ("%s: %s in all at %s, and %s at %s"), title, before, from, after,
                            to);
  /* Translators: as in "Strong scaling of CPU time from 1 rank to 8 ranks: 62.0% efficient". */
  return g_strdup_printf (_ ("%s of %s from %s to %s: %s efficient"),
                          self->series->scaling == CS_SCALING_STRONG ? _ ("Strong scaling")
                                                                     : _ ("Weak scaling"),
                          title, from, to, efficiency);
}

static char *
dup_count (double count)
{
  return isnan (count) ? g_strdup ("") : g_strdup_printf ("%.15g", count);
}

/* Empty cells are those that say nothing new. */
static GPtrArray *
list_cells (const CsSeriesReport *self, const CsPoint *point)
{
  const CsRunFigures *figures = &point->figures;
  const CsRunFigures *first = &get_point (self, 0)->figures;
  const CsAxisMeaning meaning = self->series->meaning;
  char *const cells[] = {
    dup_count (point->x),
    dup_count (self->series->runs->len > self->series->points->len ? (double) point->runs->len
                                                                   : NAN),
    dup_count (meaning != CS_X_RANKS ? figures->ranks : NAN),
    dup_count (meaning != CS_X_THREADS ? figures->threads : NAN),
    cs_format_part (figures->total, first->total, get_unit (self)),
    cs_format_part (figures->mean, first->mean, get_unit (self)),
    cs_format_part (figures->max, first->max, get_unit (self)),
    cs_format_share (point->efficiency / 100),
    cs_format_share (figures->load_balance / 100),
    cs_format_share (figures->communication / 100),
  };
  GPtrArray *row = g_ptr_array_new_with_free_func (g_free);

  for (gsize i = 0; i < G_N_ELEMENTS (cells); i++)
    g_ptr_array_add (row, cells[i]);
  return row;
}

/* The column is over ranks, or threads if there is one rank, unlike the heading and the curve. */
static const char *
get_slowest_title (const CsSeriesReport *self)
{
  gboolean by_rank = FALSE;
  gboolean by_thread = FALSE;

  for (guint i = 0; i < self->series->points->len; i++)
    {
      const CsRunFigures *figures = &get_point (self, i)->figures;

      by_rank |= figures->ranks > 1;
      by_thread |= figures->ranks == 1 && figures->threads > 1;
    }
  if (!by_rank)
    return _ ("Slowest thread");
  return by_thread ? _ ("Slowest rank or thread") : _ ("Slowest rank");
}

GStrv
cs_series_report_dup_table (const CsSeriesReport *self, guint *n_columns)
{
  const char *const titles[] = { cs_series_report_get_x_title (self),
                                 _ ("Repeats"),
                                 _ ("Ranks"),
                                 _ ("Threads"),
                                 _ ("Total"),
                                 _ ("Mean"),
                                 get_slowest_title (self),
                                 _ ("Efficiency"),
                                 _ ("Load balance"),
                                 _ ("Communication") };
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GStrvBuilder) table = g_strv_builder_new ();
  gboolean is_shown[G_N_ELEMENTS (titles)] = { FALSE };

  for (guint i = 0; i < self->series->points->len; i++)
    {
      GPtrArray *cells = list_cells (self, get_point (self, i));

      for (guint column = 0; column < G_N_ELEMENTS (titles); column++)
        is_shown[column] |= *(const char *) cells->pdata[column] != '\0';
      g_ptr_array_add (rows, cells);
    }

  *n_columns = 0;
  for (guint i = 0; i <= rows->len; i++)
    for (guint column = 0; column < G_N_ELEMENTS (titles); column++)
      if (is_shown[column])
        {
          g_strv_builder_add (table, i == 0 ? titles[column]
                                            : ((GPtrArray *) rows->pdata[i - 1])->pdata[column]);
          *n_columns += i == 0;
        }
  return g_strv_builder_end (table);
}

/* @figures are those of @point, or of one of its runs. Weak scaling has its scaled speed-up. */
static double
get_value (const CsSeriesReport *self,
           CsCurveKind kind,
           const CsPoint *point,
           const CsRunFigures *figures)
{
  const CsRunFigures *first = &get_point (self, 0)->figures;
  const gboolean by_thread = knows_slowest (self);
  const double time = by_thread ? figures->time : figures->total;

  if (kind == CS_CURVE_TIME)
    return time;
  if (!(time > 0))
    return NAN;
  if (kind == CS_CURVE_EFFICIENCY)
    return 100 * point->growth * first->total / figures->total;
  return (by_thread ? first->time : first->total) / time
         * (by_thread && self->series->scaling == CS_SCALING_WEAK ? point->growth : 1);
}

/* Ideally each thread has an equal part of a total that grows as the scaling says. */
static double
get_ideal (const CsSeriesReport *self, CsCurveKind kind, const CsPoint *point)
{
  const CsRunFigures *first = &get_point (self, 0)->figures;
  const double more_threads = point->figures.workers / first->workers;
  const CsRunFigures ideal = { .total = point->growth * first->total,
                               .time = point->growth * first->time / more_threads };

  return get_value (self, kind, point, &ideal);
}

CsChart *
cs_series_report_new_curve (const CsSeriesReport *self, CsCurveKind kind)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (CsCurvePoint));
  g_autofree char *title = cs_metric_dup_title (self->metric);
  g_autofree char *time = g_strdup_printf (
    knows_slowest (self) ? _ ("%s of the slowest thread") : _ ("%s in all"), title);
  const char *const captions[] = { time, _ ("Speed-up"), _ ("Efficiency") };
  const CsUnit units[] = { get_unit (self), CS_UNIT_NONE, CS_UNIT_PERCENT };
  /* Translators: as in "Speed-up by Ranks". */
  g_autofree char *label =
    g_strdup_printf (_ ("%s by %s"), captions[kind], cs_series_report_get_x_title (self));

  for (guint i = 0; i < self->series->points->len; i++)
    {
      const CsPoint *point = get_point (self, i);
      CsCurvePoint placed = { point->x, get_value (self, kind, point, &point->figures), NAN, NAN,
                              get_ideal (self, kind, point) };

      for (guint repeat = 0; repeat < point->runs->len; repeat++)
        {
          const double value = get_value (
            self, kind, point, &cs_series_get_run (self->series, point, repeat)->figures);

          placed.low = fmin (placed.low, value);
          placed.high = fmax (placed.high, value);
        }
      g_array_append_val (points, placed);
    }
  return cs_curve_chart_new (points, &(CsCurveWords){ label, cs_series_report_get_x_title (self),
                                                      captions[kind], units[kind] });
}

char *
cs_series_report_dup_fit (const CsSeriesReport *self, const double *values)
{
  const guint n_points = self->series->points->len;
  g_autofree double *x = g_new (double, n_points);
  g_autoptr (GString) law = NULL;
  const char *growth;

  for (guint i = 0; i < n_points; i++)
    x[i] = get_point (self, i)->x;
  growth = cs_fit_growth (x, values, n_points);
  if (growth == NULL || g_str_equal (growth, "1"))
    return g_strdup (growth != NULL ? _ ("fit: constant") : NULL);

  law = g_string_new (growth);
  if (self->series->meaning == CS_X_GIVEN)
    g_string_replace (law, "p", "x", 0);
  return g_strdup_printf (_ ("fit: like %s"), law->str);
}

char *
cs_series_report_dup_bars (const CsSeriesReport *self, const double *values)
{
  static const char *const bars[] = { "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█" };
  const guint n_points = self->series->points->len;
  const guint n_bars = MIN (n_points, MOST_BARS);
  const CsSpread spread = cs_spread_compute (values, n_points);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < n_bars && n_bars > 1 && spread.max > 0; i++)
    g_string_append (
      text, bars[lround (fmax (values[i * (n_points - 1) / (n_bars - 1)] / spread.max, 0) * 7)]);
  return g_string_free (text, FALSE);
}
