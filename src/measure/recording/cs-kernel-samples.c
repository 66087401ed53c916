#include "measure/recording/cs-kernel-samples.h"

/* One without a context has the running thread's stacks before and after it. */
typedef struct
{
  CsPlacedSample sample;
  guint32 before;
  guint32 after;
} Held;

struct _CsKernelSamples
{
  CsRawStacks *stacks;
  CsPlacedSampleFunc func;
  gpointer user_data;
  GArray *held;
  guint n_followed; /* of those, how many came before the last node */
  guint32 last_node;
};

CsKernelSamples *
cs_kernel_samples_new (CsRawStacks *stacks, CsPlacedSampleFunc func, gpointer user_data)
{
  CsKernelSamples *self = g_new (CsKernelSamples, 1);

  *self = (CsKernelSamples){ stacks, func, user_data, g_array_new (FALSE, FALSE, sizeof (Held)) };
  return self;
}

static void
release (CsKernelSamples *self, guint32 kernel_node)
{
  for (guint i = 0; i < self->held->len; i++)
    {
      Held *held = &g_array_index (self->held, Held, i);

      if (held->sample.context == CS_DRAFT_ROOT)
        held->sample.context =
          kernel_node != CS_RAW_UNSAMPLED
            ? cs_raw_stacks_find_context (self->stacks, kernel_node)
            : cs_raw_stacks_find_kernel_context (self->stacks, held->before, held->after);
      self->func (&held->sample, self->user_data);
    }
  g_array_set_size (self->held, 0);
  self->n_followed = 0;
}

void
cs_kernel_samples_free (CsKernelSamples *self)
{
  release (self, CS_RAW_UNSAMPLED);
  g_array_unref (self->held);
  g_free (self);
}

void
cs_kernel_samples_add (CsKernelSamples *self, const CsRawRecord *record)
{
  Held held = { { CS_DRAFT_ROOT, record->event, record->moment.time, record->moment.weight },
                self->last_node };

  if (record->type == CS_RAW_KERNEL_STACK)
    {
      release (self, record->node);
      return;
    }

  if (record->type != CS_RAW_KERNEL_SAMPLE)
    held.sample.context = cs_raw_stacks_find_context (self->stacks, record->node);
  else if (record->node != CS_RAW_UNSAMPLED)
    held.sample.context =
      cs_raw_stacks_find_kernel_context (self->stacks, self->last_node, record->node);

  if (record->type == CS_RAW_SAMPLE && record->node != CS_RAW_UNSAMPLED)
    {
      self->last_node = record->node;
      for (; self->n_followed < self->held->len; self->n_followed++)
        g_array_index (self->held, Held, self->n_followed).after = record->node;
    }

  if (self->held->len == 0 && held.sample.context != CS_DRAFT_ROOT)
    self->func (&held.sample, self->user_data);
  else
    g_array_append_val (self->held, held);
}
