#include "report/charts/cs-point-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/cs-compare.h"
#include "report/charts/cs-dots.h"
#include "report/charts/cs-omissions.h"
#include "report/charts/cs-placement.h"
#include "report/charts/cs-thread-words.h"

#define LEAST_RADIUS 2.0
#define GREATEST_RADIUS 4.0
#define LEAST_BAND_WIDTH 8

/* How far from a point the pointer may be. */
#define REACH 20

struct _CsPointChart
{
  CsValuesChart base;

  CsPlacement *whole;
  CsPlacement *placement; /* the visible part */
  double first_slot;      /* these two are fractional, so that small steps add up */
  double n_slots;
  const char *slot_caption;
  gboolean is_sorted;
  CsGroups *groups;      /* or NULL */
  guint n_beside;        /* the threads in slots beyond the options' range of x */
  CsOmissions omissions; /* the others that their range of y leaves out */

  GArray *dots; /* one CsDot for each placed thread */
  GArray *drawn_dots;
  double radius;
  gboolean has_legend;
};

static void cs_point_chart_iface_init (CsChartInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsPointChart,
                               cs_point_chart,
                               CS_TYPE_VALUES_CHART,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_CHART, cs_point_chart_iface_init))

static guint
count_items (CsChart *chart)
{
  return CS_POINT_CHART (chart)->placement->threads->len;
}

static CsAxisDomain
get_value_domain (CsPointChart *self)
{
  const CsSpread *spread = cs_thread_values_get_spread (self->base.values);
  CsAxisDomain domain = { CS_AXIS_VALUES, fmin (1.04 * spread->min, 0),
                          fmax (1.04 * spread->max, 0), cs_values_chart_get_unit (&self->base) };

  if (self->base.options.y.is_log)
    {
      const double least = cs_chart_get_offer (CS_CHART (self)).y.least_positive;
      const double margin = exp (0.04 * (log (spread->max) - log (least)));

      domain.low = least / margin;
      domain.high = spread->max * margin;
    }
  return domain;
}

static void
lay_out (CsChart *chart, const CsChartStyle *style, double width, double height)
{
  CsPointChart *self = CS_POINT_CHART (chart);
  const GArray *threads = self->placement->threads;
  const CsSpread *spread = cs_thread_values_get_spread (self->base.values);
  const double *numbers = cs_thread_values_get_values (self->base.values);
  const double line = cs_chart_style_get_line_height (style);
  const CsFrameContent content = {
    .x = { CS_AXIS_SLOTS, .ids = self->placement->slot_ids },
    .y = get_value_domain (self),
    .x_caption = self->slot_caption,
    .y_caption = self->base.value_caption,
    .spread = spread,
  };
  cairo_rectangle_t bounds = { 0, 0, width, height };
  const CsChartFrame *frame;

  if (spread->count == 0 || self->placement->slot_ids->len == 0)
    return;

  self->has_legend =
    (self->groups != NULL || self->placement->series_ids->len > 0) && height >= 9 * line;
  if (self->has_legend)
    bounds = (cairo_rectangle_t){ 0, line, width, height - line };

  frame = cs_values_chart_lay_out_frame (&self->base, &content, style, bounds);
  self->radius =
    CLAMP (0.55 * frame->plot.width / MAX (threads->len, 1), LEAST_RADIUS, GREATEST_RADIUS);

  g_array_set_size (self->dots, threads->len);
  for (guint i = 0; i < threads->len; i++)
    {
      const CsPlacedThread *thread = &g_array_index (threads, CsPlacedThread, i);

      g_array_index (self->dots, CsDot, i) = (CsDot){
        .x = cs_chart_frame_get_x (frame, thread->x),
        .y = cs_chart_frame_get_y (frame, numbers[thread->position]),
        .series = self->groups != NULL
                    ? cs_groups_find (self->groups, cs_thread_values_get_thread (self->base.values,
                                                                                 thread->position))
                        % CS_N_SERIES_COLORS
                    : thread->series,
      };
    }
  g_clear_pointer (&self->drawn_dots, g_array_unref);
  self->drawn_dots = cs_dots_thin_out (self->dots, &frame->plot);
}

