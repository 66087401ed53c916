#include "report/flame/cs-flame-geometry.h"

/* In lines of text. */
#define ROOMY_LEVEL 1.35
#define TIGHT_LEVEL 1.1
#define HUB_LEVELS 2

#define LEAST_LINE_PIXELS 13
#define THIN_LEVEL_PIXELS 3
#define LEAST_PIXELS_FOR_GAP 3

/* A level whose boxes are all narrower than this has hardly a label, and gives way first. */
#define WIDE_BOX 0.025

/* The most that thin levels take from the others. */
#define THIN_SHARE 0.2

/* No box is wider than its parent, so these come first. */
static guint
count_wide_levels (const CsFlame *flame)
{
  guint n_levels = 1;

  for (guint i = 0; i < flame->boxes->len; i++)
    if (cs_flame_get_box (flame, i)->width >= WIDE_BOX)
      n_levels = cs_flame_get_box (flame, i)->depth + 1;
  return n_levels;
}

static void
place_levels (CsFlameGeometry *self, double extent, double line_height)
{
  const gboolean is_wheel = self->shape == CS_FLAME_WHEEL;
  const guint n_levels = cs_flame_count_levels (self->flame);
  const guint hub = is_wheel ? HUB_LEVELS - 1 : 0;

  /* A magnified picture has larger text, but also more of it. */
  const double text_scale = fmin (sqrt (self->pixel), 1);
  const double tight = TIGHT_LEVEL * text_scale * line_height;
  const double least = fmin (tight, TIGHT_LEVEL * LEAST_LINE_PIXELS * self->pixel);
  const double most = is_wheel ? extent : ceil (ROOMY_LEVEL * line_height);
  guint n_thick = n_levels;
  double thick = fmin (extent / (n_levels + hub), most);
  double thin;

  if (thick < tight)
    {
      n_thick = count_wide_levels (self->flame);
      thin = fmin ((n_levels - n_thick) * THIN_LEVEL_PIXELS * self->pixel, THIN_SHARE * extent);
      thick = fmin ((extent - thin) / (n_thick + hub), tight);
    }
  if (thick < least)
    {
      thick = fmin (least, (1 - THIN_SHARE) * extent / (1 + hub));
      n_thick = MAX ((guint) ((1 - THIN_SHARE) * extent / thick), 1 + hub) - hub;
      n_thick = MIN (n_thick, n_levels);
    }

  thin = fmin ((extent - (n_thick + hub) * thick) / MAX (n_levels - n_thick, 1), thick);
  self->text_scale = fmin (thick / (TIGHT_LEVEL * line_height), text_scale);
  self->edges = g_new0 (double, n_levels + 1);
  for (guint level = 1; level <= n_levels; level++)
    self->edges[level] =
      (MIN (level, n_thick) + hub) * thick + (level - MIN (level, n_thick)) * thin;
}

CsFlameGeometry *
cs_flame_geometry_new (const CsFlame *flame,
                       CsFlameShape shape,
                       cairo_rectangle_t area,
                       double line_height,
                       double pixel)
{
  CsFlameGeometry *self = g_new (CsFlameGeometry, 1);

  area.width = fmax (area.width, 1);
  area.height = fmax (area.height, 1);
  *self = (CsFlameGeometry){ flame, shape, area, pixel };
  place_levels (self, shape == CS_FLAME_WHEEL ? fmin (area.width, area.height) / 2 : area.height,
                line_height);
  return self;
}

void
cs_flame_geometry_free (CsFlameGeometry *self)
{
  g_free (self->edges);
  g_free (self);
}

double
cs_flame_measure_height (const CsFlame *flame, double line_height)
{
  return cs_flame_count_levels (flame) * ceil (ROOMY_LEVEL * line_height);
}

/* What is left of @size once a gap sets it apart from its neighbour. */
static double
leave_gap (const CsFlameGeometry *self, double size)
{
  return size >= (LEAST_PIXELS_FOR_GAP - 0.01) * self->pixel ? size - self->pixel : size;
}

