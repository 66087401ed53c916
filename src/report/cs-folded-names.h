#pragma once

#include "model/cs-symbols.h"

G_BEGIN_DECLS

/* @name with its C++ template arguments and parameters folded: "std::vector<…>::push_back(…)".
 * Words that distinguish it from other procedures of @symbols (optional) are kept:
 * "forall<…Stress…>(…)". */
char *cs_name_dup_folded (const char *name, CsSymbols *symbols);

/* Folding the first name takes a pass over all @symbols. This makes that pass in advance, for a
 * worker thread. */
void cs_symbols_prepare_folding (CsSymbols *symbols);

G_END_DECLS
