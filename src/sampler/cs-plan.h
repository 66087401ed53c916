#pragma once

#include <limits.h>
#include <stdbool.h>

#include "sampler/cs-raw-format.h"

/* What the process was asked to sample. */
typedef struct
{
  CsRawHeader *header;
  CsRawEvent events[CS_RAW_MAX_EVENTS];
  unsigned n_events;
  unsigned cpu_events; /* a bit for each that is CPU time, such as perf's task clock */
  unsigned counters;   /* a bit for each other counter */
  int real_time_event; /* or -1 */
  /* The shortest period of the time events; 0 if nothing needs the CPU alarm. */
  uint64_t cpu_period;
  char program[PATH_MAX];
} CsPlan;

/* How a thread's sampling starts. */
typedef struct
{
  uint32_t number;
  uint64_t cpu_time_spent; /* any CPU time beyond this so far was spent in starting */
  uintptr_t stack_top;     /* as for cs_unwinder_walk(); ignored if it was sampled before */
  uintptr_t routine;       /* what pthread_create() was given, or 0 */
} CsThreadStart;

/* Parses the value of CS_RAW_EVENTS_VARIABLE. It does not touch the header. */
void cs_plan_init (CsPlan *self, const char *events);
