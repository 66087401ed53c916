#pragma once

#include <stdbool.h>
#include <time.h>

#define NOT_INLINED __attribute__ ((noinline))
#define INLINED static inline __attribute__ ((always_inline))

INLINED double
read_clock (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (double) now.tv_sec + (double) now.tv_nsec / 1e9;
}

/* CPU time, so that a busy machine changes no proportion. */
typedef struct
{
  clockid_t clock;
  double end;
  double next_look;
} Budget;

INLINED Budget
make_budget (clockid_t clock, double seconds)
{
  const Budget budget = { clock, read_clock (clock) + seconds, 0 };

  return budget;
}

/* Reading a CPU clock lets the kernel switch threads between its ticks, which is when timers are
 * looked at. So it is read only when enough real time has passed. */
INLINED bool
has_time_left (Budget *self)
{
  const double now = read_clock (CLOCK_MONOTONIC);

  if (now >= self->next_look)
    self->next_look = now + (self->end - read_clock (self->clock));
  return now < self->next_look;
}

INLINED void
burn (double seconds)
{
  for (Budget budget = make_budget (CLOCK_THREAD_CPUTIME_ID, seconds); has_time_left (&budget);)
    for (volatile int i = 0; i < 100000; i++)
      continue;
}
