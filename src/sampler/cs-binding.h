#pragma once

#include <stdint.h>

/* The functions that depend on how the sampler got into the program. preloaded/ and linked/ each
 * implement this header, cs-real.h and cs-gomp-runtime.h. */

typedef enum
{
  CS_CODE_PROGRAM,
  CS_CODE_SYSTEM, /* the C library, the loader and the vDSO */
  CS_CODE_OPENMP,
  CS_CODE_SAMPLER,
  CS_CODE_LINKED_MPI, /* with the libraries below it, in a static program */
} CsCodeKind;

/* Makes the sampler's own calls go straight to the C library. Sanitizers and preloaded tools
 * intercept it too, and their functions must not run inside a signal handler, or on a thread that
 * they do not know. */
void cs_bind_to_system (void);

/* The C library's own function of that name, which is one of those in cs-real.h. */
void *cs_find_in_system (const char *name);

/* Another definition of a function that the sampler has too, or NULL. */
void *cs_find_next (const char *name);

/* "LD_PRELOAD=" and the sampler's path, for the programs that this one starts. NULL if this process
 * is not to be sampled. */
char *cs_dup_preload_variable (void);

/* Makes exit(), or else the sampler's _exit(), call @func after the program's destructors. */
void cs_call_at_exit (void (*func) (void));

/* The kind of code at @address in the file that holds the sampler. Safe in a signal handler. */
CsCodeKind cs_get_kind_in_own_file (uintptr_t address);
