#include "sampler/openmp/cs-gomp-runtime.h"

#include <stddef.h>

/* They are weak, since a program may have no runtime, or an old one. */
#define DECLARE(name) void real_##name (void) __asm__("__real_" #name) __attribute__ ((weak));
#define TAKE_ADDRESS(name) real_##name,

CS_FOR_EACH_GOMP_WRAPPER (DECLARE)
int omp_get_thread_num (void) __attribute__ ((weak));
void __kmpc_fork_call (void) __attribute__ ((weak));

static CsGompRuntime runtime = { { CS_FOR_EACH_GOMP_WRAPPER (TAKE_ADDRESS) omp_get_thread_num } };

/* Newer LLDs take a wrapped function from its archive unless the only references to its own name
 * are weak. make-object gives these that name. */
#define DECLARE_PLAIN(name) void plain_##name (void) __attribute__ ((weak));
#define TAKE_PLAIN_ADDRESS(name) plain_##name,

CS_FOR_EACH_GOMP_WRAPPER (DECLARE_PLAIN)
__attribute__ ((used)) static void *const plain[] = { CS_FOR_EACH_GOMP_WRAPPER (
  TAKE_PLAIN_ADDRESS) };

void
cs_gomp_init (void)
{
  runtime.is_gcc = __kmpc_fork_call == NULL;
}

const CsGompRuntime *
cs_gomp_find_runtime (const void *code, CsGompFunction needed)
{
  return runtime.functions[needed] != NULL ? &runtime : NULL;
}
