#pragma once

#include "analysis/series/cs-series-run.h"

G_BEGIN_DECLS

typedef enum
{
  CS_X_RANKS,
  CS_X_THREADS,
  CS_X_GIVEN,
} CsAxisMeaning;

/* The runs that have one x. */
typedef struct
{
  double x;
  GArray *runs; /* of guint: positions among those that the series was made of */
  CsRunFigures figures;

  /* These are NaN without scaling. */
  double growth; /* of the total if it scaled ideally: 1, or for weak scaling that of the units */
  double efficiency; /* in percent of the first point */
} CsPoint;

/* Runs of one program, by rising x. */
typedef struct
{
  GArray *runs;   /* of CsSeriesRun */
  GArray *points; /* of CsPoint; never empty */
  CsAxisMeaning meaning;
  CsScaling scaling;
} CsSeries;

/* It shares @runs, of which all or none have an x. Without one, they go by their ranks, or by their
 * threads if the ranks are all equal. It fails with CS_ERROR_USAGE if those that it needs are
 * unknown. */
CsSeries *cs_series_new (GArray *runs, CsScaling scaling, GError **error);
void cs_series_free (CsSeries *self);

const CsPoint *cs_series_get_point (const CsSeries *self, guint position);
const CsSeriesRun *cs_series_get_run (const CsSeries *self, const CsPoint *point, guint repeat);

/* How many times the first point's ranks @point has, or threads if the ranks are equal. */
double cs_series_get_size_ratio (const CsSeries *self, const CsPoint *point);

/* In percent of @point's total: what @cost there exceeds the ideal by, given the @first point's. */
double cs_series_get_loss (const CsPoint *point, double first, double cost);

/* A parameter in which the names of @runs differ, other than @known (optional), the repetition, and
 * that of the ranks or threads; or NULL. */
char *cs_find_varied_parameter (const GArray *runs, const char *known);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSeries, cs_series_free)

G_END_DECLS
