#include "report/charts/cs-compared-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "report/charts/cs-bars.h"
#include "report/charts/cs-histogram.h"
#include "report/charts/cs-round-step.h"
#include "report/charts/cs-thread-words.h"
#include "report/cs-text.h"

#define LEAST_SLOT_WIDTH 4
#define HATCH_SPACING 6
#define LEGEND_GAP 4

struct _CsComparedChart
{
  GObject parent_instance;

  CsComparedThreads *threads;
  CsHistogram *histograms[CS_N_SIDES];
  CsGrouping grouping;
  GArray *filled_bins; /* of guint */
  GArray *slots;       /* a cairo_rectangle_t for each of those, once laid out */
  char *label;
  char *value_caption;
  CsPictureOptions options;
  CsChartFrame *frame;
};

static void cs_compared_chart_iface_init (CsChartInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsComparedChart,
                               cs_compared_chart,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_CHART, cs_compared_chart_iface_init))

static char *
dup_label (CsChart *chart)
{
  return g_strdup (CS_COMPARED_CHART (chart)->label);
}

static char *
dup_description (CsChart *chart)
{
  const CsComparedThreads *threads = CS_COMPARED_CHART (chart)->threads;
  g_autofree char *ref = cs_compared_threads_dup_summary (threads, CS_SIDE_REF);
  g_autofree char *dev = cs_compared_threads_dup_summary (threads, CS_SIDE_DEV);

  return g_strconcat (ref, "; ", dev, NULL);
}

static guint
count_items (CsChart *chart)
{
  return CS_COMPARED_CHART (chart)->filled_bins->len;
}

static CsUnit
get_unit (const CsComparedChart *self)
{
  return cs_compared_threads_get_unit (self->threads);
}

static const CsBin *
get_bin (const CsComparedChart *self, CsSide side, guint item)
{
  return &self->histograms[side]->bins[g_array_index (self->filled_bins, guint, item)];
}

static guint
find_highest (const CsComparedChart *self)
{
  return MAX (cs_histogram_find_highest (self->histograms[CS_SIDE_REF]),
              cs_histogram_find_highest (self->histograms[CS_SIDE_DEV]));
}

static void
lay_out (CsChart *chart, const CsChartStyle *style, double width, double height)
{
  CsComparedChart *self = CS_COMPARED_CHART (chart);
  const CsHistogram *edges = self->histograms[CS_SIDE_REF];
  const double legend_height = CS_N_SIDES * cs_chart_style_get_line_height (style) + LEGEND_GAP;
  const CsFrameContent content = {
    .x = { CS_AXIS_VALUES, edges->bins[0].low, edges->bins[edges->n_bins - 1].high,
           get_unit (self) },
    .y = { CS_AXIS_COUNTS, .high = 1.04 * find_highest (self) },
    .x_caption = self->value_caption,
    .y_caption = cs_grouping_get_caption (self->grouping),
  };

  g_clear_pointer (&self->frame, cs_chart_frame_free);
  self->frame = cs_chart_frame_new (&content, &self->options, style,
                                    (cairo_rectangle_t){ 0, 0, width, height - legend_height });

  g_array_set_size (self->slots, self->filled_bins->len);
  for (guint item = 0; item < self->slots->len; item++)
    g_array_index (self->slots, cairo_rectangle_t, item) = cs_bars_place_slot (
      self->frame, get_bin (self, CS_SIDE_REF, item), LEAST_SLOT_WIDTH,
      edges->n_bins == 1 || !cs_round_step_can_divide (content.x.low, content.x.high));
}

/* The column of the plot that a bin's bars cover. Side by side, each would seem to be about half
 * of the bin's range. */
static cairo_rectangle_t
get_slot (const CsComparedChart *self, guint item)
{
  return g_array_index (self->slots, cairo_rectangle_t, item);
}

