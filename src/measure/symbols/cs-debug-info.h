#pragma once

#include <elfutils/libdw.h>
#include <glib.h>

G_BEGIN_DECLS

/* A source location. An unknown file is empty, and an unknown line is 0. */
typedef struct
{
  const char *file;
  guint32 line;
} CsSourcePlace;

typedef struct
{
  const char *name;
  gboolean is_name_qualified; /* with its scopes, and so at least as good as a symbol's */
  CsSourcePlace definition;
  CsSourcePlace place;    /* of the address, or of the call to the next function */
  gconstpointer instance; /* distinguishes this copy of the function from all others */
  gboolean is_outlined;   /* it is the body of an OpenMP construct */
  gboolean is_outlined_by_clang;
  gboolean is_fortran;
} CsDebugFunction;

/* A row of the line table. It applies up to the next row's address. */
typedef struct
{
  guint64 address;
  CsSourcePlace place;
  gboolean is_statement;
} CsLineRow;

/* What one module's DWARF says of its addresses. Each unit is indexed when it is first asked about,
 * without .debug_aranges, which Clang leaves out. */
typedef struct _CsDebugInfo CsDebugInfo;

/* Names and paths are kept in @strings. */
CsDebugInfo *cs_debug_info_new (Dwarf *dwarf, GStringChunk *strings);
void cs_debug_info_free (CsDebugInfo *self);

/* The CsDebugFunction that holds @address, followed by those inlined into it there. The first is
 * always present, though it may be empty. */
GArray *cs_debug_info_dup_functions (CsDebugInfo *self, guint64 address);

/* The entry of the function that holds @address and is not inlined, or NULL. */
Dwarf_Die *cs_debug_info_find_function (CsDebugInfo *self, guint64 address);

/* The linkage name of @die, or else its name. */
const char *cs_debug_info_get_symbol (Dwarf_Die *die);

/* Appends each CsLineRow from @start to @end, which lie in one function. */
void cs_debug_info_add_rows (CsDebugInfo *self, guint64 start, guint64 end, GArray *rows);

G_END_DECLS
