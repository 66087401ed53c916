#pragma once

#include "analysis/trace/cs-trace-region.h"

G_BEGIN_DECLS

typedef struct
{
  CsRow row;
  gint64 time;
} CsRowTime;

/* Adds up the time that one track spends in each row, including the idle row. For use by one
 * thread. */
typedef struct _CsRowTimer CsRowTimer;

CsRowTimer *cs_row_timer_new (const CsTrace *trace);
void cs_row_timer_free (CsRowTimer *self);

/* Consumes the spans of @cursor before @until. Returns an unordered array of CsRowTime, valid until
 * the next call. */
GArray *cs_row_timer_run (CsRowTimer *self, CsTraceCursor *cursor, gint64 until);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsRowTimer, cs_row_timer_free)

/* Receives the array of CsRowTime for the track at @position in a region. */
typedef void (*CsRowTimesFunc) (guint position, const GArray *times, gpointer user_data);

/* Calls @func for each track, in any order and from any thread, but never twice at once. */
gboolean cs_measure_row_times (const CsTraceRegion *region,
                               CsRowTimesFunc func,
                               gpointer user_data,
                               CsProgress *progress,
                               GError **error);

G_END_DECLS
