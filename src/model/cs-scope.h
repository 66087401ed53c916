#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  CS_KIND_ROOT,
  CS_KIND_ENTRY,
  CS_KIND_FUNCTION,
  CS_KIND_INLINED,
  CS_KIND_INLINED_REGION, /* inlined code without a call: its cost also counts in its host */
  CS_KIND_INSTRUCTION,
  CS_KIND_LOOP,
  CS_KIND_LINE,
  CS_KIND_MODULE,
  CS_KIND_FILE,
  CS_KIND_CALL,
  CS_KIND_OTHER, /* the cost that no other row of a view has */
} CsKind;

typedef struct _CsSymbols CsSymbols;

/* What a row stands for. The strings are valid UTF-8, never NULL, and belong to the tree.
 * An unknown string is empty and an unknown line is 0. */
typedef struct
{
  CsKind kind;
  const char *procedure; /* for a loop or line, the enclosing procedure */
  const char *module;
  const char *file; /* the definition, or the place of a loop or line */
  guint32 line;
  const char *call_file;
  guint32 call_line;
  CsSymbols *symbols; /* the table that has its procedure, or NULL */
} CsScope;

/* The word for @kind in machine formats. */
const char *cs_kind_to_string (CsKind kind);

/* Frames are what a call stack is made of; their exclusive costs add up to the total. */
static inline gboolean
cs_kind_is_frame (CsKind kind)
{
  return kind == CS_KIND_FUNCTION || kind == CS_KIND_INLINED || kind == CS_KIND_INSTRUCTION;
}

/* Whether rows of @kind stand for code. Other rows have no source and no module. */
static inline gboolean
cs_kind_is_code (CsKind kind)
{
  return kind != CS_KIND_ROOT && kind != CS_KIND_ENTRY && kind != CS_KIND_OTHER;
}

static inline gboolean
cs_kind_is_statement (CsKind kind)
{
  return kind == CS_KIND_LOOP || kind == CS_KIND_LINE;
}

/* "solve", "solver.c: 12" or "loop at solver.c: 12". */
char *cs_scope_dup_name (const CsScope *self);

/* Whether a procedure called @name stands for a state, as "<omp idle>" does, and not for code. */
gboolean cs_name_is_placeholder (const char *name);

/* The part of @path after its last slash, without a copy. */
const char *cs_path_get_base (const char *path);

G_END_DECLS
