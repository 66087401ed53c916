#pragma once

#include "model/cs-scope.h"

G_BEGIN_DECLS

/* A pattern for names, with * and ? only. */
typedef struct _CsGlob CsGlob;

CsGlob *cs_glob_new (const char *pattern);
void cs_glob_free (CsGlob *self);

/* The whole of @name must match, with or without its return type and its parameter list. */
gboolean cs_glob_matches (const CsGlob *self, const char *name);

/* Matches by name. A line, loop, file or module also matches by the path or base name of its file
 * or module. */
gboolean cs_glob_matches_scope (const CsGlob *self, const CsScope *scope);

/* "f(int) const [libx.so]" becomes "f". */
char *cs_name_dup_without_parameters (const char *name);

/* The part of a function's name that all tools spell alike: "void f(int) C" becomes "f", and
 * "PMPI_Wait" becomes "MPI_Wait". */
char *cs_name_dup_plain (const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsGlob, cs_glob_free)

G_END_DECLS
