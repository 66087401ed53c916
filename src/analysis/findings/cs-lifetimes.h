#pragma once

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* The times at which threads began and ended, from our recorder's notes or else from a trace. The
 * trace is opened on first use. */
typedef struct _CsLifetimes CsLifetimes;

typedef enum
{
  CS_OVERLAP_UNKNOWN,
  CS_OVERLAP_NEVER,
  CS_OVERLAP_AT_SOME_TIME,
} CsOverlap;

/* Both arguments must outlive it. */
CsLifetimes *cs_lifetimes_new (CsExperiment *experiment, const CsThreadList *threads);
void cs_lifetimes_free (CsLifetimes *self);

/* Whether the threads at @positions were all alive at once. */
CsOverlap cs_lifetimes_get_overlap (CsLifetimes *self, const guint *positions, guint n_positions);

G_END_DECLS
