#pragma once

#include "analysis/cs-spread.h"
#include "analysis/cs-view.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* 128 MB of columns. */
#define CS_ROW_VALUES_BUDGET ((gsize) 16 * 1024 * 1024)

typedef struct
{
  double value;
  double share; /* of the root's value */
} CsRowValue;

/* A CsRowValue in @row for each of an array of CsMetric, which need not be in @view. It reads whole
 * columns, about @budget values at a time, so call it in a worker thread. If all fit at once,
 * *@kept gets a view that holds them. The next call then reads nothing, as long as the rows,
 * threads, time and metrics are the same. *@kept starts as NULL. */
GArray *cs_view_read_row (const CsView *view,
                          CsRow row,
                          const GPtrArray *metrics,
                          gsize budget,
                          CsView **kept,
                          CsProgress *progress,
                          GError **error);

/* The spread of each of @metrics in @row. The count is 0 for a metric without per-thread values. */
CsSpread *cs_view_read_row_spreads (const CsView *view,
                                    CsRow row,
                                    const GPtrArray *metrics,
                                    CsProgress *progress,
                                    GError **error);

extern const CsRemoteCall cs_row_values_call;
extern const CsRemoteCall cs_row_spreads_call;

G_END_DECLS
