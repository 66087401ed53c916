#include "model/cs-tally.h"

#include <string.h>

CsTally *
cs_tally_new (guint32 n_slots, guint n_operands)
{
  CsTally *self = g_new0 (CsTally, 1);

  self->n_operands = n_operands;
  self->sums = g_new0 (double, (gsize) n_slots *n_operands + 1);
  self->is_touched = g_new0 (guint8, n_slots);
  self->touched = g_new (guint32, n_slots);
  return self;
}

void
cs_tally_free (CsTally *self)
{
  g_free (self->sums);
  g_free (self->is_touched);
  g_free (self->touched);
  g_free (self);
}

void
cs_tally_clear (CsTally *self)
{
  for (guint32 i = 0; i < self->n_touched; i++)
    {
      self->is_touched[self->touched[i]] = FALSE;
      memset (cs_tally_get (self, self->touched[i]), 0, self->n_operands * sizeof (double));
    }
  self->n_touched = 0;
}
