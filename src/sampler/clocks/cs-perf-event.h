#pragma once

#include <signal.h>
#include <stdbool.h>

#include "sampler/cs-raw-format.h"

/* One of the kernel's counters for the calling thread. If the program closes its descriptor and
 * reuses the number, that file is left alone. All zeros means that it is not open. */
typedef struct
{
  int fd;
  uint64_t id;
} CsPerfEvent;

typedef struct
{
  uint64_t count;
  uint64_t enabled; /* nanoseconds */
  uint64_t running;
} CsPerfReading;

/* These two set errno on failure. The first counts only in the kernel. The second counts only
 * outside it, so that its signal never interrupts a system call. It also stops at each signal until
 * it is armed again, so that signals cannot pile up. */
bool cs_perf_event_open_for_kernel (CsPerfEvent *self, const CsRawEvent event);
bool cs_perf_event_open_alarm (CsPerfEvent *self, const CsRawEvent event);

/* A @period of 0 keeps the event's own. */
void cs_perf_event_set_alarm (const CsPerfEvent *self, uint64_t period);

bool cs_perf_event_has_sent (const CsPerfEvent *self, const siginfo_t *info);
bool cs_perf_event_is_open (const CsPerfEvent *self);
bool cs_perf_event_read (const CsPerfEvent *self, CsPerfReading *reading);

/* Stops the counter. A forked child's copy of the descriptor would otherwise keep it running. */
void cs_perf_event_disable (const CsPerfEvent *self);
void cs_perf_event_close (CsPerfEvent *self);
