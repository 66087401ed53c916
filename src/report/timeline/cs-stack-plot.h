#pragma once

#include "report/colors/cs-procedure-colors.h"
#include "report/timeline/cs-time-scale.h"
#include "report/timeline/cs-track-stacks.h"

G_BEGIN_DECLS

/* A plot of a track's stacks over time, with depth going down. If not all levels have room for
 * names, those around the chosen depth do, or if no stack is that deep, those where most stacks
 * end. The others are thin. It borrows its parts. The scale's range may differ from that of the
 * stacks. */
typedef struct
{
  const CsTrackStacks *stacks;
  CsTimeScale scale;
  double y;
  double height;
  double line_height; /* of text */
  guint depth;        /* the chosen depth, or CS_DEEPEST */
} CsStackPlot;

/* Draws the plot, with the levels' numbers to the left of the scale. */
void cs_stack_plot_draw (const CsStackPlot *self,
                         const CsProcedureColors *colors,
                         cairo_t *cr,
                         const CsChartStyle *style);

/* The box at @x and @y, or NULL. */
const CsStackBox *cs_stack_plot_hit_test (const CsStackPlot *self, double x, double y);

/* For a tooltip: the name, the depth and the time. NULL where there is nothing. */
char *cs_stack_plot_dup_text (const CsStackPlot *self, double x, double y);

G_END_DECLS
