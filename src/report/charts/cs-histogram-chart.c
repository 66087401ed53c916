#include "report/charts/cs-histogram-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "report/charts/cs-chart-frame.h"
#include "report/charts/cs-histogram.h"
#include "report/charts/cs-round-step.h"
#include "report/charts/cs-thread-words.h"

/* No bar is smaller, so that one thread among many thousands is seen. */
#define LEAST_BAR_HEIGHT 3
#define LEAST_BAR_WIDTH 2

/* How far beside a bar the pointer may be. */
#define REACH 4

typedef struct
{
  guint bin;
  cairo_rectangle_t area;
} Bar;

struct _CsHistogramChart
{
  GObject parent_instance;

  CsThreadValues *values;
  CsHistogram *histogram;
  char *label;
  char *value_caption;
  GArray *bars;
  CsChartFrame *frame; /* NULL without bars */
};

static void cs_histogram_chart_iface_init (CsChartInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsHistogramChart,
                               cs_histogram_chart,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_CHART, cs_histogram_chart_iface_init))

static char *
dup_label (CsChart *chart)
{
  return g_strdup (CS_HISTOGRAM_CHART (chart)->label);
}

static char *
dup_description (CsChart *chart)
{
  return cs_thread_values_dup_summary (CS_HISTOGRAM_CHART (chart)->values);
}

static guint
count_items (CsChart *chart)
{
  return CS_HISTOGRAM_CHART (chart)->bars->len;
}

static CsUnit
get_unit (const CsHistogramChart *self)
{
  return cs_metric_get_info (cs_thread_values_get_metric (self->values))->unit;
}

static cairo_rectangle_t
place_bar (const CsChartFrame *frame, const CsBin *bin, double least_width)
{
  const double base = frame->plot.y + frame->plot.height;
  const double height =
    fmax (base - round (cs_chart_frame_get_y (frame, bin->count)), LEAST_BAR_HEIGHT);
  double left = round (cs_chart_frame_get_x (frame, bin->low));
  double width = round (cs_chart_frame_get_x (frame, bin->high)) - left;

  if (width < least_width)
    {
      left = CLAMP (left - floor (least_width / 2), frame->plot.x,
                    frame->plot.x + frame->plot.width - least_width);
      width = least_width;
    }
  else if (width > 2 * LEAST_BAR_WIDTH)
    width--;
  return (cairo_rectangle_t){ left, base - height, width, height };
}

static void
lay_out (CsChart *chart, const CsChartStyle *style, double width, double height)
{
  CsHistogramChart *self = CS_HISTOGRAM_CHART (chart);
  const CsBin *bins = self->histogram->bins;
  CsFrameContent content = {
    .x = { CS_AXIS_VALUES, .unit = get_unit (self) },
    .y = { CS_AXIS_COUNTS },
    .x_caption = self->value_caption,
    .y_caption = cs_grouping_get_caption (cs_thread_values_get_grouping (self->values)),
    .spread = cs_thread_values_get_spread (self->values),
  };
  double least_width = LEAST_BAR_WIDTH;

  if (self->bars->len == 0)
    return;

  content.x.low = bins[0].low;
  content.x.high = bins[self->histogram->n_bins - 1].high;
  for (guint i = 0; i < self->histogram->n_bins; i++)
    content.y.high = fmax (content.y.high, 1.04 * bins[i].count);

  g_clear_pointer (&self->frame, cs_chart_frame_free);
  self->frame = cs_chart_frame_new (&content, style, (cairo_rectangle_t){ 0, 0, width, height });

  /* The bin of equal values has no width of its own. */
  if (self->bars->len == 1 || !cs_round_step_can_divide (content.x.low, content.x.high))
    least_width = fmax (round (self->frame->plot.width / 12), LEAST_BAR_WIDTH);

  for (guint i = 0; i < self->bars->len; i++)
    {
      Bar *bar = &g_array_index (self->bars, Bar, i);

      bar->area = place_bar (self->frame, &bins[bar->bin], least_width);
    }
}

