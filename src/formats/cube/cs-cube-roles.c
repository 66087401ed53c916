#include "formats/cube/cs-cube-roles.h"

#include <string.h>

#define IS_ANY(word, ...) g_strv_contains ((const char *const[]){ __VA_ARGS__, NULL }, (word))

/* "critical" and "ordered" are the waits to enter; the blocks themselves are regions inside them.
 */
static CsRole
find_openmp_role (const char *role)
{
  if (IS_ANY (role, "barrier", "implicit barrier", "task wait", "critical", "ordered"))
    return CS_ROLE_OPENMP_WAIT;
  if (IS_ANY (role, "task", "task untied"))
    return CS_ROLE_OPENMP_TASK;
  if (IS_ANY (role, "wrapper"))
    return CS_ROLE_LIBRARY;
  return IS_ANY (role, "parallel") ? CS_ROLE_OPENMP_REGION : CS_ROLE_PROGRAM;
}

static CsRole
find_gpu_role (const char *role, const char *name, const char *module)
{
  if (IS_ANY (role, "barrier", "implicit barrier"))
    return CS_ROLE_GPU_WAIT;
  if (g_str_has_suffix (module, "_IDLE"))
    return CS_ROLE_IDLE;
  return IS_ANY (role, "kernel") || IS_ANY (name, "KERNELS") || g_str_has_suffix (module, "_KERNEL")
           ? CS_ROLE_GPU_WORK
           : CS_ROLE_GPU_CALL;
}

CsRole
cs_cube_find_role (const char *paradigm, const char *role, const char *name, const char *module)
{
  if (IS_ANY (paradigm, "cuda", "hip", "opencl", "openacc", "openmp target"))
    return find_gpu_role (role, name, module);

  /* Most such regions stand above the program's first function. */
  if (IS_ANY (role, "artificial"))
    return strstr (name, "BUFFER FLUSH") != NULL ? CS_ROLE_LIBRARY : CS_ROLE_PROGRAM;
  if (IS_ANY (paradigm, "mpi"))
    return CS_ROLE_MPI;
  if (IS_ANY (paradigm, "openmp", "omp"))
    return find_openmp_role (role);
  if (IS_ANY (role, "thread wait", "barrier"))
    return CS_ROLE_IDLE;
  if (IS_ANY (paradigm, "compiler", "user", "kokkos"))
    return CS_ROLE_PROGRAM;
  return IS_ANY (paradigm, "", "unknown", "sampling") && strchr (module, '.') != NULL
           ? CS_ROLE_TIMER
           : CS_ROLE_LIBRARY;
}
