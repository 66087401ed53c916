#pragma once

#include "measure/symbols/cs-binary.h"

G_BEGIN_DECLS

/* The binaries of one run, each read once. Any thread may get one. */
typedef struct _CsBinaries CsBinaries;

CsBinaries *cs_binaries_new (void);
void cs_binaries_free (CsBinaries *self);

/* The arguments are those of a CsBinaryIdentity. */
CsBinary *cs_binaries_get (CsBinaries *self,
                           const char *path,
                           const char *build_id,
                           guint64 size,
                           gint64 modified);

/* Adds warnings about missing names or lines, for the binaries that were asked for steps. No thread
 * may be asking during this call. */
void cs_binaries_add_warnings (const CsBinaries *self, GPtrArray *warnings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsBinaries, cs_binaries_free)

G_END_DECLS
