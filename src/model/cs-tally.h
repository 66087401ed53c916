#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A sparse table of sums: many slots with a few operands each, of which one thread touches few.
 * Clearing it visits only the touched slots. */
typedef struct
{
  guint n_operands;
  double *sums;
  guint8 *is_touched;
  guint32 *touched;
  guint32 n_touched;
} CsTally;

CsTally *cs_tally_new (guint32 n_slots, guint n_operands);
void cs_tally_free (CsTally *self);
void cs_tally_clear (CsTally *self);

/* The sums in @slot, one for each operand. */
static inline double *
cs_tally_get (const CsTally *self, guint32 slot)
{
  return self->sums + (gsize) slot * self->n_operands;
}

static inline void
cs_tally_add (CsTally *self, guint32 slot, guint operand, double value)
{
  if (!self->is_touched[slot])
    self->touched[self->n_touched++] = slot;
  self->is_touched[slot] = TRUE;
  cs_tally_get (self, slot)[operand] += value;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsTally, cs_tally_free)

G_END_DECLS
