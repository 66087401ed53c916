#pragma once

#include "sampler/openmp/cs-teams.h"
#include "sampler/unwind/cs-unwinder.h"

/* Gives @unwinder a thread's stack as its program's author thinks of it: without the sampler's
 * frames, with a CsRawPlace as the address in the stead of the OpenMP runtime's, and for a worker
 * with the callers of its region. Returns whether it is whole. It runs under cs_run_guarded(). */
bool cs_unwind_team_stack (CsUnwinder *unwinder,
                           const CsTeams *teams,
                           const CsRegisters *registers,
                           bool is_in_kernel);
