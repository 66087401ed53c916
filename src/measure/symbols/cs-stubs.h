#pragma once

#include <gelf.h>
#include <glib.h>

G_BEGIN_DECLS

/* A stub in a procedure linkage table. Linkers give these no symbols. */
typedef struct
{
  guint64 start;
  guint64 end;
  const char *target; /* the symbol that it jumps to, or NULL if a resolver chooses that */
  guint64 resolver;   /* the address of that resolver */
} CsStub;

/* Each CsStub of @elf, if it is for x86-64 or AArch64. The strings belong to @elf. */
GArray *cs_stubs_find (Elf *elf);

/* The jump target of the function from @start to @end, if it is only a jump; otherwise 0. */
guint64 cs_stub_find_jump_target (Elf *elf, guint64 start, guint64 end);

G_END_DECLS
