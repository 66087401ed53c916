#pragma once

#include "analysis/cs-context-set.h"
#include "model/cs-experiment.h"

G_BEGIN_DECLS

typedef enum
{
  CS_RELATION_CALLER,
  CS_RELATION_SELF,
  CS_RELATION_CALLEE,
} CsRelation;

/* A caller or a callee over all its call sites, or the function itself. */
typedef struct
{
  CsRelation relation;
  CsScope scope;  /* of CS_KIND_OTHER for pruned calls, or for the root's own cost */
  CsRow context;  /* a typical context; CS_NO_ROW for pruned calls */
  double *values; /* by metric */
} CsCall;

/* The callers and callees of a function. Cost counts once for the caller of the function's
 * outermost call, and once for the callee of its innermost call, or else for the function itself.
 * So each side adds up to the inclusive cost, even with recursion. It is immutable. */
typedef struct
{
  CsExperiment *experiment;
  GArray *calls; /* of CsCall that have cost: by relation, and then by the first metric's size */
  guint n_callers;
  double *totals;     /* by metric: the function's value */
  double *run_totals; /* by metric: the root's value */
} CsCalls;

/* Fails with CS_ERROR_MISSING for a profile without call paths. */
gboolean cs_calls_are_possible (CsExperiment *experiment, GError **error);

/* @function contains frames, entries or the root. @metrics is an array of CsMetric, without figures
 * of spread. @anchor is a context of @function, or CS_NO_ROW. Typical contexts are next to it if
 * possible, and are otherwise the costliest. It reads values, so call it in a worker thread. */
CsCalls *cs_calls_new (CsExperiment *experiment,
                       const CsContextSet *function,
                       CsRow anchor,
                       const GPtrArray *metrics,
                       CsProgress *progress,
                       GError **error);
void cs_calls_free (CsCalls *self);

/* The call's share of the function's value in the first metric; NaN if the function has none. */
double cs_calls_get_share (const CsCalls *self, const CsCall *call);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsCalls, cs_calls_free)

G_END_DECLS
