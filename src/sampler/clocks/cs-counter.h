#pragma once

#include "sampler/clocks/cs-perf-event.h"

typedef struct
{
  CsPerfEvent event;
  CsPerfReading reading;
  uint64_t count; /* since it was last taken */
} CsCounterPart;

/* An event that one thread counts, without what the sampler itself causes. All zeros means none. */
typedef struct
{
  const uint64_t *event; /* a CsRawEvent */
  uint64_t *enabled_time;
  uint64_t *running_time;
  uint64_t random;
  CsCounterPart user; /* it is also the alarm */
  CsCounterPart kernel;
} CsCounter;

/* Opens the event at @position of @header's, or sets errno. */
bool cs_counter_start (CsCounter *self, const CsRawEvent event, CsRawHeader *header, int position);

/* Returns false if the program had closed it. */
bool cs_counter_stop (CsCounter *self);

/* Drops the counter in the child of a fork. */
void cs_counter_forget (CsCounter *self);

/* These two enclose the sampler's work. The second sets the alarm again if it @has_rung. */
void cs_counter_collect (CsCounter *self);
void cs_counter_resume (CsCounter *self, bool has_rung);

/* Estimates the count of a multiplexed counter, which runs only part of the time. Each interval is
 * scaled by its own share, since the program's rate of events changes. */
static inline uint64_t
cs_estimate_count (CsPerfReading before, CsPerfReading now)
{
  const uint64_t count = now.count - before.count;
  const uint64_t enabled = now.enabled - before.enabled;
  const uint64_t running = now.running - before.running;

  return running == 0 || running >= enabled
           ? count
           : (uint64_t) ((double) count * (double) enabled / (double) running);
}
