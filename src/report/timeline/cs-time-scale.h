#pragma once

#include "model/cs-time-range.h"

G_BEGIN_DECLS

/* Maps times to horizontal places. Pictures that share a scale are aligned. */
typedef struct
{
  CsTimeRange range;
  double x;
  double width;
} CsTimeScale;

/* These two extrapolate beyond the ends. */
double cs_time_scale_get_x (const CsTimeScale *self, gint64 time);
gint64 cs_time_scale_get_time (const CsTimeScale *self, double x);

/* The range that is @factor times shorter and has the same time at @x, kept within @extent. */
CsTimeRange
cs_time_scale_zoom (const CsTimeScale *self, double x, double factor, CsTimeRange extent);

/* The range that lies @distance further right, kept within @extent. */
CsTimeRange cs_time_scale_pan (const CsTimeScale *self, double distance, CsTimeRange extent);

G_END_DECLS
