#pragma once

#include "analysis/compare/cs-pairing.h"

G_BEGIN_DECLS

/* What functions with a CsSignature are called in a comparison. A report can only name the
 * overloads that it has itself, so their names must be settled with both runs at hand. Between
 * tools that spell names differently, all overloads are one function. */
typedef struct _CsOverloads CsOverloads;

/* The arguments must outlast the result and the names that it gives. */
CsOverloads *cs_overloads_new (const CsExperiment *ref, const CsExperiment *dev);
void cs_overloads_free (CsOverloads *self);

/* @scope with the name and the module to match and show it by. */
CsScope cs_overloads_adapt (const CsOverloads *self, CsSide side, CsScope scope);

/* NULL if it has none, or if the other run cannot tell it from its overloads. */
const char *cs_overloads_get_full_name (const CsOverloads *self, CsSide side, const CsScope *scope);

/* Whether only the plain names of two runs' functions can be matched. */
gboolean cs_tools_spell_differently (const CsExperimentInfo *a, const CsExperimentInfo *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsOverloads, cs_overloads_free)

G_END_DECLS
