#pragma once

#include "measure/database/cs-thread-store.h"
#include "measure/symbols/cs-binaries.h"
#include "sampler/cs-raw-format.h"

G_BEGIN_DECLS

typedef struct
{
  guint64 n_samples;
  double cost[CS_RAW_MAX_EVENTS];
  double unsampled_cost[CS_RAW_MAX_EVENTS];
  double running_time; /* real time in which the thread is known not to have been blocked */
} CsRawTally;

/* How many bytes of a thread's name the kernel keeps. The name starts out as the program's. */
#define CS_THREAD_NAME_LENGTH 15

/* What is known of a thread besides its costs and its trace. */
typedef struct
{
  guint32 number;
  gint32 openmp_number;    /* in its outermost team, or CS_RAW_NESTED_TEAM or CS_RAW_NO_TEAM */
  gboolean is_helper;      /* a library's, such as MPI's for making progress */
  guint32 sampled_metrics; /* a bit for each metric in which a stack was sampled */
  gint64 start;            /* in nanoseconds since 1970 */
  gint64 end;
  double totals[CS_RAW_MAX_EVENTS];
  char name[CS_THREAD_NAME_LENGTH
            + 1]; /* as pthread_setname_np() set it; empty if it is the program's */

  /* The leader adds these. The last two are as in CsThreadOutcome. */
  const CsRawHeader *process;
  guint32 profile;
  guint32 dropped_metrics;
} CsRecordedThread;

/* What the threads of one process share as they are read. */
typedef struct
{
  const CsRawHeader *header;
  const GArray *events; /* of CsSampledEvent */
  int traced_event;     /* negative for none */
  CsBinaries *binaries;
  CsDraft *draft;
  CsThreadStore *store;
  CsRawTally *tally;
} CsRawProcess;

/* Turns one thread's records into its costs and its trace. */
typedef struct _CsRawThread CsRawThread;

CsRawThread *cs_raw_thread_new (CsRawProcess *process, guint32 number);

/* Stores the rest of the thread, and frees @self. */
CsRecordedThread cs_raw_thread_finish (CsRawThread *self);

/* Returns FALSE if the record is invalid at this point. */
gboolean cs_raw_thread_add (CsRawThread *self, const CsRawRecord *record);

gint64 cs_raw_thread_get_last_time (const CsRawThread *self);

/* Ends a thread at @time, if it did not log its own end. */
void cs_raw_thread_end (CsRawThread *self, gint64 time);

G_END_DECLS
