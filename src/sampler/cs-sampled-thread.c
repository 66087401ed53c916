#include "sampler/cs-sampled-thread.h"

#include <errno.h>
#include <sys/mman.h>

#include "sampler/cs-real.h"
#include "sampler/cs-signals.h"
#include "sampler/cs-stack.h"
#include "sampler/cs-ticker.h"

/* A wait's start is logged, in case the process ends in it; but no more often than this. */
#define NOTED_WAIT_INTERVAL 1000000

/* A sample that costs more than half of its period is followed by a rest, or the program would
 * make no progress. Only real time rests: another timer can be in step with it, and would then
 * lose every sample. */
#define REST_FACTOR 2

/* A child that closes all descriptors on its way to exec loses nothing worth a warning. */
#define BRIEF_CPU_TIME 20000000

typedef struct
{
  const void *callee;
  int64_t start;
  int64_t end; /* 0 until it is over */
  CsRawRecord *record;
} Wait;

typedef struct
{
  const CsPlan *plan;
  pid_t process;
  CsTicker tickers[CS_RAW_MAX_EVENTS];
  bool interrupts_waits;
  bool has_real_time;
  bool is_waiting;
  volatile sig_atomic_t is_logging;
  int64_t rest_until;
  Wait wait;
  int64_t last_noted_wait;
  CsLog log;
  CsStack stack;
} Thread;

typedef struct
{
  Thread *thread;
  CsRawRecord record;
  bool has_stack;
  CsRawRecord *place;
} Entry;

static _Thread_local Thread *current;

static void
log_cb (void *user_data)
{
  Entry *entry = user_data;
  Thread *self = entry->thread;

  if (self->wait.record != NULL)
    self->wait.record->node = CS_RAW_UNSAMPLED;
  self->wait.record = NULL;
  if (entry->has_stack)
    entry->record.node = cs_stack_log (&self->stack, &self->log);
  entry->place = cs_log_add (&self->log, entry->record, NULL);
}

/* The mapping faults if the file is cut short, or a copy-on-write file system runs full. */
static CsRawRecord *
log_record (Thread *self, CsRawRecord record, bool has_stack)
{
  Entry entry = { self, record, has_stack };

  self->is_logging = true;
  if (!self->log.has_failed && !cs_run_guarded (log_cb, &entry))
    cs_log_fail (&self->log, EIO);
  self->is_logging = false;
  return entry.place;
}

static void
log_moment (Thread *self, CsRawType type, unsigned event, uint64_t weight)
{
  log_record (self,
              (CsRawRecord){ type, event, .moment = { cs_read_clock (CLOCK_MONOTONIC), weight } },
              false);
}

/* A long wait gets just its own time. That before it is left for the next sample, or short work
 * between long waits would vanish. */
static uint64_t
weigh (const Wait *wait, CsTicker *ticker)
{
  const int64_t length = wait->end - wait->start;

  if (ticker->clock != CS_RAW_REAL_TIME || wait->end == 0 || length < (int64_t) ticker->period)
    return cs_ticker_take_advance (ticker);

  ticker->reading += length;
  return length;
}

static void
take_sample (Thread *self, unsigned event)
{
  const int64_t now = cs_read_clock (CLOCK_MONOTONIC);
  const bool ends_wait = self->wait.end != 0;
  const bool is_real_time = self->tickers[event].clock == CS_RAW_REAL_TIME;
  CsRawRecord record = { CS_RAW_SAMPLE, event };
  uint64_t skipped;

  if (self->is_logging || (is_real_time && now < self->rest_until && !ends_wait))
    return;

  record.moment.time = now;
  record.moment.weight = weigh (&self->wait, &self->tickers[event]);
  skipped = cs_ticker_find_skipped (&self->tickers[event], record.moment.weight);
  record.moment.weight -= skipped;
  if (skipped > 0)
    log_record (self, (CsRawRecord){ CS_RAW_SAMPLE, event, .moment = { now, skipped } }, false);
  cs_stack_unwind (&self->stack, true, ends_wait ? self->wait.callee : NULL);
  log_record (self, record, true);
  if (is_real_time)
    {
      self->wait.start = self->wait.end;
      self->rest_until = now + REST_FACTOR * (cs_read_clock (CLOCK_MONOTONIC) - now);
    }
}

bool
cs_thread_handle_signal (const siginfo_t *info)
{
  Thread *self = current;

  for (unsigned event = 0; self != NULL && event < self->plan->n_events; event++)
    if (cs_ticker_has_sent (&self->tickers[event], info))
      {
        take_sample (self, event);
        cs_ticker_resume (&self->tickers[event]);
        return true;
      }

  /* It may be from a ticker that has been stopped since. */
  return self == NULL && (info->si_code == SI_TIMER || info->si_code > 0);
}

