#pragma once

#include "analysis/narrowing/cs-filtering.h"

G_BEGIN_DECLS

/* The values of a CsThreadSource in a filtered tree. */
#define CS_TYPE_FILTERED_THREADS (cs_filtered_threads_get_type ())
G_DECLARE_FINAL_TYPE (CsFilteredThreads, cs_filtered_threads, CS, FILTERED_THREADS, GObject)

CsFilteredThreads *cs_filtered_threads_new (CsFiltering *filtering, CsThreadSource *unfiltered);

G_END_DECLS
