#pragma once

#include "measure/recording/cs-raw-thread.h"

G_BEGIN_DECLS

/* One process of a run, as it is analyzed. */
typedef struct
{
  char *path;
  CsRawHeader header;          /* with its recorder's rank, unless an inner launcher gave it one */
  gint64 recorder;             /* the recorder's rank, if each rank has one */
  double recorder_cpu_seconds; /* of that recorder's command, as the kernel counts; 0 if unknown */
  CsRawTally tally;
  GPtrArray *threads; /* of CsRecordedThread */

  /* These are from cs_processes_assign_roles(). */
  gboolean is_main;    /* the costliest in its rank, or among those without a rank */
  gboolean is_minor;   /* it has a small fraction of the main one's cost */
  gboolean is_wrapper; /* a launcher or script that does little but start others */
  gboolean is_helper;  /* a wrapper, or a program other than the run's with negligible cost */
  gboolean is_left_out;
} CsRecordedProcess;

CsRecordedProcess *cs_recorded_process_new (const char *path, const CsRawHeader *header);
void cs_recorded_process_free (CsRecordedProcess *self);

/* Such as "ocean (pid 4711, rank 3, on node07)". */
char *cs_recorded_process_dup_name (const CsRecordedProcess *self);

G_END_DECLS
