#include "measure/recording/cs-raw-thread.h"

#include "measure/recording/cs-raw-stacks.h"
#include "measure/recording/cs-sampled-event.h"

/* A gap in the trace that is this many times shorter than the sample after it is the timer's. */
#define JITTER_RATIO 100

struct _CsRawThread
{
  CsRawProcess *process;
  CsDraftThread *thread;
  GHashTable *cost_positions; /* plus 1, by context and event */
  CsRawStacks *stacks;        /* NULL unless it has started and not ended */
  gint64 last_time;
  guint64 real_time_reached; /* its start plus the real time that its samples have */
  gint64 traced_time;
  CsRawRecord wait;
};

CsRawThread *
cs_raw_thread_new (CsRawProcess *process, guint32 number)
{
  const CsRawHeader *header = process->header;
  CsRawThread *self = g_new0 (CsRawThread, 1);

  self->process = process;
  self->cost_positions = g_hash_table_new (NULL, NULL);
  self->thread = cs_draft_add_thread (process->draft, header->host);
  self->thread->rank = header->rank;
  self->thread->process_start = header->epoch + header->start_time;
  self->thread->process = header->process;
  self->thread->number = number;
  self->thread->program = cs_symbols_add_string (process->draft->symbols, header->program);
  return self;
}

void
cs_raw_thread_free (CsRawThread *self)
{
  g_hash_table_unref (self->cost_positions);
  g_clear_pointer (&self->stacks, cs_raw_stacks_free);
  g_free (self);
}

static CsRawClock
get_clock (const CsRawThread *self, guint event)
{
  return g_array_index (self->process->events, CsSampledEvent, event).clock;
}

static void
add_cost (CsRawThread *self, CsDraftCost cost)
{
  GArray *costs = self->thread->costs;
  gpointer key = GSIZE_TO_POINTER ((gsize) cost.context * CS_RAW_MAX_EVENTS + cost.metric);
  const guint position = GPOINTER_TO_UINT (g_hash_table_lookup (self->cost_positions, key));

  if (position != 0)
    g_array_index (costs, CsDraftCost, position - 1).amount += cost.amount;
  else
    g_hash_table_insert (self->cost_positions, key,
                         GUINT_TO_POINTER (g_array_append_val (costs, cost)->len));
}

/* Traces the thread in @context from where its trace has come to, up to @end. */
static void
extend_trace (CsRawThread *self, CsDraftId context, gint64 end)
{
  GArray *trace = self->thread->trace;
  const CsDraftMoment stop = { self->process->header->epoch + end, CS_DRAFT_ROOT };
  const CsDraftMoment start = { self->process->header->epoch + self->traced_time, context };

  if (end <= self->traced_time)
    return;

  g_array_set_size (trace, MAX (trace->len, 1) - 1);
  if (trace->len == 0 || g_array_index (trace, CsDraftMoment, trace->len - 1).context != context)
    g_array_append_val (trace, start);
  g_array_append_val (trace, stop);
  self->traced_time = end;
}

/* A sample stands for the time before it. In what its weight leaves over, a thread on the CPU's
 * clock was not running. */
static void
trace_sample (CsRawThread *self, const CsRawRecord *sample, CsDraftId context)
{
  const CsRawClock clock = get_clock (self, sample->event);
  const gint64 length = (gint64) sample->moment.weight;
  const gint64 start = clock != CS_RAW_COUNTER ? sample->moment.time - length : self->traced_time;

  if (self->thread->trace->len == 0)
    self->traced_time = MAX (start, 0);
  if (start - self->traced_time > length / JITTER_RATIO)
    extend_trace (self,
                  clock == CS_RAW_REAL_TIME
                    ? cs_raw_stacks_find_context (self->stacks, CS_RAW_UNSAMPLED)
                    : CS_DRAFT_ROOT,
                  start);
  extend_trace (self, context, sample->moment.time);
}

static void
add_sample (CsRawThread *self, const CsRawRecord *sample)
{
  CsRawTally *tally = self->process->tally;
  CsDraftId context;

  if (sample->moment.weight == 0)
    return;

  context = cs_raw_stacks_find_context (self->stacks, sample->node);
  add_cost (self, (CsDraftCost){ context, sample->event, sample->moment.weight });
  if (sample->event == self->process->traced_event)
    trace_sample (self, sample, context);
  if (get_clock (self, sample->event) == CS_RAW_REAL_TIME)
    self->real_time_reached += sample->moment.weight;
  tally->cost[sample->event] += (double) sample->moment.weight;
  if (sample->node == CS_RAW_UNSAMPLED)
    tally->unsampled_cost[sample->event] += (double) sample->moment.weight;
  else
    {
      self->thread->sampled_metrics |= 1U << sample->event;
      tally->n_samples++;
    }
}

void
cs_raw_thread_end (CsRawThread *self, gint64 time)
{
  const int event = cs_sampled_events_find (self->process->events, CS_RAW_REAL_TIME);

  if (self->stacks != NULL && event >= 0 && (guint64) time > self->real_time_reached)
    {
      const gint64 rest = time - (gint64) self->real_time_reached;
      const gint64 wait =
        self->wait.node != CS_RAW_UNSAMPLED ? CLAMP (time - self->wait.moment.time, 0, rest) : 0;

      add_sample (self, &(CsRawRecord){ .event = event, .moment = { time - wait, rest - wait } });
      add_sample (
        self, &(CsRawRecord){ .event = event, .node = self->wait.node, .moment = { time, wait } });
    }
  g_clear_pointer (&self->stacks, cs_raw_stacks_free);
}

static void
start (CsRawThread *self, gint64 time)
{
  cs_raw_thread_end (self, time);
  self->stacks =
    cs_raw_stacks_new (self->process->draft, self->process->binaries, self->thread->number == 0);
  self->real_time_reached = time;
  self->wait.node = CS_RAW_UNSAMPLED;
  if (self->thread->trace->len == 0)
    self->traced_time = time;
}

gboolean
cs_raw_thread_add (CsRawThread *self, const CsRawRecord *record, const char *text)
{
  if (record->type == CS_RAW_START)
    start (self, record->moment.time);
  if (self->stacks == NULL || !cs_raw_stacks_has_node (self->stacks, record->node)
      || record->event >= self->process->events->len)
    return FALSE;

  if (record->type == CS_RAW_NODE)
    return cs_raw_stacks_add_node (self->stacks, record);

  if (record->type == CS_RAW_MODULE)
    cs_raw_stacks_add_module (self->stacks, record, text);
  else
    self->last_time = record->moment.time;

  self->thread->end = self->process->header->epoch + self->last_time;
  if (self->thread->start == 0)
    self->thread->start = self->thread->end;

  if (record->type == CS_RAW_SAMPLE)
    add_sample (self, record);
  else if (record->type == CS_RAW_WAIT)
    self->wait = *record;
  else if (record->type == CS_RAW_END)
    g_clear_pointer (&self->stacks, cs_raw_stacks_free);
  return TRUE;
}

gint64
cs_raw_thread_get_last_time (const CsRawThread *self)
{
  return self->last_time;
}
