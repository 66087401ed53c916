#pragma once

#include "measure/symbols/cs-binaries.h"
#include "sampler/cs-raw-format.h"

G_BEGIN_DECLS

typedef struct
{
  guint64 n_samples;
  double cost[CS_RAW_MAX_EVENTS];
  double unsampled_cost[CS_RAW_MAX_EVENTS];
  double running_time; /* real time that is known not to have been spent blocked */
} CsRawTally;

/* What the threads of one process share as they are read. */
typedef struct
{
  const CsRawHeader *header;
  const GArray *events; /* of CsSampledEvent */
  int traced_event;     /* negative for none */
  CsBinaries *binaries;
  CsDraft *draft;
  CsRawTally *tally;
} CsRawProcess;

/* Turns one thread's records into its costs and its trace. */
typedef struct _CsRawThread CsRawThread;

CsRawThread *cs_raw_thread_new (CsRawProcess *process, guint32 number);
void cs_raw_thread_free (CsRawThread *self);

/* FALSE if the record makes no sense here. */
gboolean cs_raw_thread_add (CsRawThread *self, const CsRawRecord *record);

gint64 cs_raw_thread_get_last_time (const CsRawThread *self);

/* For a thread that did not log its end, which came at @time. */
void cs_raw_thread_end (CsRawThread *self, gint64 time);

G_END_DECLS
