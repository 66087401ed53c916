#pragma once

#include "app/cs-page-state.h"

G_BEGIN_DECLS

/* Brings back the columns, their styles and the formulas that the profile in @file had last, and
 * from then on stores each change. Other tabs of the profile share the formulas and styles. A
 * formula that no longer works is reported by the state's "failed". */
void cs_column_memory_attach (CsPageState *state, GFile *file);

G_END_DECLS
