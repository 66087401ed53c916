#pragma once

#include "report/colors/cs-procedure-colors.h"
#include "report/timeline/cs-time-scale.h"
#include "report/timeline/cs-track-stacks.h"

G_BEGIN_DECLS

/* A track's stacks over time, with depth downwards. Where not all levels have room for names, those
 * around the chosen depth do, or if no stack reaches it, those where most end. The others are thin.
 * It borrows its parts. The scale may be of
 * another range than the stacks. */
typedef struct
{
  const CsTrackStacks *stacks;
  CsTimeScale scale;
  double y;
  double height;
  double line_height; /* of text */
  guint depth;        /* the chosen one, or CS_DEEPEST */
} CsStackPlot;

/* The numbers of the levels lie left of the scale. */
void cs_stack_plot_draw (const CsStackPlot *self,
                         const CsProcedureColors *colors,
                         cairo_t *cr,
                         const CsChartStyle *style);

/* NULL where there is none. */
const CsStackBox *cs_stack_plot_hit_test (const CsStackPlot *self, double x, double y);

/* For a tooltip: the name, the depth and the time. NULL where there is nothing. */
char *cs_stack_plot_dup_text (const CsStackPlot *self, double x, double y);

G_END_DECLS
