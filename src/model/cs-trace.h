#pragma once

#include "model/cs-progress.h"
#include "model/cs-thread-list.h"
#include "model/cs-time-range.h"
#include "model/cs-trace-source.h"
#include "model/cs-warnings.h"

G_BEGIN_DECLS

typedef struct
{
  guint64 n_records;
  CsTimeRange extent; /* from the first record to the last, which has no duration */
} CsTrack;

typedef enum
{
  CS_TRACE_FAULT_ORDER,
  CS_TRACE_FAULT_CONTEXT,
  CS_N_TRACE_FAULTS,
} CsTraceFault;

/* A trace: what each thread ran, and when. Each thread has a track, numbered by its position in the
 * thread list. Records stay in their files until a CsTraceCursor reads them. Any thread may use
 * it. */
#define CS_TYPE_TRACE (cs_trace_get_type ())
G_DECLARE_FINAL_TYPE (CsTrace, cs_trace, CS, TRACE, GObject)

/* Reads both ends of each track. @damage (optional) describes what the reader has found wrong. */
CsTrace *cs_trace_new (CsTree *tree,
                       CsTraceSource *source,
                       CsThreadList *threads,
                       const char *damage,
                       CsProgress *progress,
                       GError **error);

/* A trace whose records are on another machine, and cannot be read. @tracks has an entry for each
 * thread. */
CsTrace *cs_trace_new_measured (CsTree *tree, CsThreadList *threads, const CsTrack *tracks);

CsTree *cs_trace_get_tree (const CsTrace *self);
CsThreadList *cs_trace_get_threads (const CsTrace *self);
const CsTrack *cs_trace_get_track (const CsTrace *self, guint track);

/* Whether time is known to run backward somewhere in @track. */
gboolean cs_trace_is_disordered (const CsTrace *self, guint track);

/* The range from 0 to the latest record. */
CsTimeRange cs_trace_get_extent (const CsTrace *self);

/* Whether every track has a length of zero. */
gboolean cs_trace_is_empty (const CsTrace *self);

/* The row that stands for no activity in records: one past the tree's last row. */
CsRow cs_trace_get_idle_row (const CsTrace *self);

/* Reads records as stored, except that times count from the trace's earliest record. */
gboolean cs_trace_read (const CsTrace *self,
                        guint track,
                        guint64 first,
                        guint count,
                        CsTraceRecord *records,
                        GError **error);

/* The same, for a caller that needs the batch's is_regular. This sets the batch's origin. */
gboolean
cs_trace_read_batch (const CsTrace *self, guint track, CsTraceBatch *batch, GError **error);

void cs_trace_note_fault (CsTrace *self, CsTraceFault fault, guint track);

/* The trace's warnings, which grow as damage is found. */
CsWarnings *cs_trace_get_warnings (const CsTrace *self);

G_END_DECLS