/* Shades every other rank, to show which threads belong together. */
static void
draw_bands (const CsPointChart *self, cairo_t *cr, const CsChartStyle *style)
{
  const cairo_rectangle_t *plot = &self->base.frame->plot;
  const guint n_slots = self->placement->slot_ids->len;

  if (!self->placement->has_groups || plot->width / n_slots < LEAST_BAND_WIDTH)
    return;

  for (guint i = 1; i < n_slots; i += 2)
    {
      const double left = round (cs_chart_frame_get_x (self->base.frame, i));
      const double right = round (cs_chart_frame_get_x (self->base.frame, i + 1));

      cairo_rectangle (cr, left, plot->y, right - left, plot->height);
    }
  cs_color_apply (style->palette->band, cr);
  cairo_fill (cr);
}

static void
draw_legend (const CsPointChart *self, cairo_t *cr, const CsChartStyle *style)
{
  const GArray *ids = self->placement->series_ids;
  const double line = self->base.frame->line_height;
  const guint n_series = self->groups != NULL ? cs_groups_get_length (self->groups) : ids->len;
  gboolean are_numbers_shared = self->groups == NULL;
  const char *heading;
  double x = self->base.frame->plot.x;

  for (guint i = 0; i < ids->len; i++)
    are_numbers_shared &= g_array_index (ids, gint64, i) != CS_UNKNOWN_ID;
  heading = are_numbers_shared ? _ ("Thread") : _ ("Order in rank");
  heading = self->groups != NULL ? _ ("Group") : heading;

  cs_color_apply (style->palette->dim_text, cr);
  cs_chart_style_draw_text (style, cr, heading, x, line / 2, 0);
  x += cs_chart_style_measure (style, heading);

  for (guint i = 0; i < n_series; i++)
    {
      g_autofree char *name = g_strdup_printf (
        "%" G_GINT64_FORMAT, are_numbers_shared ? g_array_index (ids, gint64, i) : i + 1);

      cs_dot_draw (&(CsDot){ x + 0.75 * line, line / 2, i }, cr, style->palette, line / 4.5);
      x += 1.2 * line;
      cs_color_apply (style->palette->dim_text, cr);
      cs_chart_style_draw_text (style, cr, name, x, line / 2, 0);
      x += cs_chart_style_measure (style, name);
    }
}

static void
draw (CsChart *chart, cairo_t *cr, const CsChartStyle *style)
{
  CsPointChart *self = CS_POINT_CHART (chart);
  gboolean is_crowded;

  if (self->base.frame == NULL)
    return;

  draw_bands (self, cr, style);
  cs_chart_frame_draw_axes (self->base.frame, cr, style);

  /* Marks would hide a few dots, and a crowd of dots would hide the marks. */
  is_crowded = self->dots->len > 4 * self->base.frame->plot.width;
  if (!is_crowded)
    cs_chart_frame_draw_marks (self->base.frame, cr, style);
  for (guint i = 0; i < self->drawn_dots->len; i++)
    cs_dot_draw (&g_array_index (self->drawn_dots, CsDot, i), cr, style->palette, self->radius);
  if (is_crowded)
    cs_chart_frame_draw_marks (self->base.frame, cr, style);
  if (self->has_legend)
    draw_legend (self, cr, style);
}

static double
get_squared_distance (const CsDot *dot, double x, double y)
{
  return (dot->x - x) * (dot->x - x) + (dot->y - y) * (dot->y - y);
}

static int
compare_positions (gconstpointer first, gconstpointer second)
{
  return CS_COMPARE (*(const guint *) first, *(const guint *) second);
}

/* A point, with the others that lie less than @spread from it. */
static CsChartHit *
create_hit (const CsPointChart *self, guint item, double spread)
{
  const CsDot *center = &g_array_index (self->dots, CsDot, item);
  const double ring = self->radius + 3;
  CsChartHit *hit = cs_chart_hit_new (
    item, (cairo_rectangle_t){ center->x - ring, center->y - ring, 2 * ring, 2 * ring });

  for (guint i = 0; i < self->dots->len; i++)
    if (i == item
        || get_squared_distance (&g_array_index (self->dots, CsDot, i), center->x, center->y)
             < spread * spread)
      g_array_append_val (hit->positions,
                          g_array_index (self->placement->threads, CsPlacedThread, i).position);
  g_array_sort (hit->positions, compare_positions);

  hit->is_round = TRUE;
  hit->text = cs_thread_values_dup_listing (self->base.values, hit->positions);
  return hit;
}

