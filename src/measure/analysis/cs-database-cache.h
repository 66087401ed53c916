#pragma once

#include "measure/analysis/cs-analysis.h"
#include "model/cs-warnings.h"

G_BEGIN_DECLS

/* The most that the databases in the cache take, beyond those that are open. */
#define CS_CACHE_SIZE (G_GUINT64_CONSTANT (2) << 30)

/* The database of a measurement folder, in the user's cache. No program removes it while this
 * object lasts. After that, those that were opened longest ago go first. */
#define CS_TYPE_CACHED_DATABASE (cs_cached_database_get_type ())
G_DECLARE_FINAL_TYPE (CsCachedDatabase, cs_cached_database, CS, CACHED_DATABASE, GObject)

/* Analyzes @folder, unless that was done since it last changed. */
CsCachedDatabase *cs_cached_database_new (const char *folder,
                                          guint64 cache_size,
                                          CsProgress *progress,
                                          GError **error);

const char *cs_cached_database_get_path (const CsCachedDatabase *self);

/* Adds those that the analysis gave. */
void cs_cached_database_add_warnings (const CsCachedDatabase *self, CsWarnings *warnings);

G_END_DECLS
