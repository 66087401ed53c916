#pragma once

#include "sampler/cs-log.h"
#include "sampler/openmp/cs-teams.h"
#include "sampler/unwind/cs-unwinder.h"

#define CS_N_KNOWN_NODES 4096

typedef struct
{
  uintptr_t address;
  uint32_t parent;
  uint32_t id;
} CsKnownNode;

/* Logs one thread's stacks as a tree. A node that has dropped out of the table is logged again, so
 * memory does not grow with the run. Initialize it to zeros. */
typedef struct
{
  CsUnwinder unwinder;
  CsPages path; /* of CsKnownNode: the latest stack, outermost first */
  size_t path_length;
  uint32_t n_modules;

  /* Ids keep rising when the table's entries become invalid, so that it need not be cleared. */
  uint32_t next_id;
  uint32_t first_logged_id;
  uint32_t first_valid_id;
  CsKnownNode nodes[CS_N_KNOWN_NODES];
} CsStack;

/* Restarts for a new log, but keeps what is known about the process's code. */
void cs_stack_restart (CsStack *self);

/* Unwinds the stack of @teams' thread, which must not be changing it. Returns whether it is
 * complete. */
bool cs_stack_unwind (CsStack *self,
                      const CsTeams *teams,
                      const CsRegisters *registers,
                      bool is_in_kernel);

/* Adds the C library's @function as the innermost frame. */
void cs_stack_add_callee (CsStack *self, uintptr_t function);

/* Makes the stack one frame, at an address or a CsRawPlace. */
void cs_stack_set_frame (CsStack *self, uintptr_t address);

/* Logs the stack's new nodes, and returns its node. It runs under cs_run_guarded(). */
uint32_t cs_stack_log (CsStack *self, bool is_whole, CsLog *log);
