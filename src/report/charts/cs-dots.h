#pragma once

#include "report/charts/cs-chart-style.h"

G_BEGIN_DECLS

typedef struct
{
  double x;
  double y;
  guint series;
  gboolean is_speck;
} CsDot;

/* Reduces an array of CsDot within @area to the dots to draw. Crowded dots merge into one speck per
 * pixel, so the result grows with the area and not with the data. An isolated dot keeps its place
 * and size. */
GArray *cs_dots_thin_out (const GArray *dots, const cairo_rectangle_t *area);

/* Each series has a shape as well as a color. */
void cs_dot_draw (const CsDot *self, cairo_t *cr, const CsPalette *palette, double radius);

G_END_DECLS