static double
snap (const CsFlameGeometry *self, double position)
{
  return round (position / self->pixel) * self->pixel;
}

CsSector
cs_flame_geometry_get_sector (const CsFlameGeometry *self, const CsFlameBox *box)
{
  const double inner = self->edges[box->depth];
  const double outer = inner + leave_gap (self, self->edges[box->depth + 1] - inner);
  const double from = 2 * G_PI * box->start - G_PI_2;
  const double angle =
    box->depth > 0 ? leave_gap (self, 2 * G_PI * box->width * outer) / outer : 2 * G_PI;

  return (CsSector){ self->area.x + self->area.width / 2,
                     self->area.y + self->area.height / 2,
                     inner,
                     outer,
                     from,
                     from + angle };
}

/* A sector reaches farthest at its corners, and where it crosses an axis. */
static cairo_rectangle_t
get_bounds (const CsSector *sector)
{
  double left = INFINITY;
  double right = -INFINITY;
  double top = INFINITY;
  double bottom = -INFINITY;

  for (int quarter = -1; quarter <= 3; quarter++)
    for (int side = 0; side < 2; side++)
      {
        const double angle = CLAMP (quarter * G_PI_2, sector->from, sector->to);
        const double radius = side == 0 ? sector->inner : sector->outer;

        left = fmin (left, radius * cos (angle));
        right = fmax (right, radius * cos (angle));
        top = fmin (top, radius * sin (angle));
        bottom = fmax (bottom, radius * sin (angle));
      }
  return (cairo_rectangle_t){ sector->x + left, sector->y + top, right - left, bottom - top };
}

cairo_rectangle_t
cs_flame_geometry_get_rectangle (const CsFlameGeometry *self, const CsFlameBox *box)
{
  const cairo_rectangle_t *area = &self->area;
  const double left = snap (self, area->x + box->start * area->width);
  const double right = snap (self, area->x + (box->start + box->width) * area->width);
  const double top = snap (self, area->y + self->edges[box->depth]);
  const double bottom = snap (self, area->y + self->edges[box->depth + 1]);

  if (self->shape == CS_FLAME_WHEEL)
    {
      const CsSector sector = cs_flame_geometry_get_sector (self, box);

      return get_bounds (&sector);
    }
  return (cairo_rectangle_t){ left, top, leave_gap (self, right - left),
                              leave_gap (self, bottom - top) };
}

void
cs_flame_geometry_trace (const CsFlameGeometry *self, const CsFlameBox *box, cairo_t *cr)
{
  if (self->shape == CS_FLAME_WHEEL)
    {
      const CsSector sector = cs_flame_geometry_get_sector (self, box);

      cairo_new_sub_path (cr);
      cairo_arc (cr, sector.x, sector.y, sector.outer, sector.from, sector.to);
      if (box->depth > 0)
        cairo_arc_negative (cr, sector.x, sector.y, sector.inner, sector.to, sector.from);
      cairo_close_path (cr);
    }
  else
    {
      const cairo_rectangle_t area = cs_flame_geometry_get_rectangle (self, box);

      cairo_rectangle (cr, area.x, area.y, area.width, area.height);
    }
}

guint
cs_flame_geometry_find_box (const CsFlameGeometry *self, double x, double y)
{
  const cairo_rectangle_t *area = &self->area;
  double distance = y - area->y;
  double position = (x - area->x) / area->width;

  if (self->shape == CS_FLAME_WHEEL)
    {
      const double right = x - area->x - area->width / 2;
      const double down = y - area->y - area->height / 2;

      distance = hypot (right, down);
      position = fmod (atan2 (right, -down) / (2 * G_PI) + 1, 1);
    }

  for (guint depth = 0; distance >= 0 && depth < cs_flame_count_levels (self->flame); depth++)
    if (distance < self->edges[depth + 1])
      return cs_flame_find_position (self->flame, depth, position);
  return CS_NO_BOX;
}
