#pragma once

#include "analysis/compare/cs-pairing.h"

G_BEGIN_DECLS

/* The procedures and files of two runs in one table, where equal ids mean the same thing. */
typedef struct
{
  CsSymbols *symbols;
  CsProcedureId *procedures[CS_N_SIDES]; /* by that run's own id */
  CsStringId *files[CS_N_SIDES];         /* likewise */
} CsMatchedSymbols;

/* Adds the symbols of both runs to the table in @self. */
void
cs_matched_symbols_fill (CsMatchedSymbols *self, const CsExperiment *ref, const CsExperiment *dev);
void cs_matched_symbols_clear (CsMatchedSymbols *self);

G_END_DECLS
