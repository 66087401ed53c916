#pragma once

#include "formats/reports/cs-report-builder.h"

G_BEGIN_DECLS

/* A column of PAPI's output. */
typedef struct
{
  guint column;
  gboolean is_instant; /* a reading, and not a difference */
  guint n_files;       /* that have it */
  guint last_file;
} CsPapiEvent;

/* What the files of one run add to. */
typedef struct
{
  CsReportBuilder *builder;
  GHashTable *events; /* from a name to its CsPapiEvent */
  guint n_files;
  char *version;
} CsPapiRun;

/* Adds the threads of one process, in either of PAPI's layouts. They take all but their number
 * from @process. */
gboolean
cs_papi_add_file (CsPapiRun *run, const char *path, const CsThread *process, GError **error);

G_END_DECLS
