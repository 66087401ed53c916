#pragma once

#include "analysis/compare/cs-matching.h"

G_BEGIN_DECLS

/* How a comparison numbers its inputs. */

static inline CsInput
cs_get_compared_input (CsSide side, CsCost cost)
{
  return 2 * side + cost;
}

/* Where figures of spread are compared, they have the inputs after those of the sums. */
#define CS_FIRST_FIGURE_INPUT (2 * CS_N_SIDES)

static inline CsSide
cs_compared_input_get_side (CsInput input)
{
  return input / 2;
}

static inline CsCost
cs_compared_input_get_cost (CsInput input)
{
  return input % 2;
}

G_END_DECLS
