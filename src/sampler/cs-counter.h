#pragma once

#include <stdbool.h>

#include "sampler/cs-raw-format.h"

/* One of the kernel's counters for the calling thread. The program may close its descriptor, and
 * put a file of its own there; then nothing is done to it. All zero is one that is not open. */
typedef struct
{
  int fd;
  uint64_t id;
} CsCounter;

/* These two set errno on failure. The first counts without a pause. The second sends a signal at
 * the end of a period, and then stops until it is resumed, so that signals cannot pile up. */
bool cs_counter_open (CsCounter *self, const CsRawEvent event);
bool cs_counter_open_alarm (CsCounter *self, const CsRawEvent event);

void cs_counter_resume_alarm (const CsCounter *self);
bool cs_counter_is_open (const CsCounter *self);
uint64_t cs_counter_read (const CsCounter *self);

/* A forked child's copy of the descriptor would keep it running. */
void cs_counter_disable (const CsCounter *self);
void cs_counter_close (const CsCounter *self);