/* The axis cannot tell the counts of bars that were raised to be seen. Either all of those get
 * a number or none does, since a bar without one would seem to hold less. */
static void
draw_small_counts (const CsHistogramChart *self, cairo_t *cr, const CsChartStyle *style)
{
  g_autoptr (GArray) small_bars = g_array_new (FALSE, FALSE, sizeof (Bar));
  g_autoptr (GPtrArray) counts = g_ptr_array_new_with_free_func (g_free);
  const double line = self->frame->line_height;

  for (guint i = 0; i < self->bars->len; i++)
    {
      const Bar *bar = &g_array_index (self->bars, Bar, i);

      if (bar->area.height > LEAST_BAR_HEIGHT)
        continue;

      g_array_append_vals (small_bars, bar, 1);
      g_ptr_array_add (counts, g_strdup_printf ("%u", self->histogram->bins[bar->bin].count));
      if (cs_chart_style_measure (style, counts->pdata[counts->len - 1]) > bar->area.width)
        return;
    }

  for (guint i = 0; i < counts->len; i++)
    {
      const cairo_rectangle_t *area = &g_array_index (small_bars, Bar, i).area;
      const double width = cs_chart_style_measure (style, counts->pdata[i]);
      const double x = area->x + area->width / 2;

      cs_color_apply (style->palette->background, cr);
      cairo_rectangle (cr, x - width / 2, area->y - line, width, line);
      cairo_fill (cr);
      cs_color_apply (style->palette->dim_text, cr);
      cs_chart_style_draw_text (style, cr, counts->pdata[i], x, area->y - line / 2, 0.5);
    }
}

static void
draw (CsChart *chart, cairo_t *cr, const CsChartStyle *style)
{
  CsHistogramChart *self = CS_HISTOGRAM_CHART (chart);

  if (self->frame == NULL)
    return;

  cs_chart_frame_draw_axes (self->frame, cr, style);
  cs_color_apply (style->palette->series[0], cr);
  for (guint i = 0; i < self->bars->len; i++)
    {
      const cairo_rectangle_t *area = &g_array_index (self->bars, Bar, i).area;

      cairo_rectangle (cr, area->x, area->y, area->width, area->height);
    }
  cairo_fill (cr);
  cs_chart_frame_draw_marks (self->frame, cr, style);
  draw_small_counts (self, cr, style);
}

static void
list_positions (const CsHistogramChart *self, guint first_bin, guint last_bin, GArray *positions)
{
  const double *numbers = cs_thread_values_get_values (self->values);

  for (guint i = 0; i < cs_thread_values_get_length (self->values); i++)
    if (!isnan (numbers[i]))
      {
        const guint bin = cs_histogram_find_bin (self->histogram, numbers[i]);

        if (bin >= first_bin && bin <= last_bin)
          g_array_append_val (positions, i);
      }
}

static CsChartHit *
hit_item (CsChart *chart, guint item)
{
  CsHistogramChart *self = CS_HISTOGRAM_CHART (chart);
  const Bar *bar = &g_array_index (self->bars, Bar, item);
  CsChartHit *hit =
    cs_chart_hit_new (item, (cairo_rectangle_t){ bar->area.x, self->frame->plot.y, bar->area.width,
                                                 self->frame->plot.height });
  g_autofree char *heading =
    cs_bin_dup_heading (&self->histogram->bins[bar->bin],
                        cs_thread_values_get_grouping (self->values), get_unit (self));
  g_autofree char *listing = NULL;

  list_positions (self, bar->bin, bar->bin, hit->positions);
  listing = cs_thread_values_dup_listing (self->values, hit->positions);
  hit->text = g_strconcat (heading, "\n", listing, NULL);
  return hit;
}

