#pragma once

#include "measure/database/cs-database-writer.h"

G_BEGIN_DECLS

/* The parts of cs_write_database(). A context's id is that in the draft, and a thread's profile is
 * its position there plus 1. */

typedef enum
{
  CS_SCOPE_POINT,
  CS_SCOPE_FUNCTION,
  CS_SCOPE_LEX_AWARE,
  CS_SCOPE_EXECUTION,
  CS_N_SCOPES,
} CsWrittenScope;

static inline guint16
cs_v4_make_key (guint metric, CsWrittenScope scope)
{
  return metric * CS_N_SCOPES + scope;
}

typedef enum
{
  CS_ID_NODE = 1,
  CS_ID_RANK,
  CS_ID_THREAD,
} CsWrittenId;

/* @copies maps the paths of the sources that were copied to those in the database. */
gboolean cs_v4_write_meta (const CsDraft *draft,
                           const CsDatabaseInfo *info,
                           GHashTable *copies,
                           const char *folder,
                           GError **error);

/* profile.db and cct.db. */
gboolean cs_v4_write_values (const CsDraft *draft,
                             const CsDatabaseInfo *info,
                             const char *folder,
                             GError **error);

gboolean cs_v4_write_trace (const CsDraft *draft, const char *folder, GError **error);

G_END_DECLS
