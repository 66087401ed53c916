#pragma once

#include "analysis/series/cs-series.h"
#include "report/charts/cs-chart.h"

G_BEGIN_DECLS

typedef enum
{
  CS_CURVE_TIME, /* of the slowest thread, or the total where that is unknown */
  CS_CURVE_SPEED_UP,
  CS_CURVE_EFFICIENCY,
} CsCurveKind;

/* A series, with the metric and the parameter that describe it. It owns nothing. */
typedef struct
{
  const CsSeries *series;
  const CsMetric *metric;
  const char *parameter; /* the name of a given x, or NULL */
} CsSeriesReport;

/* "Ranks", "Threads", the parameter or "x". */
const char *cs_series_report_get_x_title (const CsSeriesReport *self);

/* "8 ranks" or "size 25". */
char *cs_series_report_dup_point_title (const CsSeriesReport *self, guint position);

/* "Strong scaling from 1 rank to 8 ranks: 62.0% efficient", or how the total changed. */
char *cs_series_report_dup_verdict (const CsSeriesReport *self);

/* The table of points for people: a title for each column, and then the cells of each point.
 * Columns without information are left out. */
GStrv cs_series_report_dup_table (const CsSeriesReport *self, guint *n_columns);

CsChart *cs_series_report_new_curve (const CsSeriesReport *self, CsCurveKind kind);

/* One value for each point, as a small curve such as "▁▂▄█". */
char *cs_series_report_dup_bars (const CsSeriesReport *self, const double *values);

/* How those values grow, as in "fit: like p^2"; NULL if nothing fits. */
char *cs_series_report_dup_fit (const CsSeriesReport *self, const double *values);

G_END_DECLS
