#include "report/charts/cs-chart-frame.h"

#include <glib/gi18n.h>
#include <math.h>

#include "report/charts/cs-omissions.h"
#include "report/charts/cs-thread-words.h"

#define GAP 5
#define TICK_LENGTH 3
#define LEADER_LENGTH 8

static void
clear_marks (CsChartFrame *self)
{
  while (self->n_marks > 0)
    g_free (self->marks[--self->n_marks].label);
}

/* A mark beyond an end would be drawn at that end. */
static gboolean
is_visible (const CsAxisDomain *domain, double value)
{
  const CsAxisRange *range = &domain->range;

  return cs_axis_range_admits (range, value, NULL)
         && (!range->is_log || range->has_min || value >= domain->low);
}

/* Marks hold their values as places until place_marks(). Returns the widest label's width. */
static double
name_marks (CsChartFrame *self,
            const CsFrameContent *content,
            const CsChartStyle *style,
            gboolean with_values)
{
  const CsSpread *spread = content->spread;
  const CsAxisDomain *domain = self->has_values_on_x ? &content->x : &content->y;
  const guint n_values = spread->min == spread->max ? 1 : CS_MAX_MARKS;
  const double values[] = { spread->min, spread->mean, spread->max };
  const char *names[] = { _ ("min"), _ ("mean"), _ ("max") };
  double widest = 0;

  clear_marks (self);
  if (n_values == 1)
    /* Translators: labels the value that every thread has, as in "all 1.20 s". */
    names[0] = spread->count > 1 ? _ ("all") : NULL;

  for (guint i = 0; i < n_values; i++)
    {
      /* On the screen, y runs from the greatest value to the least. */
      const guint which = self->has_values_on_x ? i : n_values - 1 - i;
      g_autofree char *value = cs_spread_format_value (spread, values[which], domain->unit);
      CsSpreadMark *mark = &self->marks[self->n_marks];
      double width;

      if (!is_visible (domain, values[which]))
        continue;

      self->n_marks++;
      mark->label = names[which] == NULL
                      ? g_strdup (value)
                      : g_strjoin (" ", names[which], with_values ? value : NULL, NULL);
      mark->is_mean = which == 1;
      mark->place = values[which];
      width = cs_chart_style_measure (style, mark->label);
      mark->label_length = self->has_values_on_x ? width + 2 * GAP : self->line_height;
      widest = fmax (widest, width);
    }
  return widest;
}

/* The values give way where there is no room for them. Returns the widest label's width. */
static double
fit_marks (CsChartFrame *self, const CsFrameContent *content, const CsChartStyle *style)
{
  const double widest = name_marks (self, content, style, TRUE);
  const gboolean is_crowded = self->has_values_on_x
                                ? self->n_marks * (widest + 2 * GAP) > self->bounds.width
                                : widest > self->bounds.width / 4;

  return self->n_marks > 1 && is_crowded ? name_marks (self, content, style, FALSE) : widest;
}

/* Puts each label as near to its mark as the others and the ends allow. */
static void
place_marks (CsChartFrame *self, double start, double end)
{
  for (guint i = 0; i < self->n_marks; i++)
    {
      CsSpreadMark *mark = &self->marks[i];

      mark->place = self->has_values_on_x ? cs_chart_frame_get_x (self, mark->place)
                                          : cs_chart_frame_get_y (self, mark->place);
      mark->label_center = fmax (mark->place, start + mark->label_length / 2);
      start = mark->label_center + mark->label_length / 2;
    }

  for (guint i = self->n_marks; i-- > 0;)
    {
      CsSpreadMark *mark = &self->marks[i];

      mark->label_center = fmin (mark->label_center, end - mark->label_length / 2);
      end = mark->label_center - mark->label_length / 2;
    }
}

static double
measure_widest_tick (const CsAxis *axis, const CsChartStyle *style)
{
  double widest = 0;

  for (guint i = 0; i < axis->ticks->len; i++)
    widest =
      fmax (widest, cs_chart_style_measure (style, g_array_index (axis->ticks, CsTick, i).label));
  return widest;
}