static CsChartHit *
hit_item (CsChart *chart, guint item)
{
  return create_hit (CS_POINT_CHART (chart), item, 0);
}

static CsChartHit *
hit_test (CsChart *chart, double x, double y)
{
  CsPointChart *self = CS_POINT_CHART (chart);
  double least = INFINITY;
  guint nearest = 0;

  for (guint i = 0; i < self->dots->len; i++)
    {
      const double squared = get_squared_distance (&g_array_index (self->dots, CsDot, i), x, y);

      if (squared < least)
        {
          least = squared;
          nearest = i;
        }
    }
  return least <= REACH * REACH ? create_hit (self, nearest, self->radius) : NULL;
}

static CsChartHit *
hit_area (CsChart *chart, cairo_rectangle_t area)
{
  CsPointChart *self = CS_POINT_CHART (chart);
  CsChartHit *hit = cs_chart_hit_new (0, area);

  for (guint i = 0; i < self->dots->len; i++)
    {
      const CsDot *dot = &g_array_index (self->dots, CsDot, i);

      if (dot->x >= area.x && dot->x <= area.x + area.width && dot->y >= area.y
          && dot->y <= area.y + area.height)
        g_array_append_val (hit->positions,
                            g_array_index (self->placement->threads, CsPlacedThread, i).position);
    }
  g_array_sort (hit->positions, compare_positions);

  cs_values_chart_describe_band (&self->base, hit);
  return hit;
}

static const char *
get_slot_caption (const CsPlacement *placement, gboolean is_sorted)
{
  const CsGrouping slots = placement->slots;

  if (placement->are_ids_ordinal && !is_sorted)
    return _ ("Threads of all processes, in order");
  if (slots == CS_GROUPING_THREAD)
    return is_sorted ? _ ("Threads, in ascending order") : _ ("Thread");
  if (slots == CS_GROUPING_RANK)
    return is_sorted ? _ ("Ranks, in ascending order") : _ ("Rank");
  return is_sorted ? _ ("Nodes, in ascending order") : _ ("Node");
}

static void
show_slots (CsPointChart *self, double first_slot, double n_slots)
{
  const guint n_all = self->whole->slot_ids->len;
  const guint n_shown = (guint) round (n_slots);

  self->n_slots = n_slots;
  self->first_slot = CLAMP (first_slot, 0, n_all - n_slots);
  g_clear_pointer (&self->placement, cs_placement_free);
  self->placement = cs_placement_new_part (
    self->whole, MIN ((guint) round (self->first_slot), n_all - n_shown), n_shown);
}

/* Keeps to the slots and the values that the options ask for. */
static void
apply_ranges (CsPointChart *self)
{
  const double *numbers = cs_thread_values_get_values (self->base.values);
  const GArray *ids = self->whole->slot_ids;
  CsOmissions slots = { 0 };
  GArray *threads;
  guint n_kept = 0;

  for (guint i = 0; i < ids->len; i++)
    cs_axis_range_admits (&self->base.options.x, (double) g_array_index (ids, gint64, i), &slots);
  show_slots (self, slots.n_below, ids->len - slots.n_below - slots.n_above);

  threads = self->placement->threads;
  self->n_beside = self->whole->threads->len - threads->len;
  for (guint i = 0; i < threads->len; i++)
    {
      const CsPlacedThread thread = g_array_index (threads, CsPlacedThread, i);

      if (cs_axis_range_admits (&self->base.options.y, numbers[thread.position], &self->omissions))
        g_array_index (threads, CsPlacedThread, n_kept++) = thread;
    }
  g_array_set_size (threads, n_kept);
}

static CsChart *
create (CsThreadValues *values,
        gboolean is_sorted,
        const char *label,
        const char *value_caption,
        const CsPictureOptions *options)
{
  CsPointChart *self =
    cs_values_chart_new (CS_TYPE_POINT_CHART, values, label, value_caption, options);

  self->is_sorted = is_sorted;
  self->whole = is_sorted ? cs_placement_new_sorted (values) : cs_placement_new_by_rank (values);
  self->slot_caption = get_slot_caption (self->whole, is_sorted);
  apply_ranges (self);
  return CS_CHART (self);
}

