#include <errno.h>
#include <stdio.h>

#include "sampler/cs-real.h"
#include "sampler/openmp/cs-gomp-runtime.h"
#include "sampler/openmp/cs-teams.h"

/* GCC's runtime reports nothing to tools, so the calls that begin a region are wrapped. */

typedef void (*Body) (void *data);

/* It fills one line of the cache, which is all that a worker must fetch. */
typedef struct
{
  _Alignas(
    64) void *reductions; /* GOMP_parallel_reductions() expects them at the start of its data */
  Body body;
  void *data;
  CsRegionTicket region;
  int (*get_thread_number) (void);
} Call;

static void
run_body (void *data)
{
  const Call *call = data;
  CsTeams *teams = cs_own_teams;

  if (teams != NULL)
    cs_teams_join (teams, call->region);
  if (teams != NULL && teams->number == CS_RAW_NO_TEAM)
    cs_teams_set_number (teams, call->region, call->get_thread_number ());

  call->body (call->data);

  /* The barrier at the region's end follows. */
  if (teams != NULL)
    cs_teams_begin_wait (teams, (CsWait){ (uintptr_t) __builtin_dwarf_cfa (), CS_RAW_OMP_BARRIER });
}

static const CsGompRuntime *
require_runtime (Body body, CsGompFunction needed, const char *name)
{
  const CsGompRuntime *runtime = cs_gomp_find_runtime ((const void *) body, needed);

  if (runtime != NULL)
    return runtime;

  /* As the loader would have. */
  dprintf (STDERR_FILENO, "%s: undefined symbol: %s\n", program_invocation_name, name);
  _exit (127);
}

#define UNPARENTHESIZE(...) __VA_ARGS__

/* Only GOMP_parallel_reductions() has a result; callers of the others ignore theirs. */
#define WRAP(name, parameters, ...)                                                                \
  CS_EXPORT unsigned name (Body body, void *data, UNPARENTHESIZE parameters);                      \
  unsigned name (Body body, void *data, UNPARENTHESIZE parameters)                                 \
  {                                                                                                \
    const CsGompRuntime *runtime = require_runtime (body, CS_##name, #name);                       \
    __typeof__ (&(name)) real = runtime->functions[CS_##name];                                     \
    CsTeams *teams = cs_own_teams;                                                                 \
    Call call = { NULL, body, data, 0, runtime->functions[CS_omp_get_thread_num] };                \
    unsigned n_waits, result;                                                                      \
    CsRegion *region;                                                                              \
                                                                                                   \
    if (teams == NULL || !runtime->is_gcc || teams->n_regions >= CS_MAX_NESTED_REGIONS)            \
      return real (body, data, __VA_ARGS__);                                                       \
                                                                                                   \
    if (CS_##name == CS_GOMP_parallel_reductions)                                                  \
      call.reductions = *(void **) data;                                                           \
    region = cs_teams_begin_region (teams);                                                        \
    call.region = cs_region_get_ticket (region);                                                   \
    cs_registers_capture (&region->caller);                                                        \
    n_waits = teams->n_waits;                                                                      \
    result = real (run_body, &call, __VA_ARGS__);                                                  \
    teams->n_waits = n_waits;                                                                      \
    cs_teams_end_region (teams);                                                                   \
    return result;                                                                                 \
  }

#define WRAP_LOOP(name)                                                                            \
  WRAP (name, (unsigned n_threads, long start, long end, long step, long chunk, unsigned flags),   \
        n_threads, start, end, step, chunk, flags)

#define WRAP_RUNTIME_LOOP(name)                                                                    \
  WRAP (name, (unsigned n_threads, long start, long end, long step, unsigned flags), n_threads,    \
        start, end, step, flags)

/* clang-format off */
WRAP (GOMP_parallel, (unsigned n_threads, unsigned flags), n_threads, flags)
WRAP (GOMP_parallel_reductions, (unsigned n_threads, unsigned flags), n_threads, flags)
WRAP (GOMP_parallel_sections, (unsigned n_threads, unsigned count, unsigned flags),
      n_threads, count, flags)
WRAP_LOOP (GOMP_parallel_loop_static)
WRAP_LOOP (GOMP_parallel_loop_dynamic)
WRAP_LOOP (GOMP_parallel_loop_guided)
WRAP_LOOP (GOMP_parallel_loop_nonmonotonic_dynamic)
WRAP_LOOP (GOMP_parallel_loop_nonmonotonic_guided)
WRAP_RUNTIME_LOOP (GOMP_parallel_loop_runtime)
WRAP_RUNTIME_LOOP (GOMP_parallel_loop_nonmonotonic_runtime)
WRAP_RUNTIME_LOOP (GOMP_parallel_loop_maybe_nonmonotonic_runtime)
/* clang-format on */