static void
draw_bar (CsSide side, cairo_rectangle_t area, cairo_t *cr, const CsPalette *palette)
{
  cairo_save (cr);
  cs_color_apply (side == CS_SIDE_DEV ? palette->series[0] : palette->text, cr);
  cairo_rectangle (cr, area.x, area.y, area.width, area.height);
  if (side == CS_SIDE_DEV)
    cairo_fill (cr);
  else
    {
      cairo_clip_preserve (cr);
      cairo_set_line_width (cr, 2);
      cairo_stroke (cr);
      for (int offset = 0; offset < area.width + area.height; offset += HATCH_SPACING)
        {
          cairo_move_to (cr, area.x, area.y + offset);
          cairo_rel_line_to (cr, area.width, -area.width);
        }
      cairo_set_line_width (cr, 1);
      cairo_stroke (cr);
    }
  cairo_restore (cr);
}

static void
draw_bars (const CsComparedChart *self, CsSide side, cairo_t *cr, const CsPalette *palette)
{
  for (guint item = 0; item < self->filled_bins->len; item++)
    {
      const guint count = get_bin (self, side, item)->count;
      const cairo_rectangle_t bar = cs_bars_place_bar (self->frame, get_slot (self, item), count);

      if (count > 0)
        draw_bar (side, bar, cr, palette);
      cs_bars_draw_break (self->frame, bar, count, cr, palette);
    }
}

static void
draw_legend (const CsComparedChart *self, CsSide side, cairo_t *cr, const CsChartStyle *style)
{
  const double line = self->frame->line_height;
  const double size = round (0.7 * line);
  const double middle = self->frame->bounds.height + LEGEND_GAP + (side + 0.5) * line;
  const gboolean has_bars = cs_compared_threads_get_values (self->threads)[side] != NULL;
  g_autofree char *summary = cs_compared_threads_dup_summary (self->threads, side);
  g_autofree char *text = g_strdup (summary);

  for (glong length = g_utf8_strlen (summary, -1);
       length > 1 && line + cs_chart_style_measure (style, text) > self->frame->bounds.width;
       length--)
    {
      g_free (text);
      text = cs_text_dup_fitted (summary, length);
    }

  if (has_bars)
    draw_bar (side, (cairo_rectangle_t){ 0, round (middle - size / 2), size, size }, cr,
              style->palette);
  cs_color_apply (has_bars ? style->palette->text : style->palette->dim_text, cr);
  cs_chart_style_draw_text (style, cr, text, line, middle, 0);
}

static void
draw (CsChart *chart, cairo_t *cr, const CsChartStyle *style)
{
  const CsComparedChart *self = CS_COMPARED_CHART (chart);

  cs_chart_frame_draw_axes (self->frame, cr, style);
  draw_bars (self, CS_SIDE_DEV, cr, style->palette);
  draw_bars (self, CS_SIDE_REF, cr, style->palette);
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    draw_legend (self, side, cr, style);
}

static CsChartHit *
hit_item (CsChart *chart, guint item)
{
  const CsComparedChart *self = CS_COMPARED_CHART (chart);
  CsChartHit *hit = cs_chart_hit_new (item, get_slot (self, item));
  GString *text = g_string_new (NULL);

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    if (cs_compared_threads_get_values (self->threads)[side] != NULL)
      {
        g_autofree char *heading =
          cs_bin_dup_heading (get_bin (self, side, item), self->grouping, get_unit (self));

        g_string_append_printf (text, "%s%s: %s", text->len > 0 ? "\n" : "",
                                cs_compared_threads_get_label (self->threads, side), heading);
      }
  hit->text = g_string_free (text, FALSE);
  return hit;
}

static CsChartHit *
hit_test (CsChart *chart, double x, double y)
{
  guint item;

  return cs_bars_find_slot (CS_COMPARED_CHART (chart)->slots, x, y, &item) ? hit_item (chart, item)
                                                                           : NULL;
}

