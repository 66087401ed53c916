#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* What a compiler made a function of, as far as its symbol tells. */
typedef enum
{
  CS_OUTLINED_NOTHING,
  CS_OUTLINED_REGION, /* or a task, where the compiler names both alike */
  CS_OUTLINED_TASK,
} CsOutlined;

/* Whether @symbol spells out the scopes of a function, in C++ or in Fortran. */
gboolean cs_symbol_is_mangled (const char *symbol);

/* The name in the source: demangled, and without what the compiler adds to its pieces and copies of
 * a function. The body of an OpenMP region whose symbol names no function begins with @file. */
char *cs_symbol_dup_name (const char *symbol, const char *file);

CsOutlined cs_symbol_get_outlined (const char *symbol);

/* "step (OpenMP region 2)". @symbol is the body's own, and @enclosing the name of the function that
 * it was taken from. If @number is 0, the symbol gives it. */
char *cs_outlined_dup_name (const char *symbol, const char *enclosing, guint number);

G_END_DECLS
