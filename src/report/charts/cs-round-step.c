#include "report/charts/cs-round-step.h"

#include <math.h>

CsRoundStep
cs_round_step_at_least (double length)
{
  CsRoundStep step = { 1, (int) floor (log10 (length)) };

  while (cs_round_step_times (step, 1) < length)
    step = cs_round_step_next (step);
  return step;
}

CsRoundStep
cs_round_step_next (CsRoundStep step)
{
  if (step.digit == 5)
    return (CsRoundStep){ 1, step.exponent + 1 };
  return (CsRoundStep){ step.digit == 1 ? 2 : 5, step.exponent };
}

double
cs_round_step_times (CsRoundStep step, double count)
{
  /* Adding zero turns -0 into 0. */
  const double digits = count * step.digit + 0.0;

  return step.exponent < 0 ? digits / pow (10, -step.exponent) : digits * pow (10, step.exponent);
}

gboolean
cs_round_step_can_divide (double low, double high)
{
  const double size = fmax (fabs (low), fabs (high));

  return size < 1e301 && high - low > fmax (1e-9 * size, 1e-280);
}
