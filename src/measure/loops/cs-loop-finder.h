#pragma once

#include "measure/loops/cs-loop-place.h"

G_BEGIN_DECLS

/* Says which loops lie around an address of a binary. It reads each function, and places each loop,
 * when first asked about it. For one thread at a time. */
typedef struct _CsLoopFinder CsLoopFinder;

/* The biases are what to add to an address of @elf to get one of the CsElfSymbol @symbols, and one
 * of @debug_info. */
CsLoopFinder *cs_loop_finder_new (Elf *elf,
                                  GArray *symbols,
                                  guint64 symbol_bias,
                                  CsDebugInfo *debug_info,
                                  guint64 debug_bias);
void cs_loop_finder_free (CsLoopFinder *self);

/* The CsLoopPlace of each loop around @address, from the outside in. @functions are the
 * CsDebugFunction there. Code without DWARF has none: without lines, loops cannot be told from
 * each other or from their copies. */
GArray *cs_loop_finder_dup_loops (CsLoopFinder *self, guint64 address, const GArray *functions);

G_END_DECLS
