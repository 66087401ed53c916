#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define CS_NANOSECONDS_PER_SECOND 1e9

/* Nanoseconds since the earliest record of a trace, from @start up to but not including @end. */
typedef struct
{
  gint64 start;
  gint64 end;
} CsTimeRange;

static inline gint64
cs_time_range_get_length (CsTimeRange self)
{
  return MAX (self.end - self.start, 0);
}

static inline CsTimeRange
cs_time_range_intersect (CsTimeRange self, CsTimeRange other)
{
  return (CsTimeRange){ MAX (self.start, other.start), MIN (self.end, other.end) };
}

/* The time at which part @column of @n_columns equal parts begins. */
static inline gint64
cs_time_range_get_edge (CsTimeRange self, guint column, guint n_columns)
{
  const gint64 length = cs_time_range_get_length (self);

  return self.start + length / n_columns * column + length % n_columns * column / n_columns;
}

static inline double
cs_time_to_seconds (gint64 time)
{
  return (double) time / CS_NANOSECONDS_PER_SECOND;
}

G_END_DECLS
