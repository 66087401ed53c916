#include "sampler/cs-process.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "sampler/cs-log.h"
#include "sampler/cs-real.h"
#include "sampler/cs-sampled-thread.h"
#include "sampler/cs-signals.h"
#include "sampler/cs-stack.h"

typedef struct
{
  void *(*routine) (void *);
  thrd_start_t c11_routine;
  void *argument;
  uint32_t number;
} Start;

static CsPlan plan;
static pid_t sampled_process;
static char *variables[CS_N_VARIABLES];
static pthread_key_t exit_key;

/* The child of vfork() shares this memory, and must leave it alone. */
static bool
is_sampling (void)
{
  return sampled_process != 0 && sampled_process == getpid ();
}

static void
parse_events (const char *text)
{
  for (char *end; plan.n_events < CS_RAW_MAX_EVENTS; plan.n_events++)
    for (CsRawEventField field = 0; field < CS_RAW_N_EVENT_FIELDS; field++, text = end)
      {
        plan.events[plan.n_events][field] = strtoull (text, &end, 10);
        if (end == text)
          return;
      }
}

static void
start_thread (uint32_t number, uint64_t cpu_time_spent)
{
  pthread_setspecific (exit_key, &plan);
  cs_thread_start (&plan, number, cpu_time_spent);
}

/* It waits for the last round of destructors, so that the program's own are sampled. */
static void
thread_exit_cb (void *data)
{
  static _Thread_local unsigned n_rounds;

  if (++n_rounds < PTHREAD_DESTRUCTOR_ITERATIONS)
    pthread_setspecific (exit_key, data);
  else if (is_sampling ())
    cs_thread_stop ();
}

static void
start_process (void)
{
  uint64_t cpu_time_spent;

  plan.header = cs_log_open (strchr (variables[CS_VARIABLE_FOLDER], '=') + 1);
  sampled_process = plan.header != NULL ? getpid () : 0;
  if (plan.header == NULL)
    return;

  /* After an exec that went past us, it is not known how much was logged. */
  cpu_time_spent = plan.header->cpu_time_spent;
  plan.header->cpu_time_spent = UINT64_MAX;
  plan.header->n_threads += plan.header->n_threads == 0;
  start_thread (0, cpu_time_spent);
}

static void
forked_cb (void)
{
  const int saved_errno = errno;

  cs_signals_adopt ();
  cs_thread_forget ();
  start_process ();
  errno = saved_errno;
}

static bool
keep_variables (const char *folder, const char *events)
{
  Dl_info library;

  return dladdr (&plan, &library) != 0
         && asprintf (&variables[CS_VARIABLE_PRELOAD], "LD_PRELOAD=%s", library.dli_fname) >= 0
         && asprintf (&variables[CS_VARIABLE_FOLDER], CS_RAW_FOLDER_VARIABLE "=%s", folder) >= 0
         && asprintf (&variables[CS_VARIABLE_EVENTS], CS_RAW_EVENTS_VARIABLE "=%s", events) >= 0;
}

static void
finish (void)
{
  if (!is_sampling ())
    return;

  cs_thread_stop ();
  plan.header->end_time = cs_read_clock (CLOCK_MONOTONIC);
}

/* Set before main() is entered, it runs after the destructors of all libraries. One set with
 * atexit() would run with this library's. */
static void
exit_cb (int status, void *user_data)
{
  finish ();
}

static void
initialize (void)
{
  static CsStack first_stack;
  const int saved_errno = errno;
  const char *folder = getenv (CS_RAW_FOLDER_VARIABLE);
  const char *events = getenv (CS_RAW_EVENTS_VARIABLE);

  cs_find_real (CS_REAL_sigaction);
  if (folder != NULL && events != NULL && keep_variables (folder, events)
      && pthread_key_create (&exit_key, thread_exit_cb) == 0)
    {
      parse_events (events);
      cs_signals_install (cs_thread_handle_signal);

      /* The unwinder sets itself up on first use, which is not safe in a handler. */
      cs_stack_unwind (&first_stack, false, NULL);
      pthread_atfork (NULL, NULL, forked_cb);
      on_exit (exit_cb, NULL);
      (void) at_quick_exit (finish);
      start_process ();
    }
  errno = saved_errno;
}

/* Another library's constructor may make a thread before this one has run. */
__attribute__ ((constructor)) static void
ensure_initialized (void)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;

  pthread_once (&once, initialize);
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
  const int64_t thread = is_sampling () ? cs_thread_stop () : -1;

  if (thread >= 0)
    plan.header->cpu_time_spent = cs_read_clock (CLOCK_THREAD_CPUTIME_ID);
  return thread;
}

void
cs_process_resume (int64_t thread)
{
  const int saved_errno = errno;

  if (thread >= 0)
    {
      start_thread (thread, plan.header->cpu_time_spent);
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

  ensure_initialized ();
  copy = is_sampling () ? malloc (sizeof start) : NULL;
  if (copy == NULL)
    return NULL;

  start.number = __atomic_fetch_add (&plan.header->n_threads, 1, __ATOMIC_RELAXED);
  return memcpy (copy, &start, sizeof start);
}

static Start
enter_thread (void *data)
{
  const Start start = *(Start *) data;

  free (data);
  start_thread (start.number, 0);
  return start;
}

static void *
run_thread (void *data)
{
  const Start start = enter_thread (data);

  return start.routine (start.argument);
}

static int
run_c11_thread (void *data)
{
  const Start start = enter_thread (data);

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
    free (start);
  return result;
}

CS_EXPORT int
thrd_create (thrd_t *thr, thrd_start_t func, void *arg)
{
  Start *start = prepare_thread ((Start){ .c11_routine = func, .argument = arg });
  const int result = start != NULL ? CS_REAL (thrd_create) (thr, run_c11_thread, start)
                                   : CS_REAL (thrd_create) (thr, func, arg);

  if (result != thrd_success)
    free (start);
  return result;
}