static CsChart *
create (CsComparedThreads *threads, const char *label, const CsPictureOptions *options)
{
  CsComparedChart *self = g_object_new (CS_TYPE_COMPARED_CHART, NULL);
  CsThreadValues *const *values = cs_compared_threads_get_values (threads);

  self->threads = g_object_ref (threads);
  self->value_caption = cs_text_dup_printable (cs_compared_threads_get_title (threads));
  self->label = g_strdup (label);
  self->options = cs_picture_options_copy (options);
  self->grouping =
    cs_thread_values_get_grouping (values[values[CS_SIDE_REF] != NULL ? CS_SIDE_REF : CS_SIDE_DEV]);

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    self->histograms[side] =
      cs_compared_threads_new_histogram (threads, side, options->n_bins, &options->x);
  for (guint i = 0; i < self->histograms[CS_SIDE_REF]->n_bins; i++)
    if (self->histograms[CS_SIDE_REF]->bins[i].count > 0
        || self->histograms[CS_SIDE_DEV]->bins[i].count > 0)
      g_array_append_val (self->filled_bins, i);
  return CS_CHART (self);
}

static CsChart *
adapt (CsChart *chart, const CsPictureOptions *options, CsProgress *progress, GError **error)
{
  const CsComparedChart *self = CS_COMPARED_CHART (chart);

  return create (self->threads, self->label, options);
}

static void
fill_offer (CsChart *chart, CsPictureOffer *offer)
{
  const CsComparedChart *self = CS_COMPARED_CHART (chart);

  offer->fields = CS_FIELDS_OF_HISTOGRAM;
  offer->n_bins = self->options.n_bins;
  offer->y = cs_bars_offer_counts (self->grouping);
  offer->x.label = self->value_caption;
  offer->x.unit = get_unit (self);
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    cs_axis_offer_extend (&offer->x, cs_compared_threads_get_values (self->threads)[side]);
}

static void
add_notes (CsChart *chart, GString *note)
{
  const CsComparedChart *self = CS_COMPARED_CHART (chart);

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    cs_omissions_explain (&self->histograms[side]->omissions, &self->options.x, get_unit (self),
                          self->grouping, cs_compared_threads_get_label (self->threads, side),
                          note);
  cs_explain_cut_bars (&self->options.y, find_highest (self), self->grouping, note);
}

static void
cs_compared_chart_iface_init (CsChartInterface *iface)
{
  iface->adapt = adapt;
  iface->fill_offer = fill_offer;
  iface->add_notes = add_notes;
  iface->dup_label = dup_label;
  iface->dup_description = dup_description;
  iface->count_items = count_items;
  iface->lay_out = lay_out;
  iface->draw = draw;
  iface->hit_test = hit_test;
  iface->hit_item = hit_item;
}

static void
cs_compared_chart_finalize (GObject *object)
{
  CsComparedChart *self = CS_COMPARED_CHART (object);

  g_clear_object (&self->threads);
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    g_clear_pointer (&self->histograms[side], cs_histogram_free);
  g_clear_pointer (&self->filled_bins, g_array_unref);
  g_clear_pointer (&self->slots, g_array_unref);
  cs_picture_options_clear (&self->options);
  g_clear_pointer (&self->label, g_free);
  g_clear_pointer (&self->value_caption, g_free);
  g_clear_pointer (&self->frame, cs_chart_frame_free);

  G_OBJECT_CLASS (cs_compared_chart_parent_class)->finalize (object);
}

static void
cs_compared_chart_class_init (CsComparedChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_compared_chart_finalize;
}

static void
cs_compared_chart_init (CsComparedChart *self)
{
  self->filled_bins = g_array_new (FALSE, FALSE, sizeof (guint));
  self->slots = g_array_new (FALSE, FALSE, sizeof (cairo_rectangle_t));
}

CsChart *
cs_compared_chart_new (CsComparedThreads *threads, guint n_bins, const char *row_name)
{
  g_autofree char *row = cs_text_dup_printable (row_name);
  g_autofree char *metric = cs_text_dup_printable (cs_compared_threads_get_title (threads));
  /* Translators: a metric, then a function, as in "Histograms of CPU time for solve". */
  g_autofree char *label = g_strdup_printf (_ ("Histograms of %s for %s"), metric, row);

  return create (threads, label, &(CsPictureOptions){ .n_bins = n_bins });
}
