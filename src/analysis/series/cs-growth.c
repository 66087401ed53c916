#include "analysis/series/cs-growth.h"

#include <math.h>

#include "analysis/cs-spread.h"

#define LEAST_POINTS 5

/* Of the largest value. Values that vary less are constant, and those that vary more can be fitted.
 */
#define CONSTANT_RANGE 0.05
#define LEAST_SIGNIFICANT_RANGE 0.15

/* The part of the variance that a good fit leaves, at most. */
#define GOOD_FIT 0.005

/* A law must leave this part of what a simpler one leaves, at most. */
#define CLEARLY_BETTER 0.25
#define EXACT_FIT 1e-12

/* Each is a constant plus a multiple of p^power * log(p)^logs. The simplest come first. */
static const struct
{
  const char *name;
  double power;
  int logs;
} laws[] = {
  { "p", 1, 0 },
  { "1/p", -1, 0 },
  { "log p", 0, 1 },
  { "p^2", 2, 0 },
  { "p^0.5", 0.5, 0 },
  { "p log p", 1, 1 },
  { "p^3", 3, 0 },
  { "p^1.5", 1.5, 0 },
  { "p^(1/3)", 1.0 / 3, 0 },
  { "p^(2/3)", 2.0 / 3, 0 },
  { "p^(4/3)", 4.0 / 3, 0 },
};

/* The part of the variance that least squares leave; 1 if the multiple would be negative. */
static double
fit (guint law, const double *x, const double *values, guint n_points, const CsSpread *spread)
{
  g_autofree double *terms = g_new (double, n_points);
  double covariance = 0;
  CsSpread of_terms;

  for (guint i = 0; i < n_points; i++)
    terms[i] = pow (x[i], laws[law].power) * (laws[law].logs > 0 ? log (x[i]) : 1);
  of_terms = cs_spread_compute (terms, n_points);
  for (guint i = 0; i < n_points; i++)
    covariance += (terms[i] - of_terms.mean) * (values[i] - spread->mean) / n_points;
  return covariance > 0 ? 1 - pow (covariance / of_terms.stddev / spread->stddev, 2) : 1;
}

const char *
cs_fit_growth (const double *x, const double *values, guint n_points)
{
  const CsSpread spread = cs_spread_compute (values, n_points);
  const char *best = NULL;
  double least = INFINITY;

  if (spread.count < MAX (n_points, LEAST_POINTS) || !(x[0] > 0 && spread.max > 0))
    return NULL;
  if (spread.max - spread.min < LEAST_SIGNIFICANT_RANGE * spread.max)
    return spread.max - spread.min < CONSTANT_RANGE * spread.max ? "1" : NULL;

  for (guint law = 0; law < G_N_ELEMENTS (laws) && least > EXACT_FIT; law++)
    {
      const double left = fit (law, x, values, n_points, &spread);

      if (left <= GOOD_FIT && left < CLEARLY_BETTER * least)
        {
          least = left;
          best = laws[law].name;
        }
    }
  return best;
}
