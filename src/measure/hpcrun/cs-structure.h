#pragma once

#include "measure/database/cs-draft.h"

G_BEGIN_DECLS

/* A function, loop, line or inlined function of a structure file. */
typedef struct _CsStructureScope CsStructureScope;

struct _CsStructureScope
{
  const CsStructureScope *parent; /* NULL for a function */
  guint function;                 /* the enclosing function, by its position in the file */
  CsDraftStep step;
};

typedef struct
{
  const CsStructureScope *site;
  guint callee;
} CsStructureCall;

/* What hpcstruct has found in one binary. It never changes, so any thread may use it. */
typedef struct _CsStructure CsStructure;

/* The path of the binary that the structure file at @path describes. */
char *cs_structure_read_module (const char *path, GError **error);

/* The structure's functions get @module, which must outlive it. */
CsStructure *cs_structure_read (const char *path, const char *module, GError **error);
void cs_structure_free (CsStructure *self);

/* The line that holds @address, or NULL. */
const CsStructureScope *cs_structure_find (const CsStructure *self, guint64 address);

guint cs_structure_get_n_functions (const CsStructure *self);

/* Each CsStructureCall, or NULL if the file has no information about calls. */
const GArray *cs_structure_get_calls (const CsStructure *self);

/* Appends the steps from its function down to @scope. */
void cs_structure_scope_add_steps (const CsStructureScope *scope, GArray *steps);

G_END_DECLS
