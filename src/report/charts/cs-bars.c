#include "report/charts/cs-bars.h"

#include <math.h>

#include "report/charts/cs-thread-words.h"

/* How far beside or below a slot the pointer may be. */
#define REACH 4

#define BREAK_SIZE 4

CsAxisOffer
cs_bars_offer_counts (CsGrouping grouping)
{
  return (CsAxisOffer){ cs_grouping_get_caption (grouping), CS_UNIT_NONE, 1, 1, NAN };
}

cairo_rectangle_t
cs_bars_place_slot (const CsChartFrame *frame,
                    const CsBin *bin,
                    double least_width,
                    gboolean is_alone)
{
  const cairo_rectangle_t *plot = &frame->plot;
  const double requested = is_alone ? fmax (round (plot->width / 12), least_width) : least_width;
  cairo_rectangle_t slot = *plot;

  slot.x = round (cs_chart_frame_get_x (frame, bin->low));
  slot.width = round (cs_chart_frame_get_x (frame, bin->high)) - slot.x;
  if (slot.width < requested)
    {
      slot.x = CLAMP (slot.x - floor (requested / 2), plot->x, plot->x + plot->width - requested);
      slot.width = requested;
    }
  else if (slot.width > 2 * least_width)
    slot.width--;
  return slot;
}

cairo_rectangle_t
cs_bars_place_bar (const CsChartFrame *frame, cairo_rectangle_t slot, guint count)
{
  const double base = slot.y + slot.height;
  const double height =
    fmax (base - round (cs_chart_frame_get_y (frame, count)), CS_LEAST_BAR_HEIGHT);

  return (cairo_rectangle_t){ slot.x, base - height, slot.width, height };
}

void
cs_bars_draw_break (const CsChartFrame *frame,
                    cairo_rectangle_t bar,
                    guint count,
                    cairo_t *cr,
                    const CsPalette *palette)
{
  if (count <= frame->y_axis->high)
    return;

  cairo_move_to (cr, bar.x, bar.y + 3 * BREAK_SIZE);
  cairo_rel_line_to (cr, bar.width, -1.5 * BREAK_SIZE);
  cairo_rel_line_to (cr, 0, BREAK_SIZE);
  cairo_rel_line_to (cr, -bar.width, 1.5 * BREAK_SIZE);
  cs_color_apply (palette->background, cr);
  cairo_fill (cr);
}

gboolean
cs_bars_find_slot (const GArray *slots, double x, double y, guint *index)
{
  double least_distance = INFINITY;

  for (guint i = 0; i < slots->len; i++)
    {
      const cairo_rectangle_t *slot = &g_array_index (slots, cairo_rectangle_t, i);
      const double distance = fmax (slot->x - x, x - slot->x - slot->width);

      if (distance < least_distance && y >= slot->y && y <= slot->y + slot->height + REACH)
        {
          least_distance = distance;
          *index = i;
        }
    }
  return least_distance <= REACH;
}
