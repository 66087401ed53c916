#pragma once

#include "sampler/cs-mappings.h"

#define CS_MAX_FRAMES 2048
#define CS_N_KNOWN_NODES 4096

typedef struct
{
  uintptr_t address;
  uintptr_t function; /* 0 if unknown */
} CsFrame;

typedef struct
{
  uintptr_t address;
  uint32_t parent;
  uint32_t id; /* 0 in an empty slot */
} CsKnownNode;

/* One thread's latest stack, and what it has logged of earlier ones. A node that has dropped out of
 * the table is logged again, so memory does not grow with the run. All zero is a new one. */
typedef struct
{
  unsigned n_frames;
  bool is_whole;
  uint32_t n_nodes;
  CsMappings mappings;
  CsKnownNode nodes[CS_N_KNOWN_NODES];
  CsFrame frames[CS_MAX_FRAMES]; /* innermost first, without the sampler's own */
} CsStack;

/* Takes the stack from the instruction that a signal interrupted; or with a @callee, from the
 * sampler's wrapper of that function, as if it had been called directly. */
void cs_stack_unwind (CsStack *self, bool is_in_handler, const void *callee);

/* Logs what is new in it, and gives its node. */
uint32_t cs_stack_log (CsStack *self, CsLog *log);
