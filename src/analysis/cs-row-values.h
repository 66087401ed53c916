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
  double share; /* of the root's */
} CsRowValue;

/* A CsRowValue in @row for each of an array of CsMetric, which @view need not hold. It reads whole
 * columns, about @budget values at a time, so it belongs in a worker thread.
 *
 * If all fit at once, @kept gets the view that holds them, which spares the next call the reading
 * as long as the rows, threads, time and metrics stay. It points to NULL at first. */
GArray *cs_view_read_row (const CsView *view,
                          CsRow row,
                          const GPtrArray *metrics,
                          gsize budget,
                          CsView **kept,
                          CsProgress *progress,
                          GError **error);

/* How each of those metrics is spread in @row. The count is 0 for one without per-thread values. */
CsSpread *cs_view_read_row_spreads (const CsView *view,
                                    CsRow row,
                                    const GPtrArray *metrics,
                                    CsProgress *progress,
                                    GError **error);

extern const CsRemoteCall cs_row_values_call;
extern const CsRemoteCall cs_row_spreads_call;

G_END_DECLS
