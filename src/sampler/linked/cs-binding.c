#include "sampler/cs-binding.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

#include "sampler/cs-real.h"

#define QUOTE(name) #name,

/* The marks of callscope-sampler.ld, in their order. */
extern const char __callscope_sampler[], __callscope_openmp[], __callscope_system[],
  __callscope_mpi[], __callscope_end[];

/* What daemon() and forkpty() call. */
CS_EXPORT pid_t __fork (void);

pid_t
__fork (void)
{
  return fork ();
}

/* Nothing can be preloaded into a static program. */
void
cs_bind_to_system (void)
{
}

void *
cs_find_in_system (const char *name)
{
  static const char *const names[] = { CS_FOR_EACH_REAL (QUOTE) };

  for (CsReal i = 0; i < CS_N_REALS; i++)
    if (strcmp (names[i], name) == 0)
      return cs_find_real (i);
  return NULL;
}

/* The linker keeps one definition, and prefers the program's. */
void *
cs_find_next (const char *name)
{
  return NULL;
}

/* A set-user-ID program must not write where its caller says. One that has a loader after all is
 * left to the sampler that is preloaded. */
char *
cs_dup_preload_variable (void)
{
  const char *list = getauxval (AT_BASE) == 0 ? secure_getenv ("LD_PRELOAD") : NULL;
  const char *name = list != NULL ? strstr (list, CS_SAMPLER_LIBRARY) : NULL;
  const char *path = name;
  char *variable;

  if (name == NULL)
    return NULL;

  while (path > list && path[-1] != ':' && path[-1] != ' ')
    path--;
  return asprintf (&variable, "LD_PRELOAD=%.*s" CS_SAMPLER_LIBRARY, (int) (name - path), path) >= 0
           ? variable
           : NULL;
}

/* The C library's own call of _exit() is wrapped too. A handler would run before the destructors.
 */
void
cs_call_at_exit (void (*func) (void))
{
}

CsCodeKind
cs_get_kind_in_own_file (uintptr_t address)
{
  if (address < (uintptr_t) __callscope_sampler || address >= (uintptr_t) __callscope_end)
    return CS_CODE_PROGRAM;
  if (address < (uintptr_t) __callscope_openmp)
    return CS_CODE_SAMPLER;
  if (address >= (uintptr_t) __callscope_mpi)
    return CS_CODE_LINKED_MPI;
  return address < (uintptr_t) __callscope_system ? CS_CODE_OPENMP : CS_CODE_SYSTEM;
}
