#include "sampler/cs-thread-recorder.h"

#include <errno.h>
#include <string.h>
#include <sys/resource.h>

#include "sampler/cs-pause.h"
#include "sampler/cs-real.h"
#include "sampler/cs-signals.h"
#include "sampler/cs-system.h"

/* A child that closes all descriptors on its way to exec loses nothing worth a warning. */
#define BRIEF_CPU_TIME 20000000

/* A thread that had been blocked for so long would have been seen so. */
#define MAX_UNSEEN_PERIODS 16

/* A yield that takes fewer nanoseconds has kept the core, and the CPU's samples cover it. */
#define SHORTEST_YIELD 20000

typedef struct
{
  CsThreadRecorder *recorder;
  const siginfo_t *info;
  const ucontext_t *context;
  const CsThreadStart *start;
  const CsRegisters *registers;
} Job;

/* The first event among @bits from @event on, or -1. */
static int
find_event (unsigned bits, int event)
{
  return ffs ((int) (bits >> event << event)) - 1;
}

/* The log's mapping faults if the file is cut short, or a copy-on-write file system runs full. */
static void
run (void (*func) (void *job), Job job)
{
  if (!job.recorder->log.has_failed && !cs_run_guarded (func, &job))
    cs_log_fail (&job.recorder->log, EIO);
}

static CsRawRecord
make_record (CsRawType type, int event, uint32_t node, uint64_t weight)
{
  return (CsRawRecord){ type, event, .node = node,
                        .moment = { cs_read_clock (CLOCK_MONOTONIC), weight } };
}

static void
log_record (CsThreadRecorder *self, CsRawRecord sample)
{
  if (sample.moment.weight > 0 && !cs_is_paused (self->plan->header))
    cs_log_add (&self->log, sample, NULL);
}

static void
log_sample (CsThreadRecorder *self, CsRawType type, int event, uint32_t node, uint64_t weight)
{
  log_record (self, make_record (type, event, node, weight));
}

static uint64_t
take (uint64_t *amount)
{
  const uint64_t taken = *amount;

  *amount = 0;
  return taken;
}

static void
log_identity (CsThreadRecorder *self)
{
  char name[CS_RAW_NAME_SIZE];

  cs_read_thread_file (self->thread, "comm", name, sizeof name);
  cs_log_add (&self->log, (CsRawRecord){ CS_RAW_IDENTITY, .identity = { self->teams.number } },
              (const char *const[]){ name, NULL });
}

static uint32_t
log_interrupted_stack (CsThreadRecorder *self, const ucontext_t *context)
{
  CsRegisters registers;

  if (cs_is_paused (self->plan->header))
    return CS_RAW_UNSAMPLED;

  cs_registers_init (&registers, context);
  return cs_stack_log (
    &self->stack,
    cs_stack_unwind (&self->stack, &self->teams, &registers, cs_cpu_is_after_system_call (context)),
    &self->log);
}

/* CPU time is real time too, and the time spent waiting for a core is divided as it is. */
static void
log_cpu_time (CsThreadRecorder *self, CsCpuTime time, const uint32_t nodes[CS_RAW_MAX_EVENTS])
{
  const int real_time = self->plan->real_time_event;
  const uint64_t whole = time.user + time.kernel + time.untaken;

  for (int event = 0; (event = find_event (self->plan->cpu_events, event)) >= 0; event++)
    {
      CsRawRecord kernel = make_record (CS_RAW_KERNEL_SAMPLE, event, CS_RAW_UNSAMPLED, time.kernel);

      kernel.moment.time -= (int64_t) (time.user + time.untaken);
      log_record (self, kernel);
      log_sample (self, CS_RAW_SAMPLE, event, nodes[event], time.user);
    }

  if (real_time >= 0 && whole > 0 && !cs_is_paused (self->plan->header))
    {
      const uint64_t kernel =
        (uint64_t) ((double) self->queued_time * (double) time.kernel / (double) whole);

      self->queued_time -= kernel < self->queued_time ? kernel : self->queued_time;
      log_sample (self, CS_RAW_KERNEL_SAMPLE, real_time, CS_RAW_UNSAMPLED, time.kernel + kernel);
      if (time.user > 0)
        log_sample (self, CS_RAW_SAMPLE, real_time, nodes[real_time],
                    time.user + take (&self->queued_time));
    }
}

/* Nothing says which of its calls the kernel counted in, except as a long one returns. */
static void
log_kernel_counts (CsThreadRecorder *self, uint32_t node)
{
  for (int event = 0; (event = find_event (self->plan->counters, event)) >= 0; event++)
    log_sample (self, CS_RAW_SAMPLE, event, node, take (&self->counters[event].kernel.count));
}

