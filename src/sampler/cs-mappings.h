#pragma once

#include <limits.h>

#include "sampler/cs-log.h"

#define CS_N_KNOWN_MAPPINGS 128

typedef struct
{
  uintptr_t start;
  uintptr_t end;
  uint64_t offset;
  uint32_t module;
} CsMapping;

/* The code that one thread has met, learnt from /proc/self/maps: asking the loader would take its
 * lock. All zero is a new one. */
typedef struct
{
  CsMapping known[CS_N_KNOWN_MAPPINGS];
  unsigned n_learnt;
  uint32_t n_modules;
  unsigned long generation;
  char text[2 * PATH_MAX];
} CsMappings;

/* Forgets them all, and returns true, if a library may have been unloaded since the last call. */
bool cs_mappings_expire (CsMappings *self);

/* Logs the module if it is new. NULL if nothing is mapped there. Safe in a signal handler. */
const CsMapping *cs_mappings_find (CsMappings *self, CsLog *log, uintptr_t address);
