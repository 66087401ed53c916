#pragma once

#include "sampler/openmp/cs-teams.h"
#include "sampler/unwind/cs-unwinder.h"

/* Gives @unwinder a thread's stack as the program's author thinks of it. The sampler's frames are
 * removed, the OpenMP runtime's are replaced by one with a CsRawPlace as its address, and a worker
 * gets the callers of its region. Returns whether the stack is complete. It runs under
 * cs_run_guarded(). */
bool cs_unwind_team_stack (CsUnwinder *unwinder,
                           const CsTeams *teams,
                           const CsRegisters *registers,
                           bool is_in_kernel);
