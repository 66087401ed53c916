#include "report/timeline/cs-track-labels.h"

#include <math.h>

#define GAP 9
#define TICK_LENGTH 5
#define GPU_BAR_WIDTH 3
#define N_MEASURED 64

/* In lines of text. */
#define LEAST_SPACING 0.9
#define THINNED_SPACING 1.4

double
cs_track_labels_measure (const CsThreadList *threads, const CsChartStyle *style)
{
  const guint n_tracks = cs_thread_list_get_length (threads);
  g_autofree char *longest = g_strdup ("");

  /* The last tracks have the greatest numbers. */
  for (guint track = n_tracks - MIN (n_tracks, N_MEASURED); track < n_tracks; track++)
    {
      g_autofree char *label = cs_thread_list_dup_label (threads, track);

      if (strlen (label) >= strlen (longest))
        {
          g_free (longest);
          longest = g_steal_pointer (&label);
        }
    }
  return cs_chart_style_measure (style, longest) + GAP + 2;
}

static gboolean
begins_rank (const CsTraceRegion *region, guint position)
{
  return position == 0
         || cs_trace_region_get_thread (region, position)->rank
              != cs_trace_region_get_thread (region, position - 1)->rank;
}

static guint
count_ranks (const CsTraceRegion *region)
{
  guint count = 0;

  for (guint position = 0; position < region->tracks->len; position++)
    count += begins_rank (region, position);
  return count;
}

static void
draw_gpu_bars (const CsTimelineLayout *layout, cairo_t *cr)
{
  const double pixel = layout->pixel;
  double covered = -INFINITY;

  for (guint position = 0; position < layout->region->tracks->len; position++)
    if (cs_trace_region_get_thread (layout->region, position)->is_gpu_stream)
      {
        const double top = round (cs_timeline_layout_get_y (layout, position) / pixel) * pixel;
        const double bottom =
          round (cs_timeline_layout_get_y (layout, position + 1) / pixel) * pixel;

        if (fmax (bottom, top + pixel) <= covered)
          continue;
        covered = fmax (bottom, top + pixel);
        cairo_rectangle (cr, layout->plot.x - GPU_BAR_WIDTH - 2, top, GPU_BAR_WIDTH, covered - top);
      }
  cairo_fill (cr);
}

static char *
dup_track_label (const CsTraceRegion *region, guint position)
{
  return cs_thread_list_dup_label (cs_trace_get_threads (region->trace),
                                   cs_trace_region_get_track (region, position));
}

static void
label_all (const CsTimelineLayout *layout, cairo_t *cr, const CsChartStyle *style)
{
  for (guint position = 0; position < layout->region->tracks->len; position++)
    {
      g_autofree char *label = dup_track_label (layout->region, position);

      cs_chart_style_draw_text (style, cr, label, layout->plot.x - GAP,
                                cs_timeline_layout_get_y (layout, position + 0.5), 1);
    }
}

/* Each label hangs from a tick at the top of its track. Strides are powers of two, as the numbers
 * of ranks and threads tend to be, and count from the trace's start so that labels scroll along. */
static void
label_some (const CsTimelineLayout *layout, cairo_t *cr, const CsChartStyle *style)
{
  const CsTraceRegion *region = layout->region;
  const double height = cs_chart_style_get_line_height (style);
  const guint n_ranks = count_ranks (region);
  const gboolean is_by_rank = n_ranks > 2 && region->order == NULL;
  const double spacing = layout->plot.height / (is_by_rank ? n_ranks : region->tracks->len);
  const gint64 stride = (gint64) exp2 (fmax (ceil (log2 (THINNED_SPACING * height / spacing)), 0));
  double free_from = -INFINITY;
  double overdue_from = layout->plot.y + (double) stride * spacing;

  for (guint position = 0; position < region->tracks->len; position++)
    {
      const gint64 rank = cs_trace_region_get_thread (region, position)->rank;
      const gint64 number =
        is_by_rank
          ? rank
          : cs_track_order_get_place (region->order, cs_trace_region_get_track (region, position));
      const double y = cs_timeline_layout_get_y (layout, position);
      g_autofree char *label = NULL;

      if (y < free_from || y + height > layout->plot.y + layout->plot.height + 2
          || (is_by_rank && !begins_rank (region, position))
          || (number % stride != 0 && y < overdue_from))
        continue;

      label = is_by_rank && rank != CS_UNKNOWN_ID ? g_strdup_printf ("rank %" G_GINT64_FORMAT, rank)
                                                  : dup_track_label (region, position);
      cs_chart_style_draw_text (style, cr, label, layout->plot.x - GAP, y + 0.4 * height, 1);
      cairo_rectangle (cr, layout->plot.x - TICK_LENGTH, round (y / layout->pixel) * layout->pixel,
                       TICK_LENGTH, layout->pixel);
      cairo_fill (cr);
      free_from = y + height;
      overdue_from = y + 1.5 * (double) stride * spacing;
    }
}

void
cs_track_labels_draw (const CsTimelineLayout *layout, cairo_t *cr, const CsChartStyle *style)
{
  cs_color_apply (style->palette->dim_text, cr);
  draw_gpu_bars (layout, cr);
  if (layout->plot.height
      >= LEAST_SPACING * cs_chart_style_get_line_height (style) * layout->region->tracks->len)
    label_all (layout, cr, style);
  else
    label_some (layout, cr, style);
}
