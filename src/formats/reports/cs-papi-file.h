#pragma once

#include "formats/building/cs-builder.h"

G_BEGIN_DECLS

/* A column of PAPI's output. */
typedef struct
{
  guint column;
  gboolean is_reading; /* an absolute reading and not a difference, so it is not added up */
  guint n_processes;   /* how many have this event */
  guint last_process;
} CsPapiEvent;

/* The state that all files of one run add to. */
typedef struct
{
  CsBuilder *builder;
  GHashTable *events; /* from a name to its CsPapiEvent */
  guint n_processes;
  char *version;
  gboolean may_hide_nesting; /* a thread has several regions, in the layout without parents */
} CsPapiRun;

/* The line above each process's output in a job's log, where PAPI_REPORT=1 prints it. */
#define CS_PAPI_LOG_MARK "PAPI-HL Output:"

/* Adds the threads of one process, or of each process in a log, in either of PAPI's layouts. They
 * get everything but their number from @process. */
gboolean
cs_papi_add_file (CsPapiRun *run, const char *path, const CsThread *process, GError **error);

G_END_DECLS
