#pragma once

#include "formats/v4/cs-v4-database.h"
#include "model/cs-thread-source.h"

G_BEGIN_DECLS

/* Per-thread values from cct.db, which stores those of one context together. */
#define CS_TYPE_V4_THREADS (cs_v4_threads_get_type ())
G_DECLARE_FINAL_TYPE (CsV4Threads, cs_v4_threads, CS, V4_THREADS, GObject)

CsV4Threads *cs_v4_threads_open (CsV4Database *database, const char *path, GError **error);

/* Warnings about values that have been read and do not add up to the summary. */
CsWarnings *cs_v4_threads_get_warnings (const CsV4Threads *self);

G_END_DECLS
