#pragma once

#include "analysis/series/cs-series-run.h"

G_BEGIN_DECLS

typedef enum
{
  CS_X_RANKS,
  CS_X_THREADS,
  CS_X_GIVEN,
} CsAxisMeaning;

/* A point of a series: the runs with the same x. */
typedef struct
{
  double x;
  GArray *runs; /* of guint: positions among the series' runs */
  CsRunFigures figures;

  /* These are NaN without scaling. */
  double growth; /* of the total with ideal scaling: 1, or for weak scaling the growth in size */
  double efficiency; /* in percent of the first point */
} CsPoint;

/* Runs of one program, in ascending order of x. */
typedef struct
{
  GArray *runs;   /* of CsSeriesRun */
  GArray *points; /* of CsPoint; never empty */
  CsAxisMeaning meaning;
  CsScaling scaling;
} CsSeries;

/* Shares @runs, of which all or none must have an x. Without one, x is the number of ranks, or of
 * threads if all runs have equally many ranks. Fails with CS_ERROR_USAGE if the needed numbers are
 * unknown. */
CsSeries *cs_series_new (GArray *runs, CsScaling scaling, GError **error);
void cs_series_free (CsSeries *self);

const CsPoint *cs_series_get_point (const CsSeries *self, guint position);
const CsSeriesRun *cs_series_get_run (const CsSeries *self, const CsPoint *point, guint repeat);

/* Whether several runs became one point only because they have the same size. */
gboolean cs_series_is_all_repeats (const CsSeries *self);

/* The ratio of ranks at @point to those at the first point, or of threads if the ranks are
 * equal. */
double cs_series_get_size_ratio (const CsSeries *self, const CsPoint *point);

/* How far @cost at @point exceeds the ideal, in percent of that point's total. @first is the cost
 * at the first point. */
double cs_series_get_loss (const CsPoint *point, double first, double cost);

/* A parameter in which the names of @runs differ, or NULL. It ignores @known (optional), the
 * repetition, and the parameter for ranks or threads. */
char *cs_find_varied_parameter (const GArray *runs, const char *known);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSeries, cs_series_free)

G_END_DECLS
