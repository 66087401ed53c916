#pragma once

#include "measure/loops/cs-loop-place.h"

G_BEGIN_DECLS

/* Finds the loops around an address in a binary. It reads each function, and locates each loop in
 * the source, on first use. For one thread at a time. */
typedef struct _CsLoopFinder CsLoopFinder;

/* Adding @symbol_bias to an address of @elf gives an address in @symbols, an array of CsElfSymbol.
 * Adding @debug_bias gives an address in @debug_info. */
CsLoopFinder *cs_loop_finder_new (Elf *elf,
                                  GArray *symbols,
                                  guint64 symbol_bias,
                                  CsDebugInfo *debug_info,
                                  guint64 debug_bias);
void cs_loop_finder_free (CsLoopFinder *self);

/* The CsLoopPlace of each loop around @address, outermost first. @functions has each
 * CsDebugFunction there. Code without DWARF has no loops, since without lines they cannot be told
 * from each other or from their copies. */
GArray *cs_loop_finder_dup_loops (CsLoopFinder *self, guint64 address, const GArray *functions);

G_END_DECLS
