#include "report/charts/cs-map-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/cs-compare.h"
#include "report/charts/cs-map-grid.h"
#include "report/charts/cs-thread-words.h"
#include "report/colors/cs-color.h"
#include "report/cs-text.h"

/* The colours span at least this part of the largest value, so that noise stays faint. */
#define LEAST_SPAN 0.2

#define N_SHADES 32
#define PALEST 0.12
#define LEGEND_LINES 1.5
#define SCALE_LINES 5

/* In pixels. Smaller cells have no gap between them, and narrower hosts no border. */
#define LEAST_FRAMED_CELL 10
#define LEAST_HOST_WIDTH 16

typedef struct
{
  guint number; /* in the grid */
  guint first;  /* the position of its first value */
  double value;
} Cell;

struct _CsMapChart
{
  CsValuesChart base;

  CsMapGrid *grid;
  GArray *cells; /* those that have a value */
  double low;
  double high;
  double width;
  double legend_y;
};

static void cs_map_chart_iface_init (CsChartInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsMapChart,
                               cs_map_chart,
                               CS_TYPE_VALUES_CHART,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_CHART, cs_map_chart_iface_init))

static guint
count_items (CsChart *chart)
{
  return CS_MAP_CHART (chart)->cells->len;
}

/* The value furthest from the mean, since an average would hide a straggler. */
static double
find_extreme (const CsThreadValues *values, const GArray *positions)
{
  const double mean = cs_thread_values_get_spread (values)->mean;
  double extreme = NAN;

  for (guint i = 0; i < positions->len; i++)
    {
      const double value =
        cs_thread_values_get_values (values)[g_array_index (positions, guint, i)];

      if (isnan (extreme) || fabs (value - mean) > fabs (extreme - mean))
        extreme = value;
    }
  return extreme;
}

static void
lay_out (CsChart *chart, const CsChartStyle *style, double width, double height)
{
  CsMapChart *self = CS_MAP_CHART (chart);
  const double line = cs_chart_style_get_line_height (style);
  g_autoptr (GArray) positions = g_array_new (FALSE, FALSE, sizeof (guint));

  self->width = width;
  self->legend_y = 0;
  cs_map_grid_lay_out (self->grid, fmax (width, 1), height - LEGEND_LINES * line, line);
  g_array_set_size (self->cells, 0);
  for (guint i = 0; i < cs_map_grid_count_cells (self->grid); i++)
    {
      const cairo_rectangle_t area = cs_map_grid_get_area (self->grid, i);
      double value;

      cs_map_grid_collect (self->grid, i, g_array_set_size (positions, 0));
      value = find_extreme (self->base.values, positions);
      if (!isnan (value))
        g_array_append_vals (self->cells, &(Cell){ i, g_array_index (positions, guint, 0), value },
                             1);
      self->legend_y = fmax (self->legend_y, area.y + area.height + line);
    }
}

static guint
get_shade (const CsMapChart *self, double value)
{
  return self->high > self->low ? (guint) round (
           CLAMP ((value - self->low) / (self->high - self->low), 0, 1) * (N_SHADES - 1))
                                : 0;
}

static void
fill_with_shade (guint shade, cairo_t *cr, const CsPalette *palette)
{
  cs_color_apply (cs_color_mix (palette->series[0], palette->background,
                                PALEST + (1 - PALEST) * shade / (N_SHADES - 1)),
                  cr);
  cairo_fill (cr);
}

static void
draw_cells (const CsMapChart *self, cairo_t *cr, const CsPalette *palette)
{
  const int gap = fmin (self->grid->cell_width, self->grid->cell_height) >= LEAST_FRAMED_CELL;

  for (guint shade = 0; shade < N_SHADES; shade++)
    {
      for (guint i = 0; i < self->cells->len; i++)
        if (get_shade (self, g_array_index (self->cells, Cell, i).value) == shade)
          {
            const cairo_rectangle_t area =
              cs_map_grid_get_area (self->grid, g_array_index (self->cells, Cell, i).number);

            cairo_rectangle (cr, area.x, area.y, area.width - gap, area.height - gap);
          }
      fill_with_shade (shade, cr, palette);
    }
}

