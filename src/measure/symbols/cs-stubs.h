#pragma once

#include <gelf.h>
#include <glib.h>

G_BEGIN_DECLS

/* Linkers give no symbols to the stubs of a procedure linkage table. */
typedef struct
{
  guint64 start;
  guint64 end;
  const char *target; /* the symbol that it jumps to, or NULL if a resolver chooses that */
  guint64 resolver;   /* the address of that */
} CsStub;

/* Each CsStub of @elf, if it is for x86-64 or AArch64. The strings are its own. */
GArray *cs_stubs_find (Elf *elf);

/* Where the function from @start to @end goes if it is only a jump; otherwise 0. */
guint64 cs_stub_find_jump_target (Elf *elf, guint64 start, guint64 end);

G_END_DECLS
