#pragma once

#include "analysis/cs-view.h"

G_BEGIN_DECLS

/* A column and the columns that are parts of it, such as GPU stalls and their reasons. */
typedef struct
{
  CsMetric *whole;  /* the profile's, or a derived sum if it has none */
  GPtrArray *parts; /* of CsMetric: those with values, the largest in the whole run first */
} CsMetricFamily;

typedef struct
{
  guint part;   /* a position among the family's parts, which decides the color */
  double share; /* of the row's whole */
  double width; /* as a fraction of the cell, which the root's whole fills */
} CsBarSegment;

/* An array of CsMetricFamily pointers, which owns them. */
GPtrArray *cs_list_metric_families (const CsExperiment *experiment);

/* The one of @families whose whole is @metric, or NULL. */
const CsMetricFamily *cs_find_metric_family (const GPtrArray *families, const CsMetric *metric);

/* An array of CsBarSegment, without the parts that are zero in @row. It is empty unless @view holds
 * the whole family. */
GArray *cs_view_list_bar_segments (const CsView *view, CsRow row, const CsMetricFamily *family);

G_END_DECLS
