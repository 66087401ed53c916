#pragma once

#include <stddef.h>
#include <stdint.h>

/* Sampling of the whole process, from the loading of this library. */

/* Stops the calling thread before exec, and gives what cs_process_resume() needs if that fails. */
int64_t cs_process_suspend (void);
void cs_process_resume (int64_t thread);

/* The variables that a program needs in order to be sampled, as "NAME=value"; LD_PRELOAD is the
 * first. NULL if this process was not asked to sample. */
#define CS_N_VARIABLES 3
const char *const *cs_process_get_variables (void);
