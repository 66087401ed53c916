#include "report/charts/cs-histogram-chart.h"

#include <math.h>

#include "report/charts/cs-bars.h"
#include "report/charts/cs-histogram.h"
#include "report/charts/cs-round-step.h"
#include "report/charts/cs-thread-words.h"

#define LEAST_BAR_WIDTH 2

struct _CsHistogramChart
{
  CsValuesChart base;

  CsHistogram *histogram;
  GArray *filled_bins; /* of guint */
  GArray *slots;       /* a cairo_rectangle_t for each of those, once laid out */
};

static void cs_histogram_chart_iface_init (CsChartInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsHistogramChart,
                               cs_histogram_chart,
                               CS_TYPE_VALUES_CHART,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_CHART, cs_histogram_chart_iface_init))

static guint
count_items (CsChart *chart)
{
  return CS_HISTOGRAM_CHART (chart)->filled_bins->len;
}

static const CsBin *
get_bin (const CsHistogramChart *self, guint item)
{
  return &self->histogram->bins[g_array_index (self->filled_bins, guint, item)];
}

static cairo_rectangle_t
get_slot (const CsHistogramChart *self, guint item)
{
  return g_array_index (self->slots, cairo_rectangle_t, item);
}

static cairo_rectangle_t
get_bar (const CsHistogramChart *self, guint item)
{
  return cs_bars_place_bar (self->base.frame, get_slot (self, item), get_bin (self, item)->count);
}

static void
lay_out (CsChart *chart, const CsChartStyle *style, double width, double height)
{
  CsHistogramChart *self = CS_HISTOGRAM_CHART (chart);
  const CsBin *bins = self->histogram->bins;
  CsFrameContent content = {
    .x = { CS_AXIS_VALUES, .unit = cs_values_chart_get_unit (&self->base) },
    .y = { CS_AXIS_COUNTS },
    .x_caption = self->base.value_caption,
    .y_caption = cs_grouping_get_caption (cs_thread_values_get_grouping (self->base.values)),
    .spread = cs_thread_values_get_spread (self->base.values),
  };
  const CsChartFrame *frame;
  gboolean is_alone;

  if (self->histogram->n_bins == 0)
    return;

  content.x.low = bins[0].low;
  content.x.high = bins[self->histogram->n_bins - 1].high;
  content.y.high = 1.04 * cs_histogram_find_highest (self->histogram);

  frame = cs_values_chart_lay_out_frame (&self->base, &content, style,
                                         (cairo_rectangle_t){ 0, 0, width, height });
  is_alone =
    self->histogram->n_bins == 1 || !cs_round_step_can_divide (content.x.low, content.x.high);

  g_array_set_size (self->slots, self->filled_bins->len);
  for (guint item = 0; item < self->slots->len; item++)
    g_array_index (self->slots, cairo_rectangle_t, item) =
      cs_bars_place_slot (frame, get_bin (self, item), LEAST_BAR_WIDTH, is_alone);
}

/* The axis cannot tell the counts of bars that were raised to be seen. Either all of those get
 * a number or none does, since a bar without one would seem to hold less. */
