#pragma once

#include <elfutils/libdw.h>

#include "measure/loops/cs-code.h"

G_BEGIN_DECLS

/* Finds the calls in a binary that never return. The code after such a call is unrelated to it, so
 * an edge to that code could close a false loop. */
typedef struct _CsDeadEnds CsDeadEnds;

/* The addresses in the table of CsElfSymbol are those of @code plus @symbol_bias. */
CsDeadEnds *cs_dead_ends_new (CsCode *code, GArray *symbols, guint64 symbol_bias);
void cs_dead_ends_free (CsDeadEnds *self);

/* Notes what DWARF says of the calls in @function. Its addresses are the code's plus @bias. */
void cs_dead_ends_read_call_sites (CsDeadEnds *self, Dwarf_Die *function, guint64 bias);

/* The linkage name of the callee of @call, or NULL. */
const char *cs_dead_ends_name_callee (const CsDeadEnds *self, const CsInstruction *call);

/* A CsDeadEndFunc. */
gboolean cs_is_dead_end (const CsInstruction *call, gpointer dead_ends);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsDeadEnds, cs_dead_ends_free)

G_END_DECLS