static void
handle_cpu_alarm (CsThreadRecorder *self, const siginfo_t *info, const ucontext_t *context)
{
  const CsCpuTime time =
    cs_cpu_alarm_take (&self->alarm, info, cs_cpu_is_after_system_call (context));
  const uint32_t node = time.user > 0 || time.kernel_ticks > 0
                          ? log_interrupted_stack (self, context)
                          : CS_RAW_UNSAMPLED;

  for (unsigned event = 0;
       time.user > 0 && node != CS_RAW_UNSAMPLED && event < self->plan->n_events; event++)
    if (!(self->plan->counters >> event & 1) || self->last_nodes[event] == CS_RAW_UNSAMPLED)
      self->last_nodes[event] = node;

  if (time.user > 0 || time.kernel_ticks > 0)
    log_kernel_counts (self, time.kernel_ticks > 0 ? node : CS_RAW_UNSAMPLED);
  log_cpu_time (self, time, self->last_nodes);
  log_sample (self, CS_RAW_KERNEL_STACK, 0, node, time.kernel_ticks);
  if (time.ends_round)
    cs_log_add (&self->log, make_record (CS_RAW_KERNEL_ROUND, 0, CS_RAW_UNSAMPLED, 0), NULL);
}

static void
signal_cb (void *user_data)
{
  const Job *job = user_data;
  CsThreadRecorder *self = job->recorder;

  if (cs_cpu_alarm_has_sent (&self->alarm, job->info))
    handle_cpu_alarm (self, job->info, job->context);

  for (int event = 0; (event = find_event (self->plan->counters, event)) >= 0; event++)
    if (cs_perf_event_has_sent (&self->counters[event].user.event, job->info))
      {
        self->last_nodes[event] = log_interrupted_stack (self, job->context);
        log_sample (self, CS_RAW_SAMPLE, event, self->last_nodes[event],
                    take (&self->counters[event].user.count));
      }

  /* Now and then, in case the process is killed. */
  self->n_signals++;
  if (self->n_signals >= 16 && (self->n_signals & (self->n_signals - 1)) == 0)
    log_identity (self);
}

static void
collect_counts (CsThreadRecorder *self)
{
  for (int event = 0; (event = find_event (self->plan->counters, event)) >= 0; event++)
    cs_counter_collect (&self->counters[event]);
}

/* Without a signal, all alarms are set. */
static void
resume (CsThreadRecorder *self, const siginfo_t *info)
{
  if (self->log.has_failed)
    return;

  if (self->plan->cpu_period != 0 && (info == NULL || cs_cpu_alarm_has_sent (&self->alarm, info)))
    cs_cpu_alarm_resume (&self->alarm, info);

  for (int event = 0; (event = find_event (self->plan->counters, event)) >= 0; event++)
    {
      CsCounter *counter = &self->counters[event];

      cs_counter_resume (counter,
                         info == NULL || cs_perf_event_has_sent (&counter->user.event, info));
    }
}

bool
cs_thread_recorder_has_sent (const CsThreadRecorder *self, const siginfo_t *info)
{
  for (int event = 0; (event = find_event (self->plan->counters, event)) >= 0; event++)
    if (cs_perf_event_has_sent (&self->counters[event].user.event, info))
      return true;
  return cs_cpu_alarm_has_sent (&self->alarm, info);
}

void
cs_thread_recorder_handle_signal (CsThreadRecorder *self,
                                  const siginfo_t *info,
                                  const ucontext_t *context)
{
  collect_counts (self);
  run (signal_cb, (Job){ self, info, context });
  resume (self, info);
}

void
cs_thread_recorder_skip_signal (CsThreadRecorder *self, const siginfo_t *info)
{
  collect_counts (self);
  resume (self, info);
}

/* The kernel shows a blocked thread's system call, its arguments, and then these two registers. */
static bool
parse_blocked_state (const char *text, CsRegisters *registers)
{
  const char *pc = strrchr (text, 'x');
  const char *sp = pc != NULL ? memrchr (text, 'x', pc - text) : NULL;

  if (sp == NULL)
    return false;

  *registers = (CsRegisters){ .values[CS_SP] = cs_parse_hexadecimal (sp + 1),
                              .known = 1U << CS_SP,
                              .pc = cs_parse_hexadecimal (pc + 1) };
  return true;
}

static void
look (CsThreadRecorder *self, bool is_mostly_off_cpu)
{
  CsRegisters registers;
  char text[256];

  self->blocked_region = cs_teams_get_joined (&self->teams);
  cs_read_thread_file (self->thread, "syscall", text, sizeof text);
  self->was_blocked = *text == '\0' && is_mostly_off_cpu;
  if (self->was_blocked)
    self->blocked_node = CS_RAW_UNSAMPLED;
  if (parse_blocked_state (text, &registers))
    {
      const bool is_whole = cs_stack_unwind (&self->stack, &self->teams, &registers, true);

      /* If it has woken meanwhile, a stack that is not whole has probably been written over. */
      self->was_blocked = is_whole || cs_read_clock (self->alarm.clock) == self->watched_cpu_time;
      if (self->was_blocked)
        self->blocked_node = cs_stack_log (&self->stack, is_whole, &self->log);
    }
}

