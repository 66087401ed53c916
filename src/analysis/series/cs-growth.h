#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* How @values grow with the ascending @x, by a fit: "p^0.5", "log p" and so on, or "1" if they stay
 * as they are. NULL with fewer than five points, and if nothing fits well. */
const char *cs_fit_growth (const double *x, const double *values, guint n_points);

G_END_DECLS
