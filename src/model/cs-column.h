#pragma once

#include <float.h>
#include <glib-object.h>
#include <math.h>

G_BEGIN_DECLS

/* One value for each row of a tree, NaN where it is undefined. Fill a column before sharing it. */
#define CS_TYPE_COLUMN (cs_column_get_type ())
G_DECLARE_FINAL_TYPE (CsColumn, cs_column, CS, COLUMN, GObject)

/* A column of zeros. */
CsColumn *cs_column_new (gsize n_rows);
double *cs_column_get_values (CsColumn *self);

/* Converts a stored number to a value. Writers mark "no cost" with the smallest doubles. */
static inline double
cs_value_from_stored (double stored)
{
  if (fabs (stored) < 2 * DBL_MIN)
    return 0;
  return isfinite (stored) ? stored : NAN;
}

/* Adds two values. The result is exactly 0 if they cancel except for rounding. */
static inline double
cs_value_add (double a, double b)
{
  const double sum = a + b;

  return fabs (sum) < 1e-13 * fabs (a) ? 0 : sum;
}

G_END_DECLS