static char *
dup_heading (const CsMapChart *self, const Cell *cell, gboolean names_host)
{
  const CsThread *thread = cs_thread_values_get_thread (self->base.values, cell->first);
  g_autofree char *label = self->grid->height > 1
                             ? g_strdup_printf ("rank %" G_GINT64_FORMAT, thread->rank)
                             : cs_thread_values_dup_label (self->base.values, cell->first);
  g_autofree char *host = names_host && thread->host != 0
                            ? cs_text_dup_printable (g_quark_to_string (thread->host))
                            : NULL;

  return g_strjoin (" · ", label, host, NULL);
}

/* A line where another host begins, and the names that there is room for. */
static void
draw_headings (const CsMapChart *self, cairo_t *cr, const CsChartStyle *style)
{
  const double line = cs_chart_style_get_line_height (style);
  const CsThread *previous = NULL;
  double free_x = 0;
  double border_x = 0;

  for (guint i = 0; i < self->cells->len; i++)
    {
      const Cell *cell = &g_array_index (self->cells, Cell, i);
      const CsThread *thread = cs_thread_values_get_thread (self->base.values, cell->first);
      const cairo_rectangle_t area = cs_map_grid_get_area (self->grid, cell->number);
      const gboolean begins_host =
        previous == NULL || thread->host != previous->host || thread->node != previous->node;
      g_autofree char *heading = NULL;

      if (cell->number % self->grid->n_rows != 0)
        continue;

      previous = thread;
      if (area.x == 0)
        free_x = border_x = 0;
      if (begins_host && area.x - border_x >= LEAST_HOST_WIDTH)
        {
          cairo_rectangle (cr, area.x - 1, area.y, 1, self->grid->n_rows * self->grid->cell_height);
          cs_color_apply (style->palette->text, cr);
          cairo_fill (cr);
        }
      border_x = begins_host ? area.x : border_x;
      if (self->grid->heading_height < line || area.x < free_x
          || !(begins_host || area.x == 0 || self->grid->per_host == 1))
        continue;

      heading = dup_heading (self, cell, begins_host || area.x == 0);
      free_x = area.x + cs_chart_style_measure (style, heading) + line / 2;
      cs_color_apply (style->palette->dim_text, cr);
      if (area.x == 0 || free_x - line / 2 <= self->width)
        cs_chart_style_draw_text (style, cr, heading, area.x, area.y - line / 2, 0);
    }
}

static char *
dup_explanation (const CsMapChart *self)
{
  const guint n_merged = self->grid->columns_per_cell * self->grid->threads_per_cell;

  if (n_merged > 1)
    return g_strdup_printf (_ ("Each cell shows the most extreme of %u"), n_merged);
  return g_strdup (self->grid->height > 1 ? _ ("Each column has a rank’s threads") : "");
}

static void
draw_legend (const CsMapChart *self, cairo_t *cr, const CsChartStyle *style)
{
  const CsSpread *spread = cs_thread_values_get_spread (self->base.values);
  const double line = cs_chart_style_get_line_height (style);
  const double step = fmax (round (SCALE_LINES * line / N_SHADES), 1);
  g_autofree char *low =
    cs_spread_format_value (spread, self->low, cs_values_chart_get_unit (&self->base));
  g_autofree char *high =
    cs_spread_format_value (spread, self->high, cs_values_chart_get_unit (&self->base));
  g_autofree char *explanation = dup_explanation (self);
  const double left = round (cs_chart_style_measure (style, low) + line / 3);
  const double right = left + N_SHADES * step + line / 3;

  for (guint shade = 0; shade < N_SHADES; shade++)
    {
      cairo_rectangle (cr, left + shade * step, round (self->legend_y - line / 3), step,
                       round (2 * line / 3));
      fill_with_shade (shade, cr, style->palette);
    }

  cs_color_apply (style->palette->dim_text, cr);
  cs_chart_style_draw_text (style, cr, low, 0, self->legend_y, 0);
  cs_chart_style_draw_text (style, cr, high, right, self->legend_y, 0);
  if (right + cs_chart_style_measure (style, high) + line
        + cs_chart_style_measure (style, explanation)
      <= self->width)
    cs_chart_style_draw_text (style, cr, explanation, self->width, self->legend_y, 1);
}

static void
draw (CsChart *chart, cairo_t *cr, const CsChartStyle *style)
{
  const CsMapChart *self = CS_MAP_CHART (chart);

  if (self->cells->len == 0)
    return;

  draw_cells (self, cr, style->palette);
  draw_headings (self, cr, style);
  draw_legend (self, cr, style);
}

