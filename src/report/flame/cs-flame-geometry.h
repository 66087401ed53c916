#pragma once

#include <cairo.h>

#include "report/flame/cs-flame.h"

G_BEGIN_DECLS

typedef enum
{
  CS_FLAME_RECTANGLES, /* the root at the top */
  CS_FLAME_WHEEL,      /* the root in the middle, and the rest clockwise from the top */
} CsFlameShape;

/* The places of a flame graph's boxes. Every level gets a place: if they do not all fit, the text
 * gets smaller, and then the deepest levels get thin. */
typedef struct
{
  const CsFlame *flame;
  CsFlameShape shape;
  cairo_rectangle_t area;
  double pixel;      /* the size of a pixel in the finished picture */
  double text_scale; /* at most 1 */

  /* Where each level begins and the last one ends, as a distance from the top or the middle. */
  double *edges;
} CsFlameGeometry;

/* A box of a wheel. Angles are Cairo's. */
typedef struct
{
  double x;
  double y;
  double inner;
  double outer;
  double from;
  double to;
} CsSector;

CsFlameGeometry *cs_flame_geometry_new (const CsFlame *flame,
                                        CsFlameShape shape,
                                        cairo_rectangle_t area,
                                        double line_height,
                                        double pixel);
void cs_flame_geometry_free (CsFlameGeometry *self);

/* The height in which rectangles need not shrink. */
double cs_flame_measure_height (const CsFlame *flame, double line_height);

/* The rectangle of @box, or in a wheel its bounds. */
cairo_rectangle_t cs_flame_geometry_get_rectangle (const CsFlameGeometry *self,
                                                   const CsFlameBox *box);
CsSector cs_flame_geometry_get_sector (const CsFlameGeometry *self, const CsFlameBox *box);

/* Adds the outline of @box to the path. */
void cs_flame_geometry_trace (const CsFlameGeometry *self, const CsFlameBox *box, cairo_t *cr);

/* The box at @x and @y, or CS_NO_BOX. */
guint cs_flame_geometry_find_box (const CsFlameGeometry *self, double x, double y);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFlameGeometry, cs_flame_geometry_free)

G_END_DECLS
