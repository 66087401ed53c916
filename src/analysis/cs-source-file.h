#pragma once

#include "model/cs-experiment.h"

G_BEGIN_DECLS

typedef enum
{
  CS_SOURCE_COPY,     /* in the database's src folder, so exactly what was measured */
  CS_SOURCE_ORIGINAL, /* at the recorded path, perhaps edited since */
  CS_SOURCE_USER_FOLDER,
} CsSourceOrigin;

/* Whether @file, as a CsScope gives it, names a file and is not a word for "unknown". */
gboolean cs_source_is_known (const char *file);

/* Whether the database holds a copy of any source file. */
gboolean cs_source_has_copies (const CsExperiment *experiment);

/* The real path of a regular file with the source of @file, or NULL. It tries the database's copy,
 * the original path, and then each of the NULL-terminated @folders (optional) with ever fewer of
 * the path's leading parts. */
char *cs_source_locate (const CsExperiment *experiment,
                        const char *file,
                        const char *const *folders,
                        CsSourceOrigin *origin);

/* The same without the database's copy, for a file that is to be edited. */
char *cs_source_locate_original (const CsExperiment *experiment,
                                 const char *file,
                                 const char *const *folders);

/* The text of a located file, as valid UTF-8. */
char *cs_source_load (const char *path, GError **error);

G_END_DECLS
