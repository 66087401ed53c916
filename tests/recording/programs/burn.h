#pragma once

#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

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

/* For times that may be shorter than a tick. */
INLINED void
spin (double seconds)
{
  for (Budget budget = make_budget (CLOCK_THREAD_CPUTIME_ID, seconds); has_time_left (&budget);)
    for (volatile int i = 0; i < 100000; i++)
      continue;
}

/* Spends at least @seconds of CPU time, and returns how much. On a busy machine a thread can run
 * for long without meeting a tick, and so without a sample. So this ends by a timer of its own:
 * the tick that finds it expired also delivers any sample that is due. */
INLINED double
burn (double seconds)
{
  const double start = read_clock (CLOCK_THREAD_CPUTIME_ID);
  const long nanoseconds = (long) (seconds * 1e9);
  const struct itimerspec expiry = { { 0, 0 },
                                     { nanoseconds / 1000000000, nanoseconds % 1000000000 } };
  struct sigevent event;
  const struct timespec no_wait = { 0, 0 };
  sigset_t expired;
  timer_t timer;

  sigemptyset (&expired);
  sigaddset (&expired, SIGVTALRM);
  pthread_sigmask (SIG_BLOCK, &expired, NULL);
  memset (&event, 0, sizeof event);
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = SIGVTALRM;
  event._sigev_un._tid = (pid_t) syscall (SYS_gettid);
  if (timer_create (CLOCK_THREAD_CPUTIME_ID, &event, &timer) != 0
      || timer_settime (timer, 0, &expiry, NULL) != 0)
    _exit (1);

  /* The sampler would take sigtimedwait() for a wait. */
  while (syscall (SYS_rt_sigtimedwait, &expired, NULL, &no_wait, _NSIG / 8) != SIGVTALRM)
    for (volatile int i = 0; i < 100000; i++)
      continue;
  timer_delete (timer);
  return read_clock (CLOCK_THREAD_CPUTIME_ID) - start;
}

/* Tells the test what was really spent; see get_reported(). */
INLINED void
report (const char *name, double seconds)
{
  dprintf (STDOUT_FILENO, "%s/%s %f\n", syscall (SYS_gettid) == getpid () ? "main" : "other", name,
           seconds);
}
