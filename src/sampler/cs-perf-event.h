#pragma once

#include <stdbool.h>

#include "sampler/cs-raw-format.h"

/* One of the kernel's counters for the calling thread. The program may close its descriptor, and
 * put a file of its own there; then nothing is done to it. All zero is one that is not open. */
typedef struct
{
  int fd;
  uint64_t id;
} CsPerfEvent;

/* These two set errno on failure. The first counts without a pause. The second sends a signal at
 * the end of a period, and then stops until it is resumed, so that signals cannot pile up. */
bool cs_perf_event_open (CsPerfEvent *self, const CsRawEvent event);
bool cs_perf_event_open_alarm (CsPerfEvent *self, const CsRawEvent event);

void cs_perf_event_resume_alarm (const CsPerfEvent *self);
bool cs_perf_event_is_open (const CsPerfEvent *self);
uint64_t cs_perf_event_read (const CsPerfEvent *self);

/* A forked child's copy of the descriptor would keep it running. */
void cs_perf_event_disable (const CsPerfEvent *self);
void cs_perf_event_close (const CsPerfEvent *self);
