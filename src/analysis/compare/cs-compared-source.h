#pragma once

#include "analysis/compare/cs-matching.h"

G_BEGIN_DECLS

/* The values of two runs in their matched tree, in the unit of the reference. As a source of
 * per-thread values it has those of one side. */
#define CS_TYPE_COMPARED_SOURCE (cs_compared_source_get_type ())
G_DECLARE_FINAL_TYPE (CsComparedSource, cs_compared_source, CS, COMPARED_SOURCE, GObject)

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

CsComparedSource *
cs_compared_source_new (const CsPairing *pairing, CsMatching *matching, CsSide side);

/* Whether that side has per-thread values of its metric. */
gboolean cs_compared_source_has_threads (const CsComparedSource *self);

G_END_DECLS