static void
draw_small_counts (const CsHistogramChart *self, cairo_t *cr, const CsChartStyle *style)
{
  g_autoptr (GArray) small_bars = g_array_new (FALSE, FALSE, sizeof (cairo_rectangle_t));
  g_autoptr (GPtrArray) counts = g_ptr_array_new_with_free_func (g_free);
  const double line = self->base.frame->line_height;

  for (guint i = 0; i < self->filled_bins->len; i++)
    {
      const cairo_rectangle_t bar = get_bar (self, i);

      if (bar.height > CS_LEAST_BAR_HEIGHT)
        continue;

      g_array_append_val (small_bars, bar);
      g_ptr_array_add (counts, g_strdup_printf ("%u", get_bin (self, i)->count));
      if (cs_chart_style_measure (style, counts->pdata[counts->len - 1]) > bar.width)
        return;
    }

  for (guint i = 0; i < counts->len; i++)
    {
      const cairo_rectangle_t *area = &g_array_index (small_bars, cairo_rectangle_t, i);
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

  if (self->base.frame == NULL)
    return;

  cs_chart_frame_draw_axes (self->base.frame, cr, style);
  cs_color_apply (style->palette->series[0], cr);
  for (guint i = 0; i < self->filled_bins->len; i++)
    {
      const cairo_rectangle_t bar = get_bar (self, i);

      cairo_rectangle (cr, bar.x, bar.y, bar.width, bar.height);
    }
  cairo_fill (cr);
  for (guint i = 0; i < self->filled_bins->len; i++)
    cs_bars_draw_break (self->base.frame, get_bar (self, i), get_bin (self, i)->count, cr,
                        style->palette);
  cs_chart_frame_draw_marks (self->base.frame, cr, style);
  draw_small_counts (self, cr, style);
}

static void
list_positions (const CsHistogramChart *self, guint first_bin, guint last_bin, GArray *positions)
{
  const double *numbers = cs_thread_values_get_values (self->base.values);

  for (guint i = 0; i < cs_thread_values_get_length (self->base.values); i++)
    if (cs_axis_range_admits (&self->base.options.x, numbers[i], NULL))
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
  const guint bin = g_array_index (self->filled_bins, guint, item);
  CsChartHit *hit = cs_chart_hit_new (item, get_slot (self, item));
  g_autofree char *heading =
    cs_bin_dup_heading (get_bin (self, item), cs_thread_values_get_grouping (self->base.values),
                        cs_values_chart_get_unit (&self->base));
  g_autofree char *listing = NULL;

  list_positions (self, bin, bin, hit->positions);
  listing = cs_thread_values_dup_listing (self->base.values, hit->positions);
  hit->text = g_strconcat (heading, "\n", listing, NULL);
  return hit;
}

static CsChartHit *
hit_test (CsChart *chart, double x, double y)
{
  guint item;

  return cs_bars_find_slot (CS_HISTOGRAM_CHART (chart)->slots, x, y, &item) ? hit_item (chart, item)
                                                                            : NULL;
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

  if (self->base.frame == NULL)
    return NULL;

  for (guint i = 0; i < self->filled_bins->len; i++)
    {
      const cairo_rectangle_t slot = get_slot (self, i);
      const guint bin = g_array_index (self->filled_bins, guint, i);

      if (slot.x > area.x + area.width || slot.x + slot.width < area.x)
        continue;

      first_bin = MIN (first_bin, bin);
      last_bin = bin;
      left = fmin (left, slot.x);
      right = fmax (right, slot.x + slot.width);
    }

  hit = cs_chart_hit_new (0, (cairo_rectangle_t){ left, self->base.frame->plot.y, right - left,
                                                  self->base.frame->plot.height });
  list_positions (self, first_bin, last_bin, hit->positions);
  cs_values_chart_describe_band (&self->base, hit);
  return hit;
}

static CsChart *
create (CsThreadValues *values,
        const char *label,
        const char *value_caption,
        const CsPictureOptions *options)
{
  CsHistogramChart *self =
    cs_values_chart_new (CS_TYPE_HISTOGRAM_CHART, values, label, value_caption, options);

  self->histogram = cs_histogram_new_beside (values, NULL, options->n_bins, &options->x);
  for (guint i = 0; i < self->histogram->n_bins; i++)
    if (self->histogram->bins[i].count > 0)
      g_array_append_val (self->filled_bins, i);
  return CS_CHART (self);
}

static CsChart *
adapt (CsChart *chart, const CsPictureOptions *options, CsProgress *progress, GError **error)
{
  const CsValuesChart *base = CS_VALUES_CHART (chart);

  return create (base->values, base->label, base->value_caption, options);
}

static void
fill_offer (CsChart *chart, CsPictureOffer *offer)
{
  const CsHistogramChart *self = CS_HISTOGRAM_CHART (chart);

  offer->fields = CS_FIELDS_OF_HISTOGRAM;
  offer->n_bins = self->base.options.n_bins;
  offer->y = cs_bars_offer_counts (cs_thread_values_get_grouping (self->base.values));
  cs_values_chart_offer_values (&self->base, &offer->x);
}

static void
add_notes (CsChart *chart, GString *note)
{
  const CsHistogramChart *self = CS_HISTOGRAM_CHART (chart);
  const CsGrouping grouping = cs_thread_values_get_grouping (self->base.values);

  cs_omissions_explain (&self->histogram->omissions, &self->base.options.x,
                        cs_values_chart_get_unit (&self->base), grouping, NULL, note);
  cs_explain_cut_bars (&self->base.options.y, cs_histogram_find_highest (self->histogram), grouping,
                       note);
}

static void
cs_histogram_chart_iface_init (CsChartInterface *iface)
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
cs_histogram_chart_finalize (GObject *object)
{
  CsHistogramChart *self = CS_HISTOGRAM_CHART (object);

  g_clear_pointer (&self->histogram, cs_histogram_free);
  g_clear_pointer (&self->filled_bins, g_array_unref);
  g_clear_pointer (&self->slots, g_array_unref);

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
  self->filled_bins = g_array_new (FALSE, FALSE, sizeof (guint));
  self->slots = g_array_new (FALSE, FALSE, sizeof (cairo_rectangle_t));
}

CsChart *
cs_histogram_chart_new (CsThreadValues *values,
                        guint n_bins,
                        const char *label,
                        const char *value_caption)
{
  return create (values, label, value_caption, &(CsPictureOptions){ .n_bins = n_bins });
}
