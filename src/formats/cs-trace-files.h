#pragma once

#include "formats/cs-file.h"
#include "model/cs-trace-source.h"

G_BEGIN_DECLS

#define CS_TRACE_RECORD_SIZE 12

/* Where a track's records lie. Each begins with a 64-bit time and a 32-bit id. */
typedef struct
{
  guint64 offset;
  guint64 n_records;
  guint stride; /* from CS_TRACE_RECORD_SIZE to 16 */
} CsStoredTrack;

typedef struct
{
  gboolean is_big_endian;
  guint32 tick; /* in nanoseconds */
  GArray *rows; /* of CsRow by id, as in a CsTraceRecord */
} CsTraceEncoding;

/* The tracks of a trace, in one file or in a file each. */
#define CS_TYPE_TRACE_FILES (cs_trace_files_get_type ())
G_DECLARE_FINAL_TYPE (CsTraceFiles, cs_trace_files, CS, TRACE_FILES, GObject)

/* @shared (optional) stays open. Other files are opened for each read, as there may be more than a
 * process may keep open. */
CsTraceFiles *cs_trace_files_new (const CsTraceEncoding *encoding, CsFile *shared);

void cs_trace_files_add (CsTraceFiles *self,
                         guint32 slot,
                         const CsFile *file,
                         const CsStoredTrack *track);

/* Whether the tracks so far claim more than twice the size of the shared file. A small file could
 * otherwise cause hours of reading. A single wrong offset stays below this limit. */
gboolean cs_trace_files_is_overclaimed (const CsTraceFiles *self);

G_END_DECLS
