#include "measure/recording/cs-raw-thread.h"

#include "measure/recording/cs-kernel-rounds.h"
#include "measure/recording/cs-raw-file.h"
#include "measure/recording/cs-raw-stacks.h"
#include "measure/recording/cs-raw-trace.h"
#include "measure/recording/cs-sampled-event.h"

struct _CsRawThread
{
  CsRawProcess *process;
  CsRecordedThread thread;
  CsStoredThread *stored;
  CsRawStacks *stacks;    /* NULL unless it has started and not ended */
  CsKernelRounds *rounds; /* likewise */
  CsRawTrace trace;
  gint64 last_time;

  /* Version 1 logs a wait's start, and its length only once it is over. */
  guint64 real_time_reached; /* its start plus the real time that its samples have */
  CsRawRecord wait;
};

CsRawThread *
cs_raw_thread_new (CsRawProcess *process, guint32 number)
{
  CsRawThread *self = g_new0 (CsRawThread, 1);

  self->process = process;
  self->thread = (CsRecordedThread){ number, CS_RAW_NO_TEAM };
  self->stored =
    cs_thread_store_add (process->store, process->header->program, process->traced_event >= 0);
  self->trace = (CsRawTrace){ self->stored, process->header->epoch };
  return self;
}

static CsRawClock
get_clock (const CsRawThread *self, guint event)
{
  return g_array_index (self->process->events, CsSampledEvent, event).clock;
}

/* A context in the trace needs a cost. */
static CsNode
find_unsampled_context (const CsRawThread *self, guint event)
{
  const CsNode context = cs_raw_stacks_find_context (self->stacks, CS_RAW_UNSAMPLED);

  cs_stored_thread_add_cost (self->stored, (CsDraftCost){ context, event, 0 });
  return context;
}

/* A sample stands for the time before it. In what its weight leaves over, a thread on the CPU's
 * clock was not running. Real time has no gaps, though that of a running thread is logged late. */
static void
trace_sample (CsRawThread *self, const CsRawRecord *sample, CsNode context)
{
  const CsRawHeader *header = self->process->header;
  const CsRawClock clock = get_clock (self, sample->event);
  const gint64 length = (gint64) sample->moment.weight;
  const gboolean is_gapless = clock == CS_RAW_REAL_TIME && header->version > 1
                              && !header->was_paused && !self->thread.is_helper;
  CsRawTrace *trace = &self->trace;
  gint64 end = sample->moment.time;

  if (is_gapless)
    end = trace->reached + length;
  else if (clock != CS_RAW_COUNTER && cs_raw_trace_find_gap (trace, sample->moment.time, length))
    cs_raw_trace_extend (trace,
                         clock == CS_RAW_REAL_TIME && header->version == 1
                           ? find_unsampled_context (self, sample->event)
                           : CS_DRAFT_ROOT,
                         sample->moment.time - length);
  else if (clock != CS_RAW_COUNTER && header->version > 1)
    end = MAX (end, trace->reached + length);
  cs_raw_trace_extend (trace, context, end);
}

static void
sample_cb (const CsRawRecord *sample, gpointer user_data)
{
  CsRawThread *self = user_data;
  const CsNode context = sample->type == CS_RAW_KERNEL_SAMPLE
                           ? cs_raw_stacks_find_kernel_context (self->stacks)
                           : cs_raw_stacks_find_context (self->stacks, sample->node);

  cs_stored_thread_add_cost (
    self->stored, (CsDraftCost){ context, sample->event, (double) sample->moment.weight });
  self->thread.totals[sample->event] += (double) sample->moment.weight;
  if (sample->event == self->process->traced_event)
    trace_sample (self, sample, context);
  if (sample->node == CS_RAW_UNSAMPLED)
    self->process->tally->unsampled_cost[sample->event] += (double) sample->moment.weight;
}

static void
close_stacks (CsRawThread *self)
{
  g_clear_pointer (&self->rounds, cs_kernel_rounds_free);
  g_clear_pointer (&self->stacks, cs_raw_stacks_free);
  cs_stored_thread_flush (self->stored);
}

CsRecordedThread
cs_raw_thread_finish (CsRawThread *self)
{
  g_autofree CsRawThread *finished = self;

  g_clear_pointer (&self->rounds, cs_kernel_rounds_free);
  cs_raw_trace_finish (&self->trace);
  close_stacks (self);
  return finished->thread;
}