static void
fill_offer (CsChart *chart, CsPictureOffer *offer)
{
  const CsPointChart *self = CS_POINT_CHART (chart);
  const GArray *ids = self->whole->slot_ids;

  offer->fields = CS_FIELDS_OF_PLOT;
  offer->x.label = self->slot_caption;
  if (ids->len > 0)
    {
      offer->x.least = (double) g_array_index (ids, gint64, 0);
      offer->x.greatest = (double) g_array_index (ids, gint64, ids->len - 1);
    }
  cs_values_chart_offer_values (&self->base, &offer->y);
}

static void
add_notes (CsChart *chart, GString *note)
{
  const CsPointChart *self = CS_POINT_CHART (chart);
  const CsGrouping grouping = cs_thread_values_get_grouping (self->base.values);
  g_autofree char *count = cs_grouping_dup_count (grouping, self->n_beside);

  cs_omissions_explain (&self->omissions, &self->base.options.y,
                        cs_values_chart_get_unit (&self->base), grouping, NULL, note);
  if (self->n_beside > 0)
    /* Translators: a count, such as "8 threads". */
    cs_note_add (note, _ ("Not shown: %s beyond the ends of the horizontal axis."), count);
}

static CsChart *
adapt (CsChart *chart, const CsPictureOptions *options, CsProgress *progress, GError **error)
{
  const CsPointChart *self = CS_POINT_CHART (chart);
  CsChart *adapted = create (self->base.values, self->is_sorted, self->base.label,
                             self->base.value_caption, options);

  cs_point_chart_set_groups (CS_POINT_CHART (adapted), self->groups);
  return adapted;
}

static void
cs_point_chart_iface_init (CsChartInterface *iface)
{
  iface->adapt = adapt;
  iface->fill_offer = fill_offer;
  iface->add_notes = add_notes;
  iface->count_items = count_items;
  iface->lay_out = lay_out;
  iface->draw = draw;
  iface->hit_test = hit_test;
  iface->hit_item = hit_item;
  iface->hit_area = hit_area;
}

static void
cs_point_chart_finalize (GObject *object)
{
  CsPointChart *self = CS_POINT_CHART (object);

  g_clear_object (&self->groups);
  g_clear_pointer (&self->whole, cs_placement_free);
  g_clear_pointer (&self->placement, cs_placement_free);
  g_clear_pointer (&self->dots, g_array_unref);
  g_clear_pointer (&self->drawn_dots, g_array_unref);

  G_OBJECT_CLASS (cs_point_chart_parent_class)->finalize (object);
}

static void
cs_point_chart_class_init (CsPointChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_point_chart_finalize;
}

static void
cs_point_chart_init (CsPointChart *self)
{
  self->dots = g_array_new (FALSE, FALSE, sizeof (CsDot));
}

CsChart *
cs_point_chart_new (CsThreadValues *values,
                    gboolean is_sorted,
                    const char *label,
                    const char *value_caption)
{
  return create (values, is_sorted, label, value_caption, &(CsPictureOptions){ 0 });
}

void
cs_point_chart_set_groups (CsPointChart *self, CsGroups *groups)
{
  g_set_object (&self->groups, groups);
}

void
cs_point_chart_zoom (CsPointChart *self, double factor, double about_x)
{
  const double n_all = self->whole->slot_ids->len;
  const double n_slots = fmin (fmax (self->n_slots / factor, 1), n_all);
  const cairo_rectangle_t *plot;

  if (self->base.frame == NULL)
    return;

  plot = &self->base.frame->plot;
  show_slots (self,
              self->first_slot
                + (self->n_slots - n_slots) * CLAMP ((about_x - plot->x) / plot->width, 0, 1),
              n_slots);
}

void
cs_point_chart_pan (CsPointChart *self, double widths)
{
  show_slots (self, self->first_slot + widths * self->n_slots, self->n_slots);
}

void
cs_point_chart_show_all (CsPointChart *self)
{
  show_slots (self, 0, self->whole->slot_ids->len);
}

gboolean
cs_point_chart_is_zoomed (const CsPointChart *self)
{
  return self->placement->slot_ids->len < self->whole->slot_ids->len;
}

guint
cs_point_chart_find_item (const CsPointChart *self, guint position)
{
  for (guint i = 0; i < self->placement->threads->len; i++)
    if (g_array_index (self->placement->threads, CsPlacedThread, i).position == position)
      return i;
  return 0;
}
