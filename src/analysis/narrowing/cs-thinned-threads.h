#pragma once

#include "analysis/narrowing/cs-thinning.h"

G_BEGIN_DECLS

/* The values of a CsThreadSource in a thinned tree. */
#define CS_TYPE_THINNED_THREADS (cs_thinned_threads_get_type ())
G_DECLARE_FINAL_TYPE (CsThinnedThreads, cs_thinned_threads, CS, THINNED_THREADS, GObject)

CsThinnedThreads *cs_thinned_threads_new (CsThinning *thinning, CsThreadSource *whole);

G_END_DECLS
