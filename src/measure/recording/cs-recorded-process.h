#pragma once

#include "measure/recording/cs-raw-thread.h"

G_BEGIN_DECLS

/* One process of a run, as it is analysed. */
typedef struct
{
  char *path;
  CsRawHeader header; /* with its recorder's rank, unless a launcher further in gave it one */
  CsRawTally tally;
  GPtrArray *threads; /* of CsRecordedThread */

  /* These are from cs_processes_assign_roles(). */
  gboolean is_main;    /* the one with the most cost in its rank, or of those without one */
  gboolean is_minor;   /* it has a small part of that one's cost */
  gboolean is_wrapper; /* a launcher or script that does little but start others */
  gboolean is_helper;  /* a wrapper, or another program than the run's and without real cost */
  gboolean is_left_out;
} CsRecordedProcess;

CsRecordedProcess *cs_recorded_process_new (const char *path, const CsRawHeader *header);
void cs_recorded_process_free (CsRecordedProcess *self);

/* Such as "ocean (pid 4711, rank 3, on node07)". */
char *cs_recorded_process_dup_name (const CsRecordedProcess *self);

G_END_DECLS
