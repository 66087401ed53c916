#pragma once

#include "measure/analysis/cs-analysis.h"
#include "model/cs-warnings.h"

G_BEGIN_DECLS

/* The maximum size of the databases in the cache, not counting open ones. */
#define CS_CACHE_SIZE (G_GUINT64_CONSTANT (2) << 30)

/* The database of a measurement folder, in the user's cache. No program removes it while this
 * object exists. After that, the least recently opened databases are removed first. */
#define CS_TYPE_CACHED_DATABASE (cs_cached_database_get_type ())
G_DECLARE_FINAL_TYPE (CsCachedDatabase, cs_cached_database, CS, CACHED_DATABASE, GObject)

/* Analyzes @folder, unless that was done since it last changed. */
CsCachedDatabase *cs_cached_database_new (const char *folder,
                                          guint64 cache_size,
                                          CsProgress *progress,
                                          GError **error);

const char *cs_cached_database_get_path (const CsCachedDatabase *self);

/* Adds the analysis's warnings to @warnings. */
void cs_cached_database_add_warnings (const CsCachedDatabase *self, CsWarnings *warnings);

G_END_DECLS
