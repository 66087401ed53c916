#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Sampling of the whole process, from the loading of this library. */

/* The loader calls this, but another library's constructor may come first. */
void cs_process_initialize (void);

/* Stops sampling the calling thread before exec. Returns what cs_process_resume() needs if exec
 * fails. */
int64_t cs_process_suspend (void);
void cs_process_resume (int64_t thread);

bool cs_process_is_sampled (void);

#define CS_MAX_VARIABLES 16

/* The variables that a program needs in order to be sampled, as "NAME=value": LD_PRELOAD, the
 * others, and NULL. Returns NULL if this process was not asked to sample. */
const char *const *cs_process_get_variables (void);
