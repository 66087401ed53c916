#pragma once

#include <elfutils/libdwfl.h>

#include "measure/symbols/cs-address-ranges.h"

G_BEGIN_DECLS

typedef struct
{
  CsAddressRange range;
  const char *name; /* it belongs to the module */
  gboolean is_local;
} CsElfSymbol;

/* A module's functions, sorted: libdwfl's own search goes through all of them for each address. */
GArray *cs_symbol_table_new (Dwfl_Module *module);

/* NULL if no function holds @address. One written in assembly may have no size, and is known by
 * beginning at @function_start. */
const CsElfSymbol *cs_symbol_table_find (GArray *table, guint64 address, guint64 function_start);

gboolean cs_symbol_is_mangled (const char *symbol);

/* The name in the source: demangled, and without what the compiler adds to its pieces and copies of
 * a function. */
char *cs_symbol_dup_name (const char *symbol);

G_END_DECLS
