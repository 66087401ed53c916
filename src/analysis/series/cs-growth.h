#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Fits how @values grow with the ascending @x: "p^0.5", "log p" and so on, or "1" if they are
 * constant. NULL with fewer than five points, or if nothing fits well. */
const char *cs_fit_growth (const double *x, const double *values, guint n_points);

G_END_DECLS
