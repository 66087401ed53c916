#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A pattern for names, with * and ? only. */
typedef struct _CsGlob CsGlob;

CsGlob *cs_glob_new (const char *pattern);
void cs_glob_free (CsGlob *self);

/* The whole of @name must match, with or without its parameter list. */
gboolean cs_glob_matches (const CsGlob *self, const char *name);

/* "f(int) const [libx.so]" becomes "f". */
char *cs_name_dup_without_parameters (const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsGlob, cs_glob_free)

G_END_DECLS
