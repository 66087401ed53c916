#pragma once

#include "sampler/unwind/cs-frame-rules.h"
#include "sampler/unwind/cs-mappings.h"

#define CS_N_KNOWN_SITES 256

typedef struct
{
  uintptr_t address;  /* in a caller, that of the call's last byte */
  uintptr_t function; /* 0 if unknown */
  uintptr_t sp;
  CsCodeKind kind;
} CsFrame;

/* What is known of one address in the code. */
typedef struct
{
  uintptr_t address;
  CsCodeKind kind;
  bool has_rules;
  bool may_be_returned_to;
  CsFrameRules rules;
} CsSite;

/* Unwinds stacks without taking a lock. It reads whatever they point to, so it must run under
 * cs_run_guarded(). Initialize it to zeros. */
typedef struct
{
  CsMappings mappings;
  CsPages frames; /* of CsFrame, innermost first */
  size_t n_frames;
  size_t n_certain; /* later frames are a guess until the stack proves complete; or SIZE_MAX */
  unsigned n_misses;
  unsigned patience;
  CsSite sites[CS_N_KNOWN_SITES];
} CsUnwinder;

/* Drops the frames. Returns true if addresses may now refer to other code. */
bool cs_unwinder_reset (CsUnwinder *self);

/* Adds the frames from @registers outwards, and returns whether they reach the thread's start.
 * @top is an address in the frame that called the thread's own code. */
bool cs_unwinder_walk (CsUnwinder *self, CsRegisters registers, uintptr_t top);

bool cs_unwinder_add_frame (CsUnwinder *self, CsFrame frame);

/* Whether the machine code around @address is readable. */
bool cs_unwinder_has_code_around (const CsUnwinder *self, uintptr_t address);

static inline CsFrame *
cs_unwinder_get_frames (const CsUnwinder *self)
{
  return self->frames.data;
}
