#pragma once

#include "analysis/cs-spread.h"
#include "report/charts/cs-axis.h"
#include "report/charts/cs-chart-style.h"

G_BEGIN_DECLS

#define CS_MAX_MARKS 3

/* The axes, captions and marks around a chart's data. */
typedef struct
{
  CsAxisDomain x;
  CsAxisDomain y;
  const char *x_caption;
  const char *y_caption;
  const CsSpread *spread; /* NULL, or a non-empty spread to mark on the axis of values */
} CsFrameContent;

/* A mark for the minimum, mean or maximum. Its places and length are along the axis of values. */
typedef struct
{
  char *label;
  gboolean is_mean;
  double place;
  double label_center;
  double label_length;
} CsSpreadMark;

/* The layout of axes, captions and marks around a plot. Captions are dropped if there is little
 * room. */
typedef struct
{
  cairo_rectangle_t bounds;
  cairo_rectangle_t plot;
  double line_height;
  CsAxis *x_axis;
  CsAxis *y_axis;
  char *x_caption; /* NULL if there is no room */
  char *y_caption;
  gboolean has_values_on_x;
  guint n_marks;
  CsSpreadMark marks[CS_MAX_MARKS]; /* by ascending place */
} CsChartFrame;

/* The labels and ranges in @options override @content, and are never dropped. */
CsChartFrame *cs_chart_frame_new (const CsFrameContent *content,
                                  const CsPictureOptions *options,
                                  const CsChartStyle *style,
                                  cairo_rectangle_t bounds);
void cs_chart_frame_free (CsChartFrame *self);

double cs_chart_frame_get_x (const CsChartFrame *self, double value);
double cs_chart_frame_get_y (const CsChartFrame *self, double value);

void cs_chart_frame_draw_axes (const CsChartFrame *self, cairo_t *cr, const CsChartStyle *style);
void cs_chart_frame_draw_marks (const CsChartFrame *self, cairo_t *cr, const CsChartStyle *style);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsChartFrame, cs_chart_frame_free)

G_END_DECLS
