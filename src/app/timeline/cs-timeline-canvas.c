#include "app/timeline/cs-timeline-canvas.h"

#include <math.h>

#include "app/widgets/cs-drawing.h"

#define MARGIN 6
#define END_MARGIN 12
#define DIMMING_OPACITY 0.55F
#define LEAST_FRAME_SIDE 4
#define CURSOR_SIDE 9

CsTimelineLayout *
cs_canvas_lay_out (GtkWidget *widget, const CsTimelineState *state)
{
  const CsChartStyle style = cs_widget_get_chart_style (widget);
  const cairo_rectangle_t bounds = { MARGIN, MARGIN,
                                     gtk_widget_get_width (widget) - MARGIN - END_MARGIN,
                                     gtk_widget_get_height (widget) - MARGIN };

  return cs_timeline_layout_new (cs_navigator_get_visible (state->navigator), &style, bounds,
                                 1.0 / gtk_widget_get_scale_factor (widget));
}

static graphene_rect_t
make_rect (double left, double top, double right, double bottom)
{
  return GRAPHENE_RECT_INIT ((float) round (left), (float) round (top),
                             (float) (round (right) - round (left)),
                             (float) (round (bottom) - round (top)));
}

static void
fill (GtkSnapshot *snapshot, graphene_rect_t rect, GdkRGBA color)
{
  if (rect.size.width > 0 && rect.size.height > 0)
    gtk_snapshot_append_color (snapshot, &color, &rect);
}

/* In two colours, one of which stands out on any procedure's. @sides are widths, clockwise from the
 * top. */
static void
frame (GtkSnapshot *snapshot, graphene_rect_t rect, const float sides[4], const CsPalette *palette)
{
  const CsColor colors[] = { palette->text, palette->background };

  for (gsize i = 0; i < G_N_ELEMENTS (colors); i++)
    {
      const GdkRGBA color = cs_color_to_rgba (colors[i], 1);
      GskRoundedRect outline;

      gsk_rounded_rect_init_from_rect (&outline, graphene_rect_inset (&rect, -1, -1), 0);
      gtk_snapshot_append_border (snapshot, &outline, sides,
                                  (GdkRGBA[]){ color, color, color, color });
    }
}

static double
get_x_within (const CsTimelineLayout *layout, gint64 time)
{
  return CLAMP (cs_time_scale_get_x (&layout->scale, time), layout->plot.x,
                layout->plot.x + layout->plot.width);
}

/* The frame is open where the selection goes on out of view. */
static void
frame_selection (GtkSnapshot *snapshot,
                 graphene_rect_t bounds,
                 const CsTraceRegion *selection,
                 const CsTraceRegion *shown,
                 const CsPalette *palette)
{
  const guint top = cs_track_order_get_place (shown->order, cs_trace_region_get_track (shown, 0));
  const guint bottom = cs_track_order_get_place (
    shown->order, cs_trace_region_get_track (shown, shown->tracks->len - 1));
  float sides[] = { 1, selection->range.end <= shown->range.end ? 1 : 0, 1,
                    selection->range.start >= shown->range.start ? 1 : 0 };

  for (guint i = 0; i < selection->tracks->len; i++)
    {
      const guint place =
        cs_track_order_get_place (shown->order, cs_trace_region_get_track (selection, i));

      if (place < top)
        sides[0] = 0;
      if (place > bottom)
        sides[2] = 0;
    }
  frame (snapshot, bounds, sides, palette);
}

void
cs_canvas_snapshot_selection (GtkSnapshot *snapshot,
                              const CsTimelineLayout *layout,
                              const CsTraceRegion *selection,
                              const CsPalette *palette)
{
  const cairo_rectangle_t *plot = &layout->plot;
  const GArray *tracks = layout->region->tracks;
  GdkRGBA dimming = cs_color_to_rgba (palette->background, 1);
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, 0, 0);
  double left, right;

  if (selection == NULL)
    return;

  dimming.alpha = DIMMING_OPACITY;
  left = get_x_within (layout, selection->range.start);
  right = get_x_within (layout, selection->range.end);
  fill (snapshot, make_rect (plot->x, plot->y, left, plot->y + plot->height), dimming);
  fill (snapshot, make_rect (right, plot->y, plot->x + plot->width, plot->y + plot->height),
        dimming);
  if (left == right)
    return;

  for (guint start = 0, end = 0; start < tracks->len; start = end)
    {
      const gboolean is_selected =
        cs_trace_region_contains (selection, g_array_index (tracks, guint, start));
      graphene_rect_t run;

      while (end < tracks->len
             && cs_trace_region_contains (selection, g_array_index (tracks, guint, end))
                  == is_selected)
        end++;

      run = make_rect (left, cs_timeline_layout_get_y (layout, start), right,
                       cs_timeline_layout_get_y (layout, end));
      run.size.width = MAX (run.size.width, 1);
      if (!is_selected)
        fill (snapshot, run, dimming);
      else if (bounds.size.width == 0)
        bounds = run;
      else
        bounds.size.height = run.origin.y + run.size.height - bounds.origin.y;
    }

  if (bounds.size.width > 0)
    frame_selection (snapshot, bounds, selection, layout->region, palette);
}

void
cs_canvas_snapshot_cursor (GtkSnapshot *snapshot,
                           const CsTimelineLayout *layout,
                           const CsTraceMoment *cursor,
                           gboolean marks_track,
                           const CsPalette *palette)
{
  const cairo_rectangle_t *plot = &layout->plot;
  const double x = floor (cs_time_scale_get_x (&layout->scale, cursor->time));
  const guint position = cs_trace_region_find (layout->region, cursor->track);
  const double top = cs_timeline_layout_get_y (layout, position);
  const double bottom = cs_timeline_layout_get_y (layout, position + 1);
  const double growth = MAX (LEAST_FRAME_SIDE - (bottom - top), 0) / 2;
  GdkRGBA color = cs_color_to_rgba (palette->text, 1);

  if (x < plot->x || x >= plot->x + plot->width)
    return;

  color.alpha *= DIMMING_OPACITY;
  fill (snapshot, make_rect (x, plot->y, x + 1, plot->y + plot->height), color);
  if (marks_track && cs_trace_region_contains (layout->region, cursor->track))
    frame (snapshot,
           make_rect (x + 0.5 - CURSOR_SIDE / 2.0, top - growth, x + 0.5 + CURSOR_SIDE / 2.0,
                      bottom + growth),
           (float[]){ 1, 1, 1, 1 }, palette);
}

void
cs_canvas_follow_colors (const CsTimelineState *state, GCallback callback, gpointer self)
{
  cs_follow (state->page->colors, "notify::colors", callback, self);
  cs_follow (adw_style_manager_get_default (), "notify::dark", callback, self);
}
