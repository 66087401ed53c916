#pragma once

#include "measure/database/cs-draft.h"

G_BEGIN_DECLS

typedef struct
{
  const char *name;
  const char *description;
  double amount_per_unit;
} CsDraftMetric;

typedef struct
{
  const char *title;
  const char *description; /* in Markdown */
  const CsDraftMetric *metrics;
  guint n_metrics;
  gboolean has_trace;
} CsDatabaseInfo;

/* Makes @folder a version 4 database, with copies of the sources that can be found. It has no
 * meta.db until all else is in place. Only an earlier database of ours is replaced. */
gboolean cs_write_database (const CsDraft *draft,
                            const CsDatabaseInfo *info,
                            const char *folder,
                            GError **error);

G_END_DECLS
