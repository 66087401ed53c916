#pragma once

#include "model/cs-experiment.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

typedef enum
{
  CS_SOURCE_COPY,     /* in the database's src folder, so exactly what was measured */
  CS_SOURCE_ORIGINAL, /* at the recorded path, perhaps edited since */
  CS_SOURCE_USER_FOLDER,
} CsSourceOrigin;

/* Whether @file, from a CsScope, names a file and is not a word for "unknown". */
gboolean cs_source_is_known (const char *file);

/* Whether the database holds a copy of any source file. */
gboolean cs_source_has_copies (const CsExperiment *experiment);

/* The real path of a regular file with the source of @file, or NULL. It tries the database's copy,
 * then the original path, and then each of the NULL-terminated @folders (optional), dropping the
 * path's leading parts one by one. For a remote profile, it tries only the folders. */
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

typedef struct
{
  char *path; /* prefixed by "ssh://HOST" if remote; NULL if the file was not found */
  char *text;
  CsSourceOrigin origin;
} CsSourceText;

/* Locates @file and loads it into an empty @source. For a remote profile, it looks on the remote
 * machine first. */
gboolean cs_source_read (CsExperiment *experiment,
                         const char *file,
                         const char *const *folders,
                         CsSourceText *source,
                         CsProgress *progress,
                         GError **error);

/* Lets @merged, which has the same location as @run, find sources on that run's machine too. */
void cs_source_share (CsExperiment *run, CsExperiment *merged);

extern const CsRemoteCall cs_has_copies_call;
extern const CsRemoteCall cs_source_call;

G_END_DECLS
