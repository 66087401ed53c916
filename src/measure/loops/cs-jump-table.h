#pragma once

#include "measure/loops/cs-code.h"

G_BEGIN_DECLS

/* The destinations of a switch. Each is @base + (entry << @shift). */
typedef struct
{
  guint64 address;   /* 0 if it is not known */
  guint64 n_entries; /* likewise */
  guint entry_size;  /* 0 if the destination comes from no table */
  gboolean is_signed;
  guint shift;
  guint64 base;
  guint bound_distance; /* how many instructions before the jump @n_entries was found */
} CsJumpTable;

/* Follows the registers along a @path of instructions that ends with an indirect jump. The table
 * is the same on all paths, but the bound on its index holds only on this one. */
CsJumpTable cs_jump_table_find (CsCode *code, const CsInstruction *const *path, guint length);

gboolean cs_jump_table_read (const CsJumpTable *self,
                             const CsCode *code,
                             guint64 position,
                             guint64 *destination);

G_END_DECLS
