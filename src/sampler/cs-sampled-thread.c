#include "sampler/cs-sampled-thread.h"

#include <errno.h>
#include <sched.h>
#include <stdatomic.h>
#include <string.h>

#include "sampler/cs-real.h"
#include "sampler/cs-signal-stack.h"
#include "sampler/cs-signals.h"
#include "sampler/cs-system.h"
#include "sampler/cs-thread-recorder.h"

/* Another thread holds a recorder for microseconds, unless it is stopped or was left behind by a
 * fork. Nobody waits for longer than these nanoseconds. */
#define PATIENCE 1000000000

typedef enum
{
  UNUSED,
  STOPPED,
  SAMPLED,
  HELD,
} State;

/* Never freed, since the watcher and OpenMP's workers look into it without a lock. */
typedef struct _Thread
{
  struct _Thread *next;
  _Atomic State state;
  void *signal_stack;
  volatile sig_atomic_t is_reporting_yields;
  CsRegisters yield_registers; /* valid while it is reporting */
  CsThreadRecorder recorder;
} Thread;

static Thread *_Atomic threads;
static _Thread_local Thread *current;

static bool
change_state (Thread *self, State from, State to)
{
  return self->state == from && atomic_compare_exchange_strong (&self->state, &from, to);
}

/* Fails at once if the thread is not sampled. */
static bool
hold (Thread *self)
{
  for (int64_t deadline = 0; !change_state (self, SAMPLED, HELD); CS_REAL (sched_yield) ())
    {
      const int64_t now = cs_read_clock (CLOCK_MONOTONIC);

      deadline = deadline != 0 ? deadline : now + PATIENCE;
      if (self->state < SAMPLED || now > deadline)
        return false;
    }
  return true;
}

static void
let_go (Thread *self)
{
  atomic_store_explicit (&self->state, SAMPLED, memory_order_release);
}

/* A used one already knows the process's code, which brief threads have no time to learn. */
static Thread *
claim (void)
{
  Thread *self;

  for (self = threads; self != NULL; self = self->next)
    if (change_state (self, UNUSED, STOPPED))
      return self;

  self = cs_map (sizeof (Thread), -1, 0);
  if (self == MAP_FAILED)
    return NULL;

  self->state = STOPPED;
  self->next = threads;
  while (!atomic_compare_exchange_weak (&threads, &self->next, self))
    continue;
  return self;
}

void
cs_thread_start (const CsPlan *plan, const CsThreadStart *start)
{
  if (current == NULL)
    {
      Thread *self = claim ();

      if (self == NULL || !cs_signal_stack_adopt (&self->signal_stack))
        {
          plan->header->clock_error = errno;
          return;
        }
      cs_teams_init (&self->recorder.teams, start->stack_top);
      current = self;
    }

  cs_block_samples (true);
  cs_thread_recorder_start (&current->recorder, plan, start);
  let_go (current);
  cs_block_samples (false);
}

int64_t
cs_thread_stop (void)
{
  Thread *self = current;

  if (self == NULL)
    return -1;

  cs_block_samples (true);
  if (!hold (self))
    {
      cs_block_samples (false);
      return -1;
    }

  cs_thread_recorder_stop (&self->recorder);
  self->state = STOPPED;

  /* Lets in what is pending, while there is a handler for it. */
  cs_block_samples (false);
  return self->recorder.log.thread;
}

void
cs_thread_release (void)
{
  Thread *self = current;

  if (self == NULL || self->state != STOPPED || !cs_signal_stack_release ())
    return;

  current = NULL;
  cs_own_teams = NULL;
  self->state = UNUSED;
}

static void
log_yields (Thread *self)
{
  if (self != NULL && self->is_reporting_yields && hold (self))
    {
      cs_thread_recorder_log_yields (&self->recorder, &self->yield_registers);
      let_go (self);
    }
}

bool
cs_thread_handle_signal (const siginfo_t *info, const ucontext_t *context)
{
  Thread *self = current;

  if (info->si_code == SI_QUEUE && info->si_value.sival_ptr == &threads)
    {
      log_yields (self);
      return true;
    }

  /* It may be from an alarm that has been stopped since. */
  if (self == NULL || self->state == STOPPED)
    return info->si_code == SI_TIMER || info->si_code > 0;
  if (!cs_thread_recorder_has_sent (&self->recorder, info))
    return false;

  /* A sample during a report would land in the call that sent it. Only one is skipped, since the
   * program's handler may have jumped out of the report. */
  if (!self->is_reporting_yields && hold (self))
    {
      cs_thread_recorder_handle_signal (&self->recorder, info, context);
      let_go (self);
    }
  else
    cs_thread_recorder_skip_signal (&self->recorder, info);
  self->is_reporting_yields = false;
  return true;
}

/* Our handler does the logging, as it has a stack of its own and keeps the program's signals out.
 */
static void
report_yields (Thread *self)
{
  const int code = errno;
  siginfo_t info = { .si_signo = CS_SAMPLE_SIGNAL, .si_code = SI_QUEUE };

  info.si_value.sival_ptr = &threads;
  self->is_reporting_yields = true;
  syscall (SYS_rt_tgsigqueueinfo, getpid (), cs_get_thread_id (), CS_SAMPLE_SIGNAL, &info);
  self->is_reporting_yields = false;
  errno = code;
}

/* A thread that shares a core waits for it here, as MPI's ranks do. It then uses too little CPU
 * time for samples to find it, so real time has to be measured. */
CS_EXPORT int
sched_yield (void)
{
  Thread *self = current;
  int64_t start;
  int result;

  if (self == NULL || self->state == STOPPED || self->is_reporting_yields
      || self->recorder.plan->real_time_event < 0)
    return CS_REAL (sched_yield) ();

  start = cs_read_clock (CLOCK_MONOTONIC);
  result = CS_REAL (sched_yield) ();
  if (cs_thread_recorder_count_yield (&self->recorder, cs_read_clock (CLOCK_MONOTONIC) - start))
    {
      cs_registers_capture (&self->yield_registers);
      report_yields (self);
    }
  return result;
}

/* A thread that holds its recorder is running, and its time can wait for the next look. */
int64_t
cs_threads_watch (int64_t time)
{
  int64_t latest = 0;

  for (Thread *self = threads; self != NULL; self = self->next)
    {
      const int64_t start = __atomic_load_n (&self->recorder.start_time, __ATOMIC_RELAXED);

      latest = start > latest && self->state >= SAMPLED ? start : latest;
      if (start >= time && change_state (self, SAMPLED, HELD))
        {
          cs_thread_recorder_watch (&self->recorder);
          let_go (self);
        }
    }
  return latest;
}

void
cs_threads_flush (void)
{
  for (Thread *self = threads; self != NULL; self = self->next)
    if (self != current && hold (self))
      {
        cs_thread_recorder_flush (&self->recorder);
        let_go (self);
      }
}

/* One that was in use at the fork may be half changed, and is left alone for good. */
void
cs_threads_forget (void)
{
  for (Thread *self = threads; self != NULL; self = self->next)
    {
      const bool is_sound = self->state == SAMPLED || self->state == UNUSED;

      cs_thread_recorder_forget (&self->recorder);
      self->state = is_sound && self != current ? UNUSED : STOPPED;
      if (self == current && !is_sound)
        memset (&self->recorder.stack, 0, sizeof self->recorder.stack);
    }
  if (current != NULL)
    cs_teams_init (&current->recorder.teams, current->recorder.teams.stack_top);
}
