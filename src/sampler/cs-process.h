#pragma once

#include <stddef.h>
#include <stdint.h>

/* Sampling of the whole process, from the loading of this library. */

/* Stops the calling thread before exec, and gives what cs_process_resume() needs if that fails. */
int64_t cs_process_suspend (void);
void cs_process_resume (int64_t thread);

typedef enum
{
  CS_VARIABLE_PRELOAD,
  CS_VARIABLE_FOLDER,
  CS_VARIABLE_EVENTS,
  CS_N_VARIABLES,
} CsVariable;

/* What a program needs in order to be sampled, as "NAME=value". NULL if this process was not asked
 * to sample. */
const char *const *cs_process_get_variables (void);
