#pragma once

#include "sampler/unwind/cs-frame-rules.h"

/* Applying a frame's rules. Nothing is read from below the frame, or from @limit on. */

typedef enum
{
  CS_STEP_MOVED,
  CS_STEP_ENDED,   /* the frame says that it has no caller */
  CS_STEP_UNKNOWN, /* there are no rules, or they need a register whose value is lost */
  CS_STEP_WRONG,
} CsStep;

/* Sets @registers to the caller's, if the result is CS_STEP_MOVED. */
CsStep cs_frame_step (const CsFrameRules *rules, CsRegisters *registers, uintptr_t limit);

/* The same, supposing that the caller's stack pointer is @frame. */
CsStep cs_frame_step_to (const CsFrameRules *rules,
                         CsRegisters *registers,
                         uintptr_t frame,
                         uintptr_t limit);
