#pragma once

#include "measure/database/cs-numbering.h"
#include "measure/database/cs-v4-output.h"
#include "model/cs-progress.h"

G_BEGIN_DECLS

/* The writers of a database's files; see cs-database-writer.h. */

typedef enum
{
  CS_SCOPE_POINT,
  CS_SCOPE_FUNCTION,
  CS_SCOPE_LEX_AWARE,
  CS_SCOPE_EXECUTION,
  CS_N_SCOPES,
} CsWrittenScope;

#define CS_MAX_WRITTEN_METRICS (G_MAXUINT16 / CS_N_SCOPES)

static inline guint16
cs_v4_make_key (guint metric, CsWrittenScope scope)
{
  return metric * CS_N_SCOPES + scope;
}

/* What each worker needs to write a file. */
typedef struct
{
  const CsTeam *team;
  const CsNumbering *numbering;
  const char *folder;
  CsProgress *progress;
} CsV4Job;

/* The whole team calls these two, and they fail on all workers or on none. Only the leader has a
 * @plan. */
gboolean cs_v4_write_values (const CsV4Job *job, const CsDatabasePlan *plan, GError **error);

/* There is no trace.db if no thread is traced. */
gboolean cs_v4_write_trace (const CsV4Job *job, GError **error);

/* @copies maps the original paths of copied sources to their paths in the database. */
gboolean cs_v4_write_meta (const CsDraft *draft,
                           const CsDatabasePlan *plan,
                           GHashTable *copies,
                           const char *folder,
                           GError **error);

/* The text of metrics/default.yaml. */
char *cs_v4_dup_columns (const CsDraft *draft);

G_END_DECLS