static void
fit_x_axis (CsChartFrame *self, const CsAxisDomain *domain, const CsChartStyle *style)
{
  const double least_spacing = (domain->kind == CS_AXIS_SLOTS ? 1.5 : 3.5) * self->line_height;
  guint most_ticks = (guint) MIN (self->plot.width / least_spacing + 1, 32);

  for (;; most_ticks = most_ticks * 3 / 4)
    {
      const GArray *ticks;
      double spacing = INFINITY;

      g_clear_pointer (&self->x_axis, cs_axis_free);
      self->x_axis = cs_axis_new (domain, most_ticks);
      ticks = self->x_axis->ticks;
      if (most_ticks <= 3 || ticks->len < 2)
        return;

      /* A label at an end may be pushed inwards by half its width. */
      for (guint i = 1; i < ticks->len; i++)
        spacing = fmin (
          spacing, cs_chart_frame_get_x (self, g_array_index (ticks, CsTick, i).value)
                     - cs_chart_frame_get_x (self, g_array_index (ticks, CsTick, i - 1).value));
      if (spacing >= 1.5 * measure_widest_tick (self->x_axis, style) + GAP)
        return;
    }
}

static char *
choose_caption (const char *label, const char *caption, gboolean has_room)
{
  if (label != NULL)
    return *label != '\0' ? g_strdup (label) : NULL;
  return has_room ? g_strdup (caption) : NULL;
}

static CsChartFrame *
lay_out (const CsFrameContent *content,
         const CsPictureOptions *options,
         const CsChartStyle *style,
         cairo_rectangle_t bounds)
{
  CsChartFrame *self = g_new0 (CsChartFrame, 1);
  const double line = cs_chart_style_get_line_height (style);
  double left = GAP + TICK_LENGTH;
  double right = GAP;
  double top = line / 2;
  double bottom = line + GAP;
  double widest_mark;

  self->bounds = bounds;
  self->line_height = line;
  self->has_values_on_x = content->x.kind == CS_AXIS_VALUES;

  self->x_caption =
    choose_caption (options->x_label, content->x_caption, bounds.height >= 11 * line);
  self->y_caption = choose_caption (options->y_label, content->y_caption,
                                    bounds.width >= 24 * line
                                      && cs_chart_style_measure (style, content->y_caption)
                                           <= bounds.height - 4 * line);
  if (self->x_caption != NULL)
    bottom += line + GAP / 2.0;
  if (self->y_caption != NULL)
    left += line + GAP;

  widest_mark = content->spread != NULL ? fit_marks (self, content, style) : 0;
  if (self->n_marks > 0 && self->has_values_on_x)
    top = line + LEADER_LENGTH;
  else if (self->n_marks > 0)
    right = LEADER_LENGTH + GAP + widest_mark;

  self->plot.y = round (bounds.y + top);
  self->plot.height = fmax (round (bounds.height - top - bottom), 1);
  self->y_axis = cs_axis_new (&content->y, (guint) MIN (self->plot.height / (1.6 * line) + 1, 8));

  left += measure_widest_tick (self->y_axis, style);
  self->plot.x = round (bounds.x + left);
  self->plot.width = fmax (round (bounds.width - left - right), 1);
  fit_x_axis (self, &content->x, style);

  if (self->has_values_on_x)
    place_marks (self, bounds.x, bounds.x + bounds.width);
  else
    place_marks (self, bounds.y, self->plot.y + self->plot.height + line / 2);
  return self;
}

CsChartFrame *
cs_chart_frame_new (const CsFrameContent *content,
                    const CsPictureOptions *options,
                    const CsChartStyle *style,
                    cairo_rectangle_t bounds)
{
  CsFrameContent ranged = *content;

  ranged.x.range = options->x;
  ranged.y.range = options->y;
  return lay_out (&ranged, options, style, bounds);
}

void
cs_chart_frame_free (CsChartFrame *self)
{
  clear_marks (self);
  cs_axis_free (self->x_axis);
  cs_axis_free (self->y_axis);
  g_free (self->x_caption);
  g_free (self->y_caption);
  g_free (self);
}

double
cs_chart_frame_get_x (const CsChartFrame *self, double value)
{
  return self->plot.x + self->plot.width * cs_axis_get_fraction (self->x_axis, value);
}

double
cs_chart_frame_get_y (const CsChartFrame *self, double value)
{
  return self->plot.y + self->plot.height * (1 - cs_axis_get_fraction (self->y_axis, value));
}

