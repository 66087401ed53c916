#pragma once

#include "analysis/compare/cs-comparison.h"
#include "analysis/cs-thread-query.h"

G_BEGIN_DECLS

typedef struct
{
  CsView *view;
  CsRow row;
  CsMetric *metric;
  CsThreadOptions options;
  CsComparison *comparison; /* that @view is of, or NULL */
} CsThreadRequest;

/* A CsJobFuncs is made of these two. The result is a CsThreadValues, or for a comparison a
 * CsComparedThreads. */
gpointer cs_thread_request_read (gconstpointer request, CsProgress *progress, GError **error);
void cs_thread_request_free (gpointer request);

CsThreadRequest *cs_thread_request_copy (const CsThreadRequest *self);

G_END_DECLS