/* The second number in the file; 0 if the kernel does not keep it. */
static int64_t
read_queue_time (const CsThreadRecorder *self)
{
  char text[96];
  int64_t time = 0;

  cs_read_thread_file (self->thread, "schedstat", text, sizeof text);
  for (const char *digit = strchr (text, ' '); digit != NULL && *++digit >= '0';)
    time = 10 * time + (*digit - '0');
  return time;
}

/* Divides the time since the last look by the kernel's own accounts, since a watcher that shares a
 * core gets to look mostly when the thread has blocked. Gives the CPU time. */
static int64_t
account_real_time (CsThreadRecorder *self)
{
  const int64_t advance = cs_read_clock (self->alarm.clock) - self->watched_cpu_time;
  const int64_t interval = cs_read_clock (CLOCK_MONOTONIC) - self->watched_time;
  const int64_t queue_time = advance > 0 ? read_queue_time (self) : 0;
  const int64_t queued =
    queue_time > self->watched_queue_time ? queue_time - self->watched_queue_time : 0;

  self->watched_time += interval;
  self->watched_cpu_time += advance;
  self->watched_queue_time += queued;
  if (!cs_is_paused (self->plan->header))
    {
      self->queued_time += queued;
      self->blocked_time += interval - advance - queued;
    }
  return advance;
}

/* Unless the thread @has_blocked, that time was taken from it, as by a hypervisor. */
static void
assign_blocked_time (CsThreadRecorder *self, bool has_blocked)
{
  if (self->blocked_time <= 0)
    return;

  if (has_blocked)
    cs_log_add_or_extend (&self->log,
                          make_record (CS_RAW_BLOCKED_SAMPLE, self->plan->real_time_event,
                                       self->blocked_node, self->blocked_time));
  else
    self->queued_time += self->blocked_time;
  self->blocked_time = 0;
}

static void
watch_cb (void *user_data)
{
  CsThreadRecorder *self = ((const Job *) user_data)->recorder;
  const int64_t period =
    (int64_t) self->plan->events[self->plan->real_time_event][CS_RAW_EVENT_PERIOD];
  const int64_t advance = account_real_time (self);

  /* LLVM's runtime lets a worker sleep on from a region's last barrier into idleness. */
  if (advance > 0 || !self->was_blocked
      || self->blocked_region != cs_teams_get_joined (&self->teams))
    look (self, self->blocked_time > advance);
  if (self->was_blocked || self->blocked_time > MAX_UNSEEN_PERIODS * period)
    assign_blocked_time (self, self->was_blocked);
}

void
cs_thread_recorder_watch (CsThreadRecorder *self)
{
  if (self->plan->real_time_event >= 0)
    run (watch_cb, (Job){ self });
}

bool
cs_thread_recorder_count_yield (CsThreadRecorder *self, int64_t time)
{
  const uint64_t period = self->plan->events[self->plan->real_time_event][CS_RAW_EVENT_PERIOD];
  const uint64_t before = self->yielded_time;

  self->yielded_time += time >= SHORTEST_YIELD ? time : 0;
  return 4 * self->yielded_time / period > 4 * before / period;
}

static void
log_yields_cb (void *user_data)
{
  const Job *job = user_data;
  CsThreadRecorder *self = job->recorder;
  uint64_t time = take (&self->yielded_time);
  bool is_whole;

  account_real_time (self);
  time = time < self->queued_time ? time : self->queued_time;
  if (time == 0 || cs_is_paused (self->plan->header))
    return;

  self->queued_time -= time;
  is_whole = cs_stack_unwind (&self->stack, &self->teams, job->registers, false);
  cs_stack_add_callee (&self->stack, (uintptr_t) CS_REAL (sched_yield));
  log_sample (self, CS_RAW_SAMPLE, self->plan->real_time_event,
              cs_stack_log (&self->stack, is_whole, &self->log), time);
}

void
cs_thread_recorder_log_yields (CsThreadRecorder *self, const CsRegisters *registers)
{
  run (log_yields_cb, (Job){ self, .registers = registers });
}

