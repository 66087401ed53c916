#include <stdlib.h>

#include "sampler/cs-binding.h"
#include "sampler/cs-process.h"
#include "sampler/cs-real.h"
#include "sampler/openmp/cs-teams.h"

/* LLVM's and Intel's runtimes report to a tool, through the interface of OpenMP 5. GCC has no
 * omp-tools.h, so the little that is needed of the standard is declared here. */

enum
{
  EVENT_PARALLEL_BEGIN = 3,
  EVENT_PARALLEL_END = 4,
  EVENT_IMPLICIT_TASK = 7,
  EVENT_SYNC_REGION_WAIT = 16,
};

#define SCOPE_BEGIN 1
#define SYNC_TASKWAIT 5
#define SYNC_TASKGROUP 6
#define TASK_INITIAL 1

typedef void (*Function) (void);
typedef Function (*Lookup) (const char *name);
typedef int (*SetCallback) (int event, Function callback);

typedef struct
{
  int (*initialize) (Lookup lookup, int device, void **tool_data);
  void (*finalize) (void **tool_data);
  void *tool_data;
} Tool;

typedef struct
{
  const void *exit_frame;
  const uintptr_t *enter_frame; /* the frame pointer of the runtime's function that was called */
} TaskFrames;

CS_EXPORT Tool *ompt_start_tool (unsigned openmp_version, const char *runtime_version);

/* The runtime's frames change while the region runs, so it is noted from where they were called. */
static void
parallel_begin_cb (void **task,
                   const TaskFrames *frames,
                   CsRegionTicket *parallel,
                   unsigned n_threads,
                   int flags,
                   const void *code)
{
  CsRegion *region = cs_own_teams != NULL ? cs_teams_begin_region (cs_own_teams) : NULL;
  const uintptr_t *record = frames != NULL ? frames->enter_frame : NULL;

  if (region == NULL)
    return;

  region->caller.values[CS_SP] = 0;
  if (record == NULL || cs_cpu_strip_pointer (record[1]) != (uintptr_t) code)
    return;

  region->caller.values[CS_FP] = record[0];
  region->caller.values[CS_SP] = (uintptr_t) &record[2];
  region->caller.known = 1U << CS_FP | (uint32_t) CS_CALL_PUSHES << CS_SP;
  region->caller.is_return = true;
  region->caller.pc = (uintptr_t) code;
  *parallel = cs_region_get_ticket (region);
}

static void
parallel_end_cb (const CsRegionTicket *parallel, void **task, int flags, const void *code)
{
  if (cs_own_teams != NULL)
    cs_teams_end_region (cs_own_teams);
}

static void
implicit_task_cb (int endpoint,
                  const CsRegionTicket *parallel,
                  void **task,
                  unsigned n_threads,
                  unsigned number,
                  int flags)
{
  if (endpoint != SCOPE_BEGIN || (flags & TASK_INITIAL) || cs_own_teams == NULL || parallel == NULL)
    return;

  if (number > 0)
    cs_teams_join_unread (cs_own_teams, parallel);
  if (cs_own_teams->number == CS_RAW_NO_TEAM && *parallel != 0)
    cs_teams_set_number (cs_own_teams, *parallel, number);
}

static void
sync_region_wait_cb (int kind,
                     int endpoint,
                     const CsRegionTicket *parallel,
                     void **task,
                     const void *code)
{
  const bool is_for_tasks = kind == SYNC_TASKWAIT || kind == SYNC_TASKGROUP;

  if (cs_own_teams != NULL && endpoint == SCOPE_BEGIN)
    cs_teams_begin_wait (cs_own_teams,
                         (CsWait){ (uintptr_t) __builtin_dwarf_cfa (),
                                   is_for_tasks ? CS_RAW_OMP_WAIT : CS_RAW_OMP_BARRIER });
  else if (cs_own_teams != NULL)
    cs_teams_end_wait (cs_own_teams);
}

static int
initialize (Lookup lookup, int device, void **tool_data)
{
  const SetCallback set_callback = (SetCallback) lookup ("ompt_set_callback");

  set_callback (EVENT_PARALLEL_BEGIN, (Function) parallel_begin_cb);
  set_callback (EVENT_PARALLEL_END, (Function) parallel_end_cb);
  set_callback (EVENT_IMPLICIT_TASK, (Function) implicit_task_cb);
  set_callback (EVENT_SYNC_REGION_WAIT, (Function) sync_region_wait_cb);
  return true;
}

static void
finalize (void **tool_data)
{
}

/* A runtime takes only one tool, and the program's own comes first. */
Tool *
ompt_start_tool (unsigned openmp_version, const char *runtime_version)
{
  static Tool tool = { initialize, finalize };
  __typeof__ (&ompt_start_tool) start_next = cs_find_next ("ompt_start_tool");
  Tool *other = start_next != NULL ? start_next (openmp_version, runtime_version) : NULL;
  const char *libraries = getenv ("OMP_TOOL_LIBRARIES");

  cs_process_initialize ();
  if (other != NULL || (libraries != NULL && *libraries != '\0') || !cs_process_is_sampled ())
    return other;
  return &tool;
}
