#pragma once

#include <stdbool.h>

/* clang-format off */
#define CS_FOR_EACH_GOMP_WRAPPER(X)                                                                \
  X (GOMP_parallel) X (GOMP_parallel_reductions) X (GOMP_parallel_sections)                        \
  X (GOMP_parallel_loop_static) X (GOMP_parallel_loop_dynamic) X (GOMP_parallel_loop_guided)       \
  X (GOMP_parallel_loop_nonmonotonic_dynamic) X (GOMP_parallel_loop_nonmonotonic_guided)           \
  X (GOMP_parallel_loop_runtime) X (GOMP_parallel_loop_nonmonotonic_runtime)                       \
  X (GOMP_parallel_loop_maybe_nonmonotonic_runtime)
/* clang-format on */

#define CS_FOR_EACH_GOMP_FUNCTION(X) CS_FOR_EACH_GOMP_WRAPPER (X) X (omp_get_thread_num)
#define CS_NAME_GOMP_FUNCTION(name) CS_##name,

typedef enum
{
  CS_FOR_EACH_GOMP_FUNCTION (CS_NAME_GOMP_FUNCTION) CS_N_GOMP_FUNCTIONS
} CsGompFunction;

typedef struct
{
  void *functions[CS_N_GOMP_FUNCTIONS];
  bool is_gcc; /* and not LLVM's runtime, which has these functions too, or a tool */
} CsGompRuntime;

/* Notes the runtime that the program was linked with, if there is one. */
void cs_gomp_init (void);

/* The runtime that the module with @code would call without the sampler. Each plugin, such as a
 * Python extension, may have a runtime of its own. The result is valid until the thread's next
 * call. NULL if the function @needed is missing. */
const CsGompRuntime *cs_gomp_find_runtime (const void *code, CsGompFunction needed);