static void
draw_x_axis (const CsChartFrame *self, cairo_t *cr, const CsChartStyle *style)
{
  const double base = self->plot.y + self->plot.height;

  cs_color_apply (style->palette->axis, cr);
  cairo_rectangle (cr, self->plot.x, base, self->plot.width, 1);
  cairo_fill (cr);

  for (guint i = 0; i < self->x_axis->ticks->len; i++)
    {
      const CsTick *tick = &g_array_index (self->x_axis->ticks, CsTick, i);
      const double x = cs_chart_frame_get_x (self, tick->value);
      const double half = cs_chart_style_measure (style, tick->label) / 2;

      cs_color_apply (style->palette->axis, cr);
      cairo_rectangle (cr, fmin (floor (x), self->plot.x + self->plot.width - 1), base + 1, 1,
                       TICK_LENGTH);
      cairo_fill (cr);
      cs_color_apply (style->palette->dim_text, cr);
      cs_chart_style_draw_text (
        style, cr, tick->label,
        CLAMP (x, self->bounds.x + half, self->bounds.x + self->bounds.width - half),
        base + GAP + self->line_height / 2, 0.5);
    }

  if (self->x_caption != NULL)
    cs_chart_style_draw_text (style, cr, self->x_caption, self->plot.x + self->plot.width / 2,
                              self->bounds.y + self->bounds.height - self->line_height / 2, 0.5);
}

static void
draw_y_axis (const CsChartFrame *self, cairo_t *cr, const CsChartStyle *style)
{
  for (guint i = 0; i < self->y_axis->ticks->len; i++)
    {
      const CsTick *tick = &g_array_index (self->y_axis->ticks, CsTick, i);
      const double y = round (cs_chart_frame_get_y (self, tick->value));

      cs_color_apply (tick->value == 0 ? style->palette->highlight : style->palette->grid, cr);
      cairo_rectangle (cr, self->plot.x, y, self->plot.width, 1);
      cairo_fill (cr);
      cs_color_apply (style->palette->dim_text, cr);
      cs_chart_style_draw_text (style, cr, tick->label, self->plot.x - GAP, y, 1);
    }

  if (self->y_caption == NULL)
    return;

  cairo_save (cr);
  cairo_translate (cr, round (self->bounds.x + self->line_height / 2),
                   round (self->plot.y + self->plot.height / 2));
  cairo_rotate (cr, -G_PI_2);
  cs_chart_style_draw_text (style, cr, self->y_caption, 0, 0, 0.5);
  cairo_restore (cr);
}

void
cs_chart_frame_draw_axes (const CsChartFrame *self, cairo_t *cr, const CsChartStyle *style)
{
  draw_y_axis (self, cr, style);
  draw_x_axis (self, cr, style);
}

void
cs_chart_frame_draw_marks (const CsChartFrame *self, cairo_t *cr, const CsChartStyle *style)
{
  static const double dashes[] = { 5, 3 };
  static const double dots[] = { 1, 2 };
  const cairo_rectangle_t *plot = &self->plot;
  const double right = plot->x + plot->width;

  cairo_set_line_width (cr, 1);
  for (guint i = 0; i < self->n_marks; i++)
    {
      const CsSpreadMark *mark = &self->marks[i];
      const double place = round (mark->place) + 0.5;
      const double center = round (mark->label_center) + 0.5;

      cs_color_apply (mark->is_mean ? style->palette->text : style->palette->dim_text, cr);
      cairo_set_dash (cr, mark->is_mean ? dashes : dots, 2, 0);
      if (self->has_values_on_x)
        {
          /* The leader points to the nearest part of the label. */
          const double reach = mark->label_length / 2 - 2 * GAP;

          cairo_move_to (cr, CLAMP (place, center - reach, center + reach),
                         plot->y - LEADER_LENGTH + 1);
          cairo_line_to (cr, place, plot->y);
          cairo_line_to (cr, place, plot->y + plot->height);
        }
      else
        {
          cairo_move_to (cr, right + LEADER_LENGTH, center);
          cairo_line_to (cr, right, place);
          cairo_line_to (cr, plot->x, place);
        }
      cairo_stroke (cr);

      cs_color_apply (style->palette->text, cr);
      if (self->has_values_on_x)
        cs_chart_style_draw_text (style, cr, mark->label, mark->label_center,
                                  self->bounds.y + self->line_height / 2, 0.5);
      else
        cs_chart_style_draw_text (style, cr, mark->label, right + LEADER_LENGTH + GAP / 2.0,
                                  mark->label_center, 0);
    }
  cairo_set_dash (cr, NULL, 0, 0);
}
