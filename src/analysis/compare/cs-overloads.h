#pragma once

#include "analysis/compare/cs-pairing.h"

G_BEGIN_DECLS

/* The names to use in a comparison for functions with a CsSignature. A report can distinguish only
 * the overloads that it contains, so the names must be chosen from both runs together. If the two
 * tools spell names differently, all overloads count as one function. */
typedef struct _CsOverloads CsOverloads;

/* The arguments must outlive the result and the names that it returns. */
CsOverloads *cs_overloads_new (const CsExperiment *ref, const CsExperiment *dev);
void cs_overloads_free (CsOverloads *self);

/* @scope with the name and the module to use for matching and display. */
CsScope cs_overloads_adapt (const CsOverloads *self, CsSide side, CsScope scope);

/* The name with parameters. NULL if there is none, or if the other run cannot distinguish the
 * overloads. */
const char *cs_overloads_get_full_name (const CsOverloads *self, CsSide side, const CsScope *scope);

/* Whether the functions of two runs can be matched only by their plain names. */
gboolean cs_tools_spell_differently (const CsExperimentInfo *a, const CsExperimentInfo *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsOverloads, cs_overloads_free)

G_END_DECLS
