#include "measure/recording/cs-kernel-rounds.h"

/* A round without stacks takes the last one before it, unless that is older than this. */
#define RECENT (CS_NANOSECONDS / 4)

/* If a round finds no stack in the kernel during this much time in user code, which is most of its
 * time, then the thread made no system calls to speak of. A shorter search sees too few ticks. */
#define LONG_SEARCH (CS_NANOSECONDS / 10)
#define USER_TO_KERNEL_RATIO 3

struct _CsKernelRounds
{
  CsSampleFunc func;
  gpointer user_data;
  GArray *samples; /* from the round's first in the kernel on */
  GArray *stacks;
  CsRawRecord last_stack;
};

/* How far one event's time in the kernel has been handed out. */
typedef struct
{
  double scale; /* from the stacks' weights to its own */
  guint stack;
  double left; /* of that stack's part */
} Share;

CsKernelRounds *
cs_kernel_rounds_new (CsSampleFunc func, gpointer user_data)
{
  CsKernelRounds *self = g_new (CsKernelRounds, 1);

  *self = (CsKernelRounds){ func, user_data, g_array_new (FALSE, FALSE, sizeof (CsRawRecord)),
                            g_array_new (FALSE, FALSE, sizeof (CsRawRecord)) };
  return self;
}

static const CsRawRecord *
get_record (const GArray *records, guint position)
{
  return &g_array_index (records, CsRawRecord, position);
}

static void
divide (const CsKernelRounds *self, const CsRawRecord *sample, Share *share)
{
  for (guint64 rest = sample->moment.weight; rest > 0;)
    {
      const gboolean takes_rest =
        share->stack + 1 == self->stacks->len || share->left >= (double) rest;
      CsRawRecord part = { CS_RAW_SAMPLE, sample->event,
                           .node = get_record (self->stacks, share->stack)->node,
                           .moment.weight = takes_rest ? rest : MIN ((guint64) share->left, rest) };

      rest -= part.moment.weight;
      part.moment.time = sample->moment.time - (gint64) rest;
      share->left =
        takes_rest
          ? share->left - (double) part.moment.weight
          : share->scale * (double) get_record (self->stacks, ++share->stack)->moment.weight;
      if (part.moment.weight > 0)
        self->func (&part, self->user_data);
    }
}

static void
find_shares (const CsKernelRounds *self, Share shares[CS_RAW_MAX_EVENTS])
{
  double found = 0;

  for (guint i = 0; i < self->stacks->len; i++)
    found += (double) get_record (self->stacks, i)->moment.weight;

  for (guint i = 0; found > 0 && i < self->samples->len; i++)
    {
      const CsRawRecord *sample = get_record (self->samples, i);
      Share *share = &shares[sample->event];

      if (sample->type == CS_RAW_KERNEL_SAMPLE)
        share->scale += (double) sample->moment.weight / found;
      share->left = share->scale * (double) get_record (self->stacks, 0)->moment.weight;
    }
}

static gboolean
was_only_interrupted (const CsKernelRounds *self)
{
  guint64 user = 0;
  guint64 kernel = 0;

  for (guint i = 0; i < self->samples->len; i++)
    {
      const CsRawRecord *sample = get_record (self->samples, i);

      if (sample->event != get_record (self->samples, 0)->event)
        continue;
      user += sample->type == CS_RAW_SAMPLE ? sample->moment.weight : 0;
      kernel += sample->type == CS_RAW_KERNEL_SAMPLE ? sample->moment.weight : 0;
    }
  return user >= LONG_SEARCH && user >= USER_TO_KERNEL_RATIO * kernel;
}

/* Interrupts and context switches count for the code that they interrupted. */
static void
give_to_next_samples (CsKernelRounds *self)
{
  const CsRawRecord *next[CS_RAW_MAX_EVENTS] = { NULL };

  for (guint i = self->samples->len; i-- > 0;)
    {
      CsRawRecord *sample = &g_array_index (self->samples, CsRawRecord, i);

      if (sample->type == CS_RAW_SAMPLE)
        next[sample->event] = sample;
      else if (sample->type == CS_RAW_KERNEL_SAMPLE && next[sample->event] != NULL)
        {
          sample->type = CS_RAW_SAMPLE;
          sample->node = next[sample->event]->node;
        }
    }
}

static void
end_round (CsKernelRounds *self)
{
  Share shares[CS_RAW_MAX_EVENTS] = { 0 };

  if (self->stacks->len == 0 && was_only_interrupted (self))
    give_to_next_samples (self);
  if (self->stacks->len == 0 && self->samples->len > 0 && self->last_stack.node != CS_RAW_UNSAMPLED
      && get_record (self->samples, 0)->moment.time - self->last_stack.moment.time < RECENT)
    g_array_append_val (self->stacks, self->last_stack);

  find_shares (self, shares);
  for (guint i = 0; i < self->samples->len; i++)
    {
      const CsRawRecord *sample = get_record (self->samples, i);

      if (sample->type == CS_RAW_KERNEL_SAMPLE && self->stacks->len > 0)
        divide (self, sample, &shares[sample->event]);
      else
        self->func (sample, self->user_data);
    }
  g_array_set_size (self->samples, 0);
  g_array_set_size (self->stacks, 0);
}

void
cs_kernel_rounds_free (CsKernelRounds *self)
{
  end_round (self);
  g_array_unref (self->samples);
  g_array_unref (self->stacks);
  g_free (self);
}

void
cs_kernel_rounds_add (CsKernelRounds *self, const CsRawRecord *record)
{
  if (record->type == CS_RAW_KERNEL_ROUND)
    end_round (self);
  else if (record->type == CS_RAW_KERNEL_STACK)
    {
      self->last_stack = *record;
      g_array_append_vals (self->stacks, record, 1);
    }
  else if (record->type == CS_RAW_KERNEL_SAMPLE || self->samples->len > 0)
    g_array_append_vals (self->samples, record, 1);
  else
    self->func (record, self->user_data);
}
