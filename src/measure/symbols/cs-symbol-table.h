#pragma once

#include <elfutils/libdwfl.h>

#include "measure/symbols/cs-address-ranges.h"

G_BEGIN_DECLS

typedef struct
{
  CsAddressRange range;
  const char *name; /* it belongs to the module */
  const char *file; /* the source file of a local symbol, or empty */
  gboolean is_local;
  gboolean is_stub;  /* in the procedure linkage table, for the function of that name */
  gboolean is_intel; /* of a Fortran module, in the mangling of Intel's compilers */
} CsElfSymbol;

/* A module's functions and stubs, sorted by address. libdwfl's own search goes through all of them
 * for each address. */
GArray *cs_symbol_table_new (Dwfl_Module *module);

/* The function that holds @address, or NULL. One written in assembly may have no size, and is found
 * by its start, @function_start. */
const CsElfSymbol *cs_symbol_table_find (GArray *table, guint64 address, guint64 function_start);

char *cs_elf_symbol_dup_name (const CsElfSymbol *symbol);

G_END_DECLS