void
cs_thread_start (const CsPlan *plan, uint32_t number, uint64_t cpu_time_spent)
{
  /* Mapped, since only the pages that are touched then take memory. */
  Thread *self =
    mmap (NULL, sizeof (Thread), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

  if (self == MAP_FAILED)
    {
      plan->header->clock_error = errno;
      return;
    }

  cs_block_samples (true);
  self->plan = plan;
  self->process = getpid ();
  self->log.thread = number;
  log_moment (self, CS_RAW_START, 0, 0);
  for (unsigned event = 0; event < plan->n_events; event++)
    {
      CsTicker *ticker = &self->tickers[event];

      if (!cs_ticker_start (ticker, plan->events[event]))
        plan->header->clock_error = errno;
      if (ticker->clock == CS_RAW_CPU_TIME && ticker->reading > cpu_time_spent)
        log_moment (self, CS_RAW_SAMPLE, event, ticker->reading - cpu_time_spent);
      self->interrupts_waits |= ticker->clock != CS_RAW_CPU_TIME;
      self->has_real_time |= ticker->clock == CS_RAW_REAL_TIME;
    }
  current = self;
  cs_block_samples (false);
}

int64_t
cs_thread_stop (void)
{
  Thread *self = current;
  uint32_t number;

  if (self == NULL)
    return -1;

  current = NULL;

  /* A handler may end the thread in the middle of a record, whose chunk is then best left. */
  if (self->is_logging)
    self->log.chunk = NULL;
  for (unsigned event = 0; event < self->plan->n_events; event++)
    {
      CsTicker *ticker = &self->tickers[event];
      CsRawRecord rest = { CS_RAW_SAMPLE, event };

      /* A thread may be cancelled in a wait, or exit from a handler that interrupts one. */
      if (ticker->clock == CS_RAW_REAL_TIME && self->wait.record != NULL)
        rest.node = self->wait.record->node;
      rest.moment.weight = cs_ticker_take_advance (ticker);
      rest.moment.time = cs_read_clock (CLOCK_MONOTONIC);
      if (!cs_ticker_stop (ticker) && cs_read_clock (CLOCK_THREAD_CPUTIME_ID) > BRIEF_CPU_TIME)
        self->plan->header->clock_error = EBADF;
      log_record (self, rest, false);
    }

  log_moment (self, CS_RAW_END, 0, 0);
  number = self->log.thread;
  cs_log_close (&self->log);
  munmap (self, sizeof (Thread));

  /* Lets in what is pending, while there is a handler for it. */
  cs_block_samples (false);
  return number;
}

void
cs_thread_forget (void)
{
  Thread *self = current;

  current = NULL;
  for (unsigned event = 0; self != NULL && event < self->plan->n_events; event++)
    cs_ticker_forget (&self->tickers[event]);
  if (self != NULL)
    munmap (self, sizeof (Thread));
}

bool
cs_thread_begin_wait (const void *callee)
{
  Thread *self = current;
  const int saved_errno = errno;

  /* If the signal is blocked already, this is a handler that has interrupted a wait. */
  if (self == NULL || !self->interrupts_waits || cs_block_samples (true))
    return false;

  /* The children of vfork() and _Fork() still see their parent's thread. */
  if (self->process != getpid ())
    {
      cs_block_samples (false);
      return false;
    }

  self->is_waiting = true;
  self->wait.callee = callee;
  self->wait.start = cs_read_clock (CLOCK_MONOTONIC);
  if (self->has_real_time && self->wait.start - self->last_noted_wait > NOTED_WAIT_INTERVAL)
    {
      self->last_noted_wait = self->wait.start;
      cs_stack_unwind (&self->stack, false, callee);
      self->wait.record =
        log_record (self, (CsRawRecord){ CS_RAW_WAIT, .moment.time = self->wait.start }, true);
    }
  errno = saved_errno;
  return true;
}

static void
end_noted_wait_cb (void *record)
{
  ((CsRawRecord *) record)->node = CS_RAW_UNSAMPLED;
}

void
cs_thread_end_wait (void)
{
  Thread *self = current;

  if (self == NULL || !self->is_waiting || self->is_logging)
    return;

  self->is_waiting = false;
  if (self->wait.record != NULL)
    cs_run_guarded (end_noted_wait_cb, self->wait.record);
  self->wait.record = NULL;

  /* A signal that fell due meanwhile arrives here, and its sample carries the wait. */
  self->wait.end = cs_read_clock (CLOCK_MONOTONIC);
  cs_block_samples (false);
  self->wait.end = 0;
}
