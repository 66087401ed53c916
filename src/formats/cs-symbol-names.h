#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The OpenMP construct that a compiler made into a function, as far as its symbol shows. */
typedef enum
{
  CS_OUTLINED_NOTHING,
  CS_OUTLINED_REGION, /* or a task, if the compiler names both alike */
  CS_OUTLINED_TASK,
} CsOutlined;

/* Whether @symbol spells out the scopes of a function, in C++ or in Fortran. */
gboolean cs_symbol_is_mangled (const char *symbol);

/* A symbol's name in the source: demangled, and without the suffixes that the compiler gives to
 * pieces and copies of a function. If an OpenMP region's symbol names no function, the result
 * begins with @file. */
char *cs_symbol_dup_name (const char *symbol, const char *file);

CsOutlined cs_symbol_get_outlined (const char *symbol);

/* A name such as "step (OpenMP region 2)". @symbol is the body's symbol, and @enclosing names the
 * function that it came from. If @number is 0, it is taken from the symbol. */
char *cs_outlined_dup_name (const char *symbol, const char *enclosing, guint number);

G_END_DECLS
