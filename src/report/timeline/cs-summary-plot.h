#pragma once

#include "analysis/trace/cs-trace-summary.h"
#include "report/colors/cs-procedure-colors.h"
#include "report/timeline/cs-time-scale.h"

G_BEGIN_DECLS

/* A plot of a summary: shares of the tracks stacked over time, the largest at the bottom. It
 * borrows its parts. The scale's range may differ from that of the summary. */
typedef struct
{
  const CsTraceSummary *summary;
  CsTimeScale scale;
  double y;
  double height;
} CsSummaryPlot;

/* Draws the plot, with its axis of shares to the left of the scale. */
void cs_summary_plot_draw (const CsSummaryPlot *self,
                           const CsProcedureColors *colors,
                           cairo_t *cr,
                           const CsChartStyle *style);

/* Whether a series is at @x and @y. @label gets CS_NO_LABEL for the other procedures, and @share
 * gets a share of the tracks. */
gboolean cs_summary_plot_hit_test (const CsSummaryPlot *self,
                                   double x,
                                   double y,
                                   CsLabel *label,
                                   double *share);

/* For a tooltip: the name, the share and the time. NULL where there is nothing. */
char *cs_summary_plot_dup_text (const CsSummaryPlot *self, double x, double y);

G_END_DECLS
