#pragma once

#include "formats/v4/cs-v4-database.h"
#include "model/cs-thread-source.h"

G_BEGIN_DECLS

/* Per-thread values from cct.db, where those of one context lie together. */
#define CS_TYPE_V4_THREADS (cs_v4_threads_get_type ())
G_DECLARE_FINAL_TYPE (CsV4Threads, cs_v4_threads, CS, V4_THREADS, GObject)

CsV4Threads *cs_v4_threads_open (CsV4Database *database, const char *path, GError **error);

/* About values that have been read, and do not add up to the summary. */
CsWarnings *cs_v4_threads_get_warnings (const CsV4Threads *self);

G_END_DECLS
