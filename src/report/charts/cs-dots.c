#include "report/charts/cs-dots.h"

#include <math.h>

/* A patch of this many pixels squared is crowded with more than this many dots. */
#define PATCH_SIZE 8
#define CROWD 6

#define SPECK_SIZE 2

static gsize
count_cells (double length, int cell_size)
{
  return (gsize) (length / cell_size) + 1;
}

static gsize
find_cell (const CsDot *dot, const cairo_rectangle_t *area, int cell_size)
{
  return (gsize) ((dot->y - area->y) / cell_size) * count_cells (area->width, cell_size)
         + (gsize) ((dot->x - area->x) / cell_size);
}

static guint *
create_grid (const cairo_rectangle_t *area, int cell_size)
{
  return g_new0 (guint,
                 count_cells (area->width, cell_size) * count_cells (area->height, cell_size));
}

GArray *
cs_dots_thin_out (const GArray *dots, const cairo_rectangle_t *area)
{
  g_autofree guint *in_patch = create_grid (area, PATCH_SIZE);
  g_autofree guint *in_pixel = create_grid (area, 1);
  GArray *kept = g_array_new (FALSE, FALSE, sizeof (CsDot));

  /* With room for every dot side by side, none needs to shrink. */
  const gboolean is_roomy = dots->len <= area->width;

  for (guint i = 0; i < dots->len; i++)
    in_patch[find_cell (&g_array_index (dots, CsDot, i), area, PATCH_SIZE)]++;

  for (guint i = 0; i < dots->len; i++)
    {
      CsDot dot = g_array_index (dots, CsDot, i);

      dot.is_speck = !is_roomy && in_patch[find_cell (&dot, area, PATCH_SIZE)] > CROWD;
      if (dot.is_speck)
        {
          if (in_pixel[find_cell (&dot, area, 1)]++ > 0)
            continue;
          dot.x = round (dot.x);
          dot.y = round (dot.y);
        }
      g_array_append_val (kept, dot);
    }
  return kept;
}

static void
trace_polygon (cairo_t *cr, const CsDot *center, double radius, int n_corners, double angle)
{
  for (int i = 0; i < n_corners; i++)
    cairo_line_to (cr, center->x + radius * sin (angle + 2 * G_PI * i / n_corners),
                   center->y - radius * cos (angle + 2 * G_PI * i / n_corners));
}

void
cs_dot_draw (const CsDot *self, cairo_t *cr, const CsPalette *palette, double radius)
{
  /* The radii give every shape about the area of the circle. */
  static const struct
  {
    int n_corners;
    double radius;
    double angle;
  } shapes[] = { { 0 }, { 4, 1.2, G_PI_4 }, { 3, 1.4, 0 }, { 4, 1.25, 0 } };
  const guint shape = self->series % G_N_ELEMENTS (shapes);

  if (self->is_speck)
    cairo_rectangle (cr, self->x - SPECK_SIZE / 2.0, self->y - SPECK_SIZE / 2.0, SPECK_SIZE,
                     SPECK_SIZE);
  else if (shapes[shape].n_corners == 0)
    cairo_arc (cr, self->x, self->y, radius, 0, 2 * G_PI);
  else
    trace_polygon (cr, self, radius * shapes[shape].radius, shapes[shape].n_corners,
                   shapes[shape].angle);

  cs_color_apply (palette->series[self->series], cr);
  cairo_fill (cr);
}