/* A library's helper thread sleeps for the whole run, which is no cost of the program's. */
static void
add_sample (CsRawThread *self, const CsRawRecord *sample)
{
  CsRawTally *tally = self->process->tally;

  self->thread.is_helper |= cs_raw_stacks_is_helper (self->stacks, sample->node);
  if (sample->moment.weight == 0
      || (sample->type == CS_RAW_BLOCKED_SAMPLE && self->thread.is_helper))
    return;

  cs_kernel_rounds_add (self->rounds, sample);
  if (get_clock (self, sample->event) == CS_RAW_REAL_TIME)
    {
      self->real_time_reached += sample->moment.weight;
      if (self->process->header->version > 1 && sample->type != CS_RAW_BLOCKED_SAMPLE)
        tally->running_time += (double) sample->moment.weight;
    }
  tally->cost[sample->event] += (double) sample->moment.weight;
  if (sample->node != CS_RAW_UNSAMPLED || sample->type == CS_RAW_KERNEL_SAMPLE)
    {
      self->thread.sampled_metrics |= 1U << sample->event;
      tally->n_samples++;
    }
}

void
cs_raw_thread_end (CsRawThread *self, gint64 time)
{
  const int event = cs_sampled_events_find (self->process->events, CS_RAW_REAL_TIME);

  if (self->stacks == NULL)
    return;

  if (self->process->header->version == 1 && event >= 0 && (guint64) time > self->real_time_reached)
    {
      const gint64 rest = time - (gint64) self->real_time_reached;
      const gint64 wait =
        self->wait.node != CS_RAW_UNSAMPLED ? CLAMP (time - self->wait.moment.time, 0, rest) : 0;

      add_sample (self,
                  &(CsRawRecord){ CS_RAW_SAMPLE, event, .moment = { time - wait, rest - wait } });
      add_sample (self, &(CsRawRecord){ CS_RAW_SAMPLE, event, .node = self->wait.node,
                                        .moment = { time, wait } });
    }
  self->thread.end = self->process->header->epoch + time;
  close_stacks (self);
}

static void
start (CsRawThread *self, const CsRawRecord *record)
{
  const gint64 time = record->moment.time;

  cs_raw_thread_end (self, time);
  self->stacks = cs_raw_stacks_new (self->process->draft, self->process->binaries,
                                    cs_raw_record_get_text (record, 0), self->thread.number == 0);
  self->rounds = cs_kernel_rounds_new (sample_cb, self);
  self->real_time_reached = time;
  self->wait.node = CS_RAW_UNSAMPLED;
  if (self->thread.start == 0)
    self->thread.start = self->process->header->epoch + time;
  if (!self->trace.has_begun)
    self->trace.reached = time;
}

static void
set_identity (CsRawThread *self, const CsRawRecord *record)
{
  const char *name = cs_raw_record_get_text (record, 0);
  const gboolean is_own =
    strncmp (name, self->process->header->program, CS_THREAD_NAME_LENGTH) != 0;

  g_strlcpy (self->thread.name, is_own ? name : "", sizeof self->thread.name);
  self->thread.openmp_number = record->identity.openmp_number;
}

static void
add_moment (CsRawThread *self, const CsRawRecord *record)
{
  self->last_time = MAX (self->last_time, record->moment.time);
  self->thread.end = self->process->header->epoch + self->last_time;
  if (record->type == CS_RAW_KERNEL_STACK || record->type == CS_RAW_KERNEL_ROUND)
    cs_kernel_rounds_add (self->rounds, record);
  else if (record->type == CS_RAW_WAIT)
    self->wait = *record;
  else if (record->type == CS_RAW_END)
    close_stacks (self);
  else if (record->type != CS_RAW_START)
    add_sample (self, record);
}

gboolean
cs_raw_thread_add (CsRawThread *self, const CsRawRecord *record)
{
  if (record->type == CS_RAW_START)
    start (self, record);
  if (self->stacks == NULL || !cs_raw_stacks_has_node (self->stacks, record->node)
      || record->event >= self->process->events->len)
    return FALSE;

  if (record->type == CS_RAW_NODE)
    return cs_raw_stacks_add_node (self->stacks, record);

  if (record->type == CS_RAW_MODULE)
    cs_raw_stacks_add_module (self->stacks, record);
  else if (record->type == CS_RAW_IDENTITY)
    set_identity (self, record);
  else
    add_moment (self, record);
  return TRUE;
}

gint64
cs_raw_thread_get_last_time (const CsRawThread *self)
{
  return self->last_time;
}
