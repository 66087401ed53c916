#include "sampler/cs-pause.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "sampler/cs-real.h"

CS_EXPORT void callscope_sampling_start (void);
CS_EXPORT void callscope_sampling_stop (void);
CS_EXPORT void hpctoolkit_sampling_start (void);
CS_EXPORT void hpctoolkit_sampling_stop (void);

static _Atomic int64_t beginning;

void
cs_pause_init (void)
{
  const char *text = getenv (CS_RAW_BEGINNING_VARIABLE);

  beginning = text != NULL ? strtoll (text, NULL, 10) : 0;
}

bool
cs_is_paused (CsRawHeader *header)
{
  const int64_t time = beginning;

  if (time == 0 || cs_read_clock (CLOCK_REALTIME) >= time)
    return false;

  header->was_paused = true;
  return true;
}

void
callscope_sampling_start (void)
{
  beginning = 0;
}

void
callscope_sampling_stop (void)
{
  beginning = CS_RAW_PAUSED;
}

void
hpctoolkit_sampling_start (void)
{
  beginning = 0;
}

void
hpctoolkit_sampling_stop (void)
{
  beginning = CS_RAW_PAUSED;
}
