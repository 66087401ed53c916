#include "sampler/cs-process.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "sampler/cs-binding.h"
#include "sampler/cs-log.h"
#include "sampler/cs-pause.h"
#include "sampler/cs-real.h"
#include "sampler/cs-sampled-thread.h"
#include "sampler/cs-signals.h"
#include "sampler/cs-watcher.h"
#include "sampler/openmp/cs-gomp-runtime.h"

/* Where the kernel left the main thread's stack pointer. */
extern void *__libc_stack_end;

typedef struct
{
  void *(*routine) (void *);
  thrd_start_t c11_routine;
  void *argument;
  uint32_t number;
} Start;

static CsPlan plan;
static pid_t sampled_process;
static const char *folder;
static char *variables[CS_MAX_VARIABLES + 1];
static pthread_key_t exit_key;
static atomic_uint n_live_threads;

/* The child of vfork() shares this memory, and must leave it alone. */
bool
cs_process_is_sampled (void)
{
  return sampled_process != 0 && sampled_process == getpid ();
}

static void
start_thread (CsThreadStart start)
{
  pthread_setspecific (exit_key, &plan);
  cs_thread_start (&plan, &start);
  cs_watcher_call ();
}

static void
count_thread (void)
{
  if (n_live_threads++ == 0)
    cs_watcher_start (&plan);
}

/* The last thread to end runs the handlers of exit(), so that must not be the watcher. */
static void
discount_thread (void)
{
  if (--n_live_threads == 0)
    cs_watcher_stop ();
}

/* It waits for the last round of destructors, so that the program's own are sampled. */
static void
thread_exit_cb (void *data)
{
  static _Thread_local unsigned n_rounds;

  if (++n_rounds < PTHREAD_DESTRUCTOR_ITERATIONS)
    pthread_setspecific (exit_key, data);
  else if (cs_process_is_sampled ())
    {
      cs_thread_stop ();
      cs_thread_release ();
      discount_thread ();
    }
}

static void
start_process (void)
{
  uint64_t cpu_time_spent;

  plan.header = cs_log_open (folder);
  sampled_process = plan.header != NULL ? getpid () : 0;
  if (plan.header == NULL)
    return;

  /* After an exec that went past us, it is not known how much was logged. */
  cpu_time_spent = plan.header->cpu_time_spent;
  plan.header->cpu_time_spent = UINT64_MAX;
  plan.header->n_threads += plan.header->n_threads == 0;
  n_live_threads = 1;
  start_thread ((CsThreadStart){ 0, cpu_time_spent, (uintptr_t) __libc_stack_end });
}

/* Making a thread allocates, which the child of a fork cannot do before all its handlers have run.
 */
static int
start_watcher_if_zero (int result)
{
  const int saved_errno = errno;

  if (result == 0 && cs_process_is_sampled ())
    cs_watcher_start (&plan);
  errno = saved_errno;
  return result;
}

CS_EXPORT pid_t
fork (void)
{
  return start_watcher_if_zero (CS_REAL (fork) ());
}

CS_EXPORT int
forkpty (int *amaster, char *name, const struct termios *termp, const struct winsize *winp)
{
  return start_watcher_if_zero (CS_REAL (forkpty) (amaster, name, termp, winp));
}

CS_EXPORT int
daemon (int nochdir, int noclose)
{
  return start_watcher_if_zero (CS_REAL (daemon) (nochdir, noclose));
}

static void
forked_cb (void)
{
  const int saved_errno = errno;

  cs_signals_adopt ();
  cs_threads_forget ();
  cs_watcher_forget ();
  start_process ();
  errno = saved_errno;
}

static bool
keep_variables (const char *path)
{
  size_t count = 1;

  variables[0] = cs_dup_preload_variable ();
  if (variables[0] == NULL)
    return false;

  for (char **variable = environ; *variable != NULL && count < CS_MAX_VARIABLES; variable++)
    if (strncmp (*variable, CS_RAW_VARIABLE_PREFIX, strlen (CS_RAW_VARIABLE_PREFIX)) == 0
        && strchr (*variable, '=') != NULL && (variables[count++] = strdup (*variable)) == NULL)
      return false;
  return (folder = strdup (path)) != NULL;
}

static void
finish (void)
{
  struct rusage usage = { 0 };

  if (!cs_process_is_sampled ())
    return;

  cs_thread_stop ();
  cs_threads_flush ();
  getrusage (RUSAGE_SELF, &usage);
  plan.header->n_sleeps = usage.ru_nvcsw - cs_watcher_count_sleeps ();
  plan.header->end_time = cs_read_clock (CLOCK_MONOTONIC);
  cs_log_publish ();
}

