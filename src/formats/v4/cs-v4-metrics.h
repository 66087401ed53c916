#pragma once

#include "formats/cs-reader.h"

G_BEGIN_DECLS

/* The id under which a value is stored, or CS_V4_NO_KEY if it is not stored. */
typedef gint32 CsV4Key;

#define CS_V4_NO_KEY (-1)
#define CS_V4_N_KEYS 65536

typedef enum
{
  CS_V4_EXECUTION, /* everything below a context */
  CS_V4_FUNCTION,  /* the same, without calls */
  CS_V4_LEX_AWARE, /* the same, and in a loop without inner loops */
  CS_V4_N_SCOPES,
} CsV4Scope;

typedef enum
{
  CS_V4_SUM,
  CS_V4_MIN,
  CS_V4_MAX,
  CS_V4_N_COMBINERS,
} CsV4Combiner;

typedef struct
{
  char *name;
  CsV4Key thread_keys[CS_V4_N_SCOPES];
  CsV4Key summary_keys[CS_V4_N_COMBINERS][CS_V4_N_SCOPES]; /* of the values themselves */
} CsV4Metric;

/* The scope called @name, or CS_V4_N_SCOPES for those that no table shows. */
CsV4Scope cs_v4_scope_from_name (const char *name);

/* Whether the summary has a plain sum for everything that the threads have. */
gboolean cs_v4_metric_has_sums (const CsV4Metric *self);

/* An array of CsV4Metric from meta.db. */
GArray *cs_v4_read_metrics (CsReader *meta);

G_END_DECLS
