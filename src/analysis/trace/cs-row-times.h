#pragma once

#include "analysis/trace/cs-trace-region.h"

G_BEGIN_DECLS

typedef struct
{
  CsRow row;
  gint64 time;
} CsRowTime;

/* Adds up the time that one track spends in each row, the idle row included. For use by one
 * thread. */
typedef struct _CsRowTimer CsRowTimer;

CsRowTimer *cs_row_timer_new (const CsTrace *trace);
void cs_row_timer_free (CsRowTimer *self);

/* Takes the spans of @cursor before @until. Gives an array of CsRowTime in no order, which lasts
 * until the next call. */
GArray *cs_row_timer_run (CsRowTimer *self, CsTraceCursor *cursor, gint64 until);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsRowTimer, cs_row_timer_free)

/* Gets the array of CsRowTime of a position among a region's tracks. */
typedef void (*CsRowTimesFunc) (guint position, const GArray *times, gpointer user_data);

/* Calls @func for each track, in no order and from any thread, but never twice at once. */
gboolean cs_measure_row_times (const CsTraceRegion *region,
                               CsRowTimesFunc func,
                               gpointer user_data,
                               CsProgress *progress,
                               GError **error);

G_END_DECLS
