#include "report/timeline/cs-time-axis.h"

#include <math.h>

#include "report/charts/cs-round-step.h"
#include "report/timeline/cs-trace-words.h"

#define TICK_LENGTH 4
#define LABEL_GAP 1.5 /* in lines of text */

/* In widths of a label. One at either end moves inwards by up to half of its own. */
#define LABEL_PITCH 1.5

static void
clear_tick (gpointer tick)
{
  g_free (((CsTick *) tick)->label);
}

static gint64
choose_step (const CsTimeScale *scale, const CsChartStyle *style)
{
  const double length = (double) cs_time_range_get_length (scale->range);
  const double width = fmax (scale->width, 1);
  const double gap = LABEL_GAP * cs_chart_style_get_line_height (style);

  for (CsRoundStep round = cs_round_step_at_least (fmax (length * fmin (gap / width, 1), 1));;
       round = cs_round_step_next (round))
    {
      const gint64 step = (gint64) cs_round_step_times (round, 1);
      g_autofree char *widest = cs_time_dup_label (scale->range.end, scale->range.end, step);

      if ((double) step >= length
          || (double) step / length * width
               >= LABEL_PITCH * cs_chart_style_measure (style, widest) + gap)
        return step;
    }
}

GArray *
cs_time_axis_list_ticks (const CsTimeScale *scale, const CsChartStyle *style)
{
  const CsTimeRange range = scale->range;
  const gint64 step = choose_step (scale, style);
  GArray *ticks = g_array_new (FALSE, FALSE, sizeof (CsTick));

  g_array_set_clear_func (ticks, clear_tick);
  for (gint64 time = (range.start + step - 1) / step * step; time <= range.end; time += step)
    {
      const CsTick tick = { cs_time_scale_get_x (scale, time),
                            cs_time_dup_label (time, range.end, step) };

      g_array_append_vals (ticks, &tick, 1);
    }
  return ticks;
}

double
cs_time_axis_get_height (const CsChartStyle *style)
{
  return TICK_LENGTH + 2 + cs_chart_style_get_line_height (style);
}

void
cs_time_axis_draw (const CsTimeScale *scale, double y, cairo_t *cr, const CsChartStyle *style)
{
  g_autoptr (GArray) ticks = cs_time_axis_list_ticks (scale, style);
  const double middle = y + (TICK_LENGTH + cs_time_axis_get_height (style)) / 2;
  const double right = scale->x + scale->width;

  cs_color_apply (style->palette->axis, cr);
  cairo_rectangle (cr, scale->x, y, scale->width, 1);
  for (guint i = 0; i < ticks->len; i++)
    cairo_rectangle (cr, fmin (floor (g_array_index (ticks, CsTick, i).value), right - 1), y + 1, 1,
                     TICK_LENGTH);
  cairo_fill (cr);

  cs_color_apply (style->palette->dim_text, cr);
  for (guint i = 0; i < ticks->len; i++)
    {
      const CsTick *tick = &g_array_index (ticks, CsTick, i);
      const double half = cs_chart_style_measure (style, tick->label) / 2;

      cs_chart_style_draw_text (style, cr, tick->label,
                                fmax (fmin (tick->value, right - half), half), middle, 0.5);
    }
}
