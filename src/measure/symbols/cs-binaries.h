#pragma once

#include "measure/symbols/cs-binary.h"

G_BEGIN_DECLS

/* The binaries of one run, each read once. */
typedef struct _CsBinaries CsBinaries;

CsBinaries *cs_binaries_new (void);
void cs_binaries_free (CsBinaries *self);

/* A file that no longer has the @size and time, in nanoseconds, that it had in the run would give
 * wrong names, and so gives none. */
CsBinary *cs_binaries_get (CsBinaries *self,
                           const char *path,
                           const char *build_id,
                           guint64 size,
                           gint64 modified);

/* The paths of those that were changed or gone. */
const GPtrArray *cs_binaries_get_lost (const CsBinaries *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsBinaries, cs_binaries_free)

G_END_DECLS