static void
initialize (void)
{
  const int saved_errno = errno;
  const char *path = getenv (CS_RAW_FOLDER_VARIABLE);
  const char *events = getenv (CS_RAW_EVENTS_VARIABLE);

  cs_find_real (CS_REAL_sigaction);
  cs_gomp_init ();
  if (path != NULL && events != NULL && keep_variables (path)
      && pthread_key_create (&exit_key, thread_exit_cb) == 0)
    {
      cs_bind_to_system ();
      cs_plan_init (&plan, events);
      cs_pause_init ();
      cs_signals_install (cs_thread_handle_signal);
      pthread_atfork (NULL, NULL, forked_cb);
      cs_call_at_exit (finish);
      (void) at_quick_exit (finish);
      start_process ();
      start_watcher_if_zero (0);
    }
  errno = saved_errno;
}

void
cs_process_initialize (void)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;

  pthread_once (&once, initialize);
}

/* In a static program, the priority puts it before the program's own constructors. */
__attribute__ ((constructor (101))) static void
construct (void)
{
  cs_process_initialize ();
}

CS_EXPORT void
_exit (int status)
{
  finish ();
  CS_REAL (_exit) (status);
  __builtin_unreachable ();
}

CS_EXPORT void
_Exit (int status)
{
  _exit (status);
}

int64_t
cs_process_suspend (void)
{
  const int64_t thread = cs_process_is_sampled () ? cs_thread_stop () : -1;

  if (thread < 0)
    return -1;

  cs_threads_flush ();
  plan.header->cpu_time_spent = cs_read_clock (CLOCK_THREAD_CPUTIME_ID);
  return thread;
}

void
cs_process_resume (int64_t thread)
{
  const int saved_errno = errno;

  if (thread >= 0)
    {
      start_thread ((CsThreadStart){ thread, plan.header->cpu_time_spent });
      plan.header->cpu_time_spent = UINT64_MAX;
    }
  errno = saved_errno;
}

const char *const *
cs_process_get_variables (void)
{
  return plan.n_events > 0 ? (const char *const *) variables : NULL;
}

/* NULL if the thread is to go unsampled. Numbers are given out here, in the order of creation. */
static Start *
prepare_thread (Start start)
{
  Start *copy;

  cs_process_initialize ();
  copy = cs_process_is_sampled () ? malloc (sizeof start) : NULL;
  if (copy == NULL)
    return NULL;

  count_thread ();
  start.number = __atomic_fetch_add (&plan.header->n_threads, 1, __ATOMIC_RELAXED);
  return memcpy (copy, &start, sizeof start);
}

static void
abandon_thread (Start *start)
{
  if (start != NULL)
    discount_thread ();
  free (start);
}

static Start
enter_thread (void *data, const void *stack_top)
{
  const Start start = *(Start *) data;

  free (data);
  start_thread ((CsThreadStart){ start.number, 0, (uintptr_t) stack_top,
                                 (uintptr_t) start.routine | (uintptr_t) start.c11_routine });
  return start;
}

static void *
run_thread (void *data)
{
  const Start start = enter_thread (data, __builtin_dwarf_cfa ());

  return start.routine (start.argument);
}

static int
run_c11_thread (void *data)
{
  const Start start = enter_thread (data, __builtin_dwarf_cfa ());

  return start.c11_routine (start.argument);
}

CS_EXPORT int
pthread_create (pthread_t *newthread,
                const pthread_attr_t *attr,
                void *(*start_routine) (void *),
                void *arg)
{
  Start *start = prepare_thread ((Start){ .routine = start_routine, .argument = arg });
  const int result = start != NULL ? CS_REAL (pthread_create) (newthread, attr, run_thread, start)
                                   : CS_REAL (pthread_create) (newthread, attr, start_routine, arg);

  if (result != 0)
    abandon_thread (start);
  return result;
}

CS_EXPORT int
thrd_create (thrd_t *thr, thrd_start_t func, void *arg)
{
  Start *start = prepare_thread ((Start){ .c11_routine = func, .argument = arg });
  const int result = start != NULL ? CS_REAL (thrd_create) (thr, run_c11_thread, start)
                                   : CS_REAL (thrd_create) (thr, func, arg);

  if (result != thrd_success)
    abandon_thread (start);
  return result;
}
