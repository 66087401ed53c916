#pragma once

#include "measure/database/cs-draft.h"

G_BEGIN_DECLS

#define CS_HPCRUN_SIGNATURE "HPCRUN-profile____"
#define CS_HPCRUN_NO_PARENT G_MAXUINT32

typedef struct
{
  CsDraftMetric metric;
  gboolean is_real;     /* its values are stored as doubles */
  gboolean is_of_frame; /* its values go to a function, and not to a line in it */
  guint64 period;
} CsHpcrunMetric;

typedef struct
{
  guint32 parent;      /* a position before the node's own */
  gboolean is_unwound; /* otherwise it is a GPU's instruction whose callers are unknown */
  const char *module;  /* NULL for a placeholder */
  guint64 address;
} CsHpcrunNode;

typedef struct
{
  guint32 node; /* both are positions */
  guint32 metric;
  double amount; /* multiplied by the period */
} CsHpcrunValue;

/* How an id gets its logical number. */
typedef enum
{
  CS_HPCRUN_ID_STORED,
  CS_HPCRUN_ID_LOCAL, /* among the ids that share the earlier ones of the tuple */
  CS_HPCRUN_ID_GLOBAL,
  CS_HPCRUN_ID_ONLY_LOGICAL,
} CsHpcrunNumbering;

typedef struct
{
  const char *kind;
  CsHpcrunNumbering numbering;
  guint64 physical;
  guint64 logical;
} CsHpcrunId;

/* One thread's .hpcrun file. */
typedef struct
{
  guint version; /* 2, 3 or 4 */
  const char *program;
  guint64 thread;
  gint64 trace_start; /* in nanoseconds since 1970, or 0 */
  GArray *ids; /* before version 4, made up from the header, and with a rank even without MPI */
  GArray *metrics;
  GHashTable *modules; /* each path by its id */
  GArray *nodes;
  GHashTable *node_positions; /* plus 1, by id */
  GArray *values;
  GStringChunk *strings;
} CsHpcrunProfile;

/* An unfinished file counts as CS_ERROR_DAMAGED. */
CsHpcrunProfile *cs_hpcrun_profile_read (const char *path, GError **error);
void cs_hpcrun_profile_free (CsHpcrunProfile *self);

/* In nanoseconds. Until October 2019, hpcrun stored microseconds. */
static inline gint64
cs_hpcrun_convert_time (guint64 time)
{
  return (gint64) (time < G_GUINT64_CONSTANT (100000000000000000)
                     ? MIN (time, G_MAXINT64 / 1000) * 1000
                     : MIN (time, G_MAXINT64));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsHpcrunProfile, cs_hpcrun_profile_free)

G_END_DECLS
