#pragma once

#include <signal.h>
#include <stdbool.h>
#include <time.h>

#include "sampler/cs-raw-format.h"

/* A timer or counter that signals one thread as an event's clock advances. */
typedef struct
{
  CsRawClock clock;
  uint64_t period;
  bool is_running;
  timer_t timer;
  int fd;
  uint64_t counter_id;
  uint64_t reading; /* up to which the advance has been taken */
} CsTicker;

/* Starts it for the calling thread, or sets errno. */
bool cs_ticker_start (CsTicker *self, const CsRawEvent event);
void cs_ticker_stop (CsTicker *self);

bool cs_ticker_has_sent (const CsTicker *self, const siginfo_t *info);

/* How far the clock has really advanced since this was last called. Timers run late and drop
 * ticks, so the period would be wrong. */
uint64_t cs_ticker_take_advance (CsTicker *self);

/* To be called after each of its signals. */
void cs_ticker_resume (const CsTicker *self);
