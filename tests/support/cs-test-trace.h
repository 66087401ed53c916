#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Records are written as "SECONDS=ID", with spaces between: "0=2 1.5=3 4=0". The id is that of a
 * context, or 0 for no activity. The files count from a date long after 1970. */

/* Writes a sketch as a version 4 database with a trace, and gives its new folder. @tracks has the
 * records of each of the sketch's threads in turn, with ";" between them. trace.db lists the tracks
 * backwards, and holds their records forwards. */
char *cs_test_write_hpcrun_traced (const char *sketch, const char *tracks);

/* The same as our recorder would write it, with exact records. Only hpcrun traces GPUs. */
char *cs_test_write_traced (const char *sketch, const char *tracks);

typedef enum
{
  CS_TEST_TRACE_01_00,      /* in microseconds */
  CS_TEST_TRACE_01_01,      /* in nanoseconds */
  CS_TEST_TRACE_METRIC_IDS, /* the same with longer records */
} CsTestTraceLayout;

/* The bytes of a *.hpctrace file. */
GByteArray *cs_test_encode_hpctrace (CsTestTraceLayout layout, const char *records);

G_END_DECLS