static int
compare_positions (gconstpointer a, gconstpointer b)
{
  return CS_COMPARE (*(const guint *) a, *(const guint *) b);
}

static CsChartHit *
hit_item (CsChart *chart, guint item)
{
  const CsMapChart *self = CS_MAP_CHART (chart);
  const guint number = g_array_index (self->cells, Cell, item).number;
  CsChartHit *hit = cs_chart_hit_new (item, cs_map_grid_get_area (self->grid, number));

  cs_map_grid_collect (self->grid, number, hit->positions);
  g_array_sort (hit->positions, compare_positions);
  hit->text = cs_thread_values_dup_listing (self->base.values, hit->positions);
  return hit;
}

static gboolean
touches (const CsMapChart *self, guint item, cairo_rectangle_t area)
{
  const cairo_rectangle_t cell =
    cs_map_grid_get_area (self->grid, g_array_index (self->cells, Cell, item).number);

  return cell.x <= area.x + area.width && area.x < cell.x + cell.width
         && cell.y <= area.y + area.height && area.y < cell.y + cell.height;
}

static CsChartHit *
hit_test (CsChart *chart, double x, double y)
{
  for (guint i = 0; i < count_items (chart); i++)
    if (touches (CS_MAP_CHART (chart), i, (cairo_rectangle_t){ x, y }))
      return hit_item (chart, i);
  return NULL;
}

static CsChartHit *
hit_area (CsChart *chart, cairo_rectangle_t area)
{
  const CsMapChart *self = CS_MAP_CHART (chart);
  CsChartHit *hit = cs_chart_hit_new (0, area);

  for (guint i = 0; i < self->cells->len; i++)
    if (touches (self, i, area))
      cs_map_grid_collect (self->grid, g_array_index (self->cells, Cell, i).number, hit->positions);
  g_array_sort (hit->positions, compare_positions);
  cs_values_chart_describe_band (&self->base, hit);
  return hit;
}

static CsChart *
create (CsThreadValues *values,
        const char *label,
        const char *value_caption,
        const CsPictureOptions *options)
{
  const CsSpread *spread = cs_thread_values_get_spread (values);
  CsMapChart *self = cs_values_chart_new (CS_TYPE_MAP_CHART, values, label, value_caption, options);

  self->grid = cs_map_grid_new (values);
  self->high = options->y.has_max ? options->y.max : spread->max;
  self->low = options->y.has_min ? options->y.min
                                 : fmin (spread->min, self->high - LEAST_SPAN * fabs (self->high));
  return CS_CHART (self);
}

static void
fill_offer (CsChart *chart, CsPictureOffer *offer)
{
  offer->fields = CS_FIELDS_OF_MAP;
  cs_values_chart_offer_values (CS_VALUES_CHART (chart), &offer->y);
}

static CsChart *
adapt (CsChart *chart, const CsPictureOptions *options, CsProgress *progress, GError **error)
{
  const CsValuesChart *base = CS_VALUES_CHART (chart);

  return create (base->values, base->label, base->value_caption, options);
}

static void
cs_map_chart_iface_init (CsChartInterface *iface)
{
  iface->adapt = adapt;
  iface->fill_offer = fill_offer;
  iface->count_items = count_items;
  iface->lay_out = lay_out;
  iface->draw = draw;
  iface->hit_test = hit_test;
  iface->hit_item = hit_item;
  iface->hit_area = hit_area;
}

static void
cs_map_chart_finalize (GObject *object)
{
  CsMapChart *self = CS_MAP_CHART (object);

  g_clear_pointer (&self->grid, cs_map_grid_free);
  g_array_unref (self->cells);

  G_OBJECT_CLASS (cs_map_chart_parent_class)->finalize (object);
}

static void
cs_map_chart_class_init (CsMapChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_map_chart_finalize;
}

static void
cs_map_chart_init (CsMapChart *self)
{
  self->cells = g_array_new (FALSE, FALSE, sizeof (Cell));
}

CsChart *
cs_map_chart_new (CsThreadValues *values, const char *label, const char *value_caption)
{
  return create (values, label, value_caption, &(CsPictureOptions){ 0 });
}