static CsChartHit *
hit_test (CsChart *chart, double x, double y)
{
  CsHistogramChart *self = CS_HISTOGRAM_CHART (chart);
  double least_distance = INFINITY;
  guint nearest = 0;

  if (self->frame == NULL || y < self->frame->plot.y
      || y > self->frame->plot.y + self->frame->plot.height + REACH)
    return NULL;

  for (guint i = 0; i < self->bars->len; i++)
    {
      const cairo_rectangle_t *area = &g_array_index (self->bars, Bar, i).area;
      const double distance = fmax (area->x - x, x - area->x - area->width);

      if (distance < least_distance)
        {
          least_distance = distance;
          nearest = i;
        }
    }
  return least_distance <= REACH ? hit_item (chart, nearest) : NULL;
}

/* Only the sides of the band count, so that low bars are as easy to take as high ones. */
static CsChartHit *
hit_area (CsChart *chart, cairo_rectangle_t area)
{
  CsHistogramChart *self = CS_HISTOGRAM_CHART (chart);
  double left = area.x;
  double right = area.x + area.width;
  guint first_bin = G_MAXUINT;
  guint last_bin = 0;
  CsChartHit *hit;

  if (self->frame == NULL)
    return NULL;

  for (guint i = 0; i < self->bars->len; i++)
    {
      const Bar *bar = &g_array_index (self->bars, Bar, i);

      if (bar->area.x > area.x + area.width || bar->area.x + bar->area.width < area.x)
        continue;

      first_bin = MIN (first_bin, bar->bin);
      last_bin = bar->bin;
      left = fmin (left, bar->area.x);
      right = fmax (right, bar->area.x + bar->area.width);
    }

  hit = cs_chart_hit_new (
    0, (cairo_rectangle_t){ left, self->frame->plot.y, right - left, self->frame->plot.height });
  list_positions (self, first_bin, last_bin, hit->positions);
  hit->text =
    cs_grouping_dup_count (cs_thread_values_get_grouping (self->values), hit->positions->len);
  return hit;
}

static void
cs_histogram_chart_iface_init (CsChartInterface *iface)
{
  iface->dup_label = dup_label;
  iface->dup_description = dup_description;
  iface->count_items = count_items;
  iface->lay_out = lay_out;
  iface->draw = draw;
  iface->hit_test = hit_test;
  iface->hit_item = hit_item;
  iface->hit_area = hit_area;
}

static void
cs_histogram_chart_finalize (GObject *object)
{
  CsHistogramChart *self = CS_HISTOGRAM_CHART (object);

  g_clear_object (&self->values);
  g_clear_pointer (&self->histogram, cs_histogram_free);
  g_clear_pointer (&self->label, g_free);
  g_clear_pointer (&self->value_caption, g_free);
  g_clear_pointer (&self->bars, g_array_unref);
  g_clear_pointer (&self->frame, cs_chart_frame_free);

  G_OBJECT_CLASS (cs_histogram_chart_parent_class)->finalize (object);
}

static void
cs_histogram_chart_class_init (CsHistogramChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_histogram_chart_finalize;
}

static void
cs_histogram_chart_init (CsHistogramChart *self)
{
  self->bars = g_array_new (FALSE, FALSE, sizeof (Bar));
}

CsChart *
cs_histogram_chart_new (CsThreadValues *values,
                        guint n_bins,
                        const char *label,
                        const char *value_caption)
{
  CsHistogramChart *self = g_object_new (CS_TYPE_HISTOGRAM_CHART, NULL);

  self->values = g_object_ref (values);
  self->histogram = cs_histogram_new (values, n_bins);
  self->label = g_strdup (label);
  self->value_caption = g_strdup (value_caption);
  for (guint i = 0; i < self->histogram->n_bins; i++)
    if (self->histogram->bins[i].count > 0)
      g_array_append_vals (self->bars, &(Bar){ .bin = i }, 1);
  return CS_CHART (self);
}
