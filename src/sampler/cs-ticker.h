#pragma once

#include <signal.h>
#include <stdbool.h>
#include <time.h>

#include "sampler/cs-perf-event.h"

/* A timer or counter that signals one thread as an event's clock advances. */
typedef struct
{
  CsRawClock clock;
  uint64_t period; /* in nanoseconds, if it is a timer or skips the kernel */
  bool is_running;
  bool skips_kernel; /* its clock runs on in the kernel, where its alarms are dropped */
  timer_t timer;
  CsPerfEvent counter;
  CsPerfEvent alarm; /* it misses what happens until its signal is handled */
  uint64_t reading;  /* up to which the advance has been taken */
} CsTicker;

/* Starts it for the calling thread, or sets errno. */
bool cs_ticker_start (CsTicker *self, const CsRawEvent event);

/* Returns false if the program had closed the counter. */
bool cs_ticker_stop (CsTicker *self);

/* For the child of a fork. */
void cs_ticker_forget (const CsTicker *self);

bool cs_ticker_has_sent (const CsTicker *self, const siginfo_t *info);

/* How far the clock has really advanced since this was last called. Timers run late and drop
 * ticks, so the period would be wrong. */
uint64_t cs_ticker_take_advance (CsTicker *self);

/* The part of an @advance that passed without alarms, and belongs to no sample. */
uint64_t cs_ticker_find_skipped (const CsTicker *self, uint64_t advance);

/* To be called after each of its signals. */
void cs_ticker_resume (const CsTicker *self);
