#pragma once

#include "model/cs-symbols.h"

G_BEGIN_DECLS

/* @name with its C++ template arguments and parameters folded: "std::vector<…>::push_back(…)". The
 * words that tell it from other procedures of @symbols (optional) stay: "forall<…Stress…>(…)". */
char *cs_name_dup_folded (const char *name, CsSymbols *symbols);

/* The first such name goes through all of @symbols. This does that ahead, in a worker thread. */
void cs_symbols_prepare_folding (CsSymbols *symbols);

G_END_DECLS
