#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A distance of 1, 2 or 5 times a power of ten. */
typedef struct
{
  int digit;
  int exponent;
} CsRoundStep;

/* The smallest step that is at least @length, which must be positive and finite. */
CsRoundStep cs_round_step_at_least (double length);
CsRoundStep cs_round_step_next (CsRoundStep step);

/* @count steps, as the double nearest to that decimal: 0.3, not 3 * 0.1. */
double cs_round_step_times (CsRoundStep step, double count);

/* Whether round steps can divide a range: its ends are finite and differ by more than noise. */
gboolean cs_round_step_can_divide (double low, double high);

G_END_DECLS
