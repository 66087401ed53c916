#include "report/timeline/cs-stack-plot.h"

#include <glib/gi18n.h>
#include <math.h>

#include "report/cs-text.h"
#include "report/timeline/cs-label-painter.h"
#include "report/timeline/cs-trace-words.h"

#define LABEL_GAP 9
#define ROOMY_LEVEL 1.3 /* in lines of text */
#define THIN_LEVEL 3.0
#define MAX_THIN_SHARE 0.4
#define SEPARATED_SIZE 5

/* Levels count from 0. */
typedef struct
{
  double y;
  guint first_tall;
  guint n_tall;
  double tall;
  double thin;
} Levels;

/* The deepest level that holds at least half as much time as the outermost. */
static guint
find_typical_level (const CsTrackStacks *stacks)
{
  gint64 times[CS_MAX_STACK_LEVELS] = { 0 };
  guint level = 0;

  for (guint i = 0; i < stacks->boxes->len; i++)
    {
      const CsStackBox *box = &g_array_index (stacks->boxes, CsStackBox, i);

      times[box->depth - 1] += cs_time_range_get_length (box->range);
    }
  while (level + 1 < stacks->n_levels && times[level + 1] >= times[0] / 2)
    level++;
  return level;
}

static Levels
arrange_levels (const CsStackPlot *self)
{
  const guint n_levels = MAX (self->stacks->n_levels, 1);
  const guint chosen =
    self->depth > n_levels ? find_typical_level (self->stacks) : MAX (self->depth, 1) - 1;
  const double thin_height = fmin (THIN_LEVEL * n_levels, MAX_THIN_SHARE * self->height);
  Levels levels = { self->y, 0, n_levels,
                    fmin (self->height / n_levels, round (ROOMY_LEVEL * self->line_height)) };

  if (levels.tall >= self->line_height)
    return levels;

  levels.tall = self->line_height;
  levels.n_tall = (guint) fmax ((self->height - thin_height) / levels.tall, 0);
  levels.first_tall = MIN (chosen - MIN (chosen, levels.n_tall / 2), n_levels - levels.n_tall);
  levels.thin = (self->height - levels.n_tall * levels.tall) / (n_levels - levels.n_tall);
  return levels;
}

static double
get_top (const Levels *self, guint level)
{
  const guint n_tall = MIN (level - MIN (level, self->first_tall), self->n_tall);

  return round (self->y + n_tall * self->tall + (level - n_tall) * self->thin);
}

static double
get_x (const CsTimeScale *scale, gint64 time)
{
  return fmin (fmax (round (cs_time_scale_get_x (scale, time)), scale->x), scale->x + scale->width);
}

static cairo_rectangle_t
get_area (const CsStackPlot *self, const Levels *levels, const CsStackBox *box)
{
  const double x = get_x (&self->scale, box->range.start);
  const double y = get_top (levels, box->depth - 1);

  return (cairo_rectangle_t){ x, y, get_x (&self->scale, box->range.end) - x,
                              get_top (levels, box->depth) - y };
}

static void
draw_depths (const CsStackPlot *self, const Levels *levels, cairo_t *cr, const CsChartStyle *style)
{
  for (guint depth = levels->first_tall + 1;
       depth <= MIN (levels->first_tall + levels->n_tall, self->stacks->n_levels); depth++)
    {
      const double top = get_top (levels, depth - 1);
      const double bottom = get_top (levels, depth);
      g_autofree char *label = depth == self->depth ? g_strdup_printf (_ ("Depth %u"), depth)
                                                    : g_strdup_printf ("%u", depth);

      cs_color_apply (depth == self->depth ? style->palette->text : style->palette->dim_text, cr);
      cs_chart_style_draw_text (style, cr, label, self->scale.x - LABEL_GAP, (top + bottom) / 2, 1);
      if (depth == self->depth)
        {
          cairo_set_line_width (cr, 1);
          cairo_rectangle (cr, self->scale.x - 0.5, top - 0.5, self->scale.width, bottom - top);
          cairo_stroke (cr);
        }
    }
}

void
cs_stack_plot_draw (const CsStackPlot *self,
                    const CsProcedureColors *colors,
                    cairo_t *cr,
                    const CsChartStyle *style)
{
  const CsTrackStacks *stacks = self->stacks;
  const Levels levels = arrange_levels (self);
  g_autoptr (CsLabelPainter) painter = cs_label_painter_new (stacks->cut, colors, style);

  for (guint i = 0; i < stacks->boxes->len; i++)
    {
      const CsStackBox *box = &g_array_index (stacks->boxes, CsStackBox, i);
      const CsLabel label = cs_stack_cut_get_frame_label (stacks->cut, box->frame);
      const CsColor color = cs_label_painter_get_color (
        painter, cs_stack_cut_get_frame_color_label (stacks->cut, box->frame));
      const cairo_rectangle_t area = get_area (self, &levels, box);

      if (area.width <= 0 || area.height <= 0)
        continue;

      cs_color_apply (color, cr);
      cairo_rectangle (cr, area.x, area.y, area.width - (area.width >= SEPARATED_SIZE),
                       area.height - (area.height >= SEPARATED_SIZE));
      cairo_fill (cr);
      cs_label_painter_write (painter, label, color, area, cr);
    }
  draw_depths (self, &levels, cr, style);
}

const CsStackBox *
cs_stack_plot_hit_test (const CsStackPlot *self, double x, double y)
{
  const Levels levels = arrange_levels (self);

  for (guint i = 0; i < self->stacks->boxes->len; i++)
    {
      const CsStackBox *box = &g_array_index (self->stacks->boxes, CsStackBox, i);
      const cairo_rectangle_t area = get_area (self, &levels, box);

      if (x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height)
        return box;
    }
  return NULL;
}

char *
cs_stack_plot_dup_text (const CsStackPlot *self, double x, double y)
{
  const CsStackCut *cut = self->stacks->cut;
  const CsStackBox *box = cs_stack_plot_hit_test (self, x, y);
  g_autofree char *name = NULL;
  g_autofree char *time = NULL;

  if (box == NULL)
    return NULL;

  name = cs_scope_dup_short_name (
    cs_stack_cut_get_scope (cut, cs_stack_cut_get_frame_label (cut, box->frame)));
  time = cs_time_dup_description (cs_time_scale_get_time (&self->scale, x), self->scale.range);
  return g_strdup_printf (_ ("%s\nDepth %u at %s"), name, box->depth, time);
}