/* What has passed since a sample goes where that sample went. */
static void
flush_cb (void *user_data)
{
  CsThreadRecorder *self = ((const Job *) user_data)->recorder;
  const int real_time = self->plan->real_time_event;

  if (self->plan->cpu_period != 0)
    log_cpu_time (self, cs_cpu_alarm_take_rest (&self->alarm), self->last_nodes);

  /* It was gathered before any pause. */
  if (self->queued_time > 0)
    cs_log_add (&self->log,
                make_record (CS_RAW_SAMPLE, real_time, self->last_nodes[real_time],
                             take (&self->queued_time)),
                NULL);

  for (int event = 0; (event = find_event (self->plan->counters, event)) >= 0; event++)
    log_sample (self, CS_RAW_SAMPLE, event, self->last_nodes[event],
                take (&self->counters[event].user.count));
  log_kernel_counts (self, CS_RAW_UNSAMPLED);
  log_identity (self);
}

void
cs_thread_recorder_flush (CsThreadRecorder *self)
{
  collect_counts (self);
  cs_thread_recorder_watch (self);
  run (flush_cb, (Job){ self });
}

static uint32_t
log_single_frame (CsThreadRecorder *self, uintptr_t address)
{
  cs_stack_set_frame (&self->stack, address);
  return cs_stack_log (&self->stack, true, &self->log);
}

static void
start_cb (void *user_data)
{
  const Job *job = user_data;
  const CsThreadStart *start = job->start;
  CsThreadRecorder *self = job->recorder;
  const uint64_t cpu_time = self->alarm.taken;

  cs_log_add (&self->log, make_record (CS_RAW_START, 0, CS_RAW_UNSAMPLED, 0),
              (const char *const[]){ self->plan->program, NULL });

  /* A sample without weight tells whose thread it is. Its start is brief, and goes to the next. */
  if (start->routine != 0)
    {
      cs_log_add (&self->log,
                  make_record (CS_RAW_SAMPLE, 0, log_single_frame (self, start->routine), 0), NULL);
      self->alarm.taken = 0;
    }
  else if (cpu_time > start->cpu_time_spent)
    for (int event = 0; (event = find_event (self->plan->cpu_events, event)) >= 0; event++)
      log_sample (self, CS_RAW_SAMPLE, event, log_single_frame (self, CS_RAW_PROGRAM_START),
                  cpu_time - start->cpu_time_spent);
}

void
cs_thread_recorder_start (CsThreadRecorder *self, const CsPlan *plan, const CsThreadStart *start)
{
  const uint64_t cpu_time = cs_read_clock (CLOCK_THREAD_CPUTIME_ID);

  memset (self, 0, offsetof (CsThreadRecorder, teams));
  self->plan = plan;
  self->thread = cs_get_thread_id ();
  self->start_time = self->watched_time = cs_read_clock (CLOCK_MONOTONIC);
  self->watched_cpu_time = (int64_t) cpu_time;
  self->watched_queue_time = plan->real_time_event >= 0 ? read_queue_time (self) : 0;
  self->log = (CsLog){ start->number };
  cs_stack_restart (&self->stack);

  if (plan->cpu_period != 0
      && !cs_cpu_alarm_start (&self->alarm, plan->cpu_period, &plan->header->alarm_error))
    plan->header->clock_error = errno;
  for (int event = 0; (event = find_event (plan->counters, event)) >= 0; event++)
    if (!cs_counter_start (&self->counters[event], plan->events[event], plan->header, event))
      plan->header->clock_error = errno;

  run (start_cb, (Job){ self, .start = start });
  resume (self, NULL);
}

static void
end_cb (void *user_data)
{
  CsThreadRecorder *self = ((const Job *) user_data)->recorder;

  cs_log_add (&self->log, make_record (CS_RAW_END, 0, CS_RAW_UNSAMPLED, 0), NULL);
  cs_log_close (&self->log);
}

/* What the watcher has not seen is taken for more of the last wait, if there has been any. */
static void
end_real_time_cb (void *user_data)
{
  CsThreadRecorder *self = ((const Job *) user_data)->recorder;
  struct rusage usage = { 0 };

  account_real_time (self);
  getrusage (RUSAGE_THREAD, &usage);
  assign_blocked_time (self, usage.ru_nvcsw > 0);
}

void
cs_thread_recorder_stop (CsThreadRecorder *self)
{
  collect_counts (self);
  if (self->plan->real_time_event >= 0)
    run (end_real_time_cb, (Job){ self });
  run (flush_cb, (Job){ self });

  cs_cpu_alarm_stop (&self->alarm);
  for (int event = 0; (event = find_event (self->plan->counters, event)) >= 0; event++)
    if (!cs_counter_stop (&self->counters[event])
        && cs_read_clock (CLOCK_THREAD_CPUTIME_ID) > BRIEF_CPU_TIME)
      self->plan->header->clock_error = EBADF;
  run (end_cb, (Job){ self });
}

void
cs_thread_recorder_forget (CsThreadRecorder *self)
{
  cs_cpu_alarm_forget (&self->alarm);
  for (int event = 0; event < CS_RAW_MAX_EVENTS; event++)
    cs_counter_forget (&self->counters[event]);
}
