#pragma once

#include <gio/gio.h>

#include "analysis/compare/cs-comparison.h"
#include "analysis/cs-opening.h"

G_BEGIN_DECLS

/* One side of a comparison. */
typedef struct
{
  GFile *file;
  CsExperiment *experiment; /* NULL until it has been read */
  CsMetric *metric;         /* of the experiment; NULL to find one */
  guint units;              /* ranks or threads; 0 where unknown */
} CsRun;

/* What the user wants compared, and what came of it. It owns its files and experiments. */
typedef struct
{
  CsRun sides[CS_N_SIDES];
  CsScaling scaling;

  CsComparison *comparison;
  CsOpening *opening;
  GError *obstacle; /* in place of those two: why the runs cannot be compared in this way */
} CsComparedRuns;

/* Copies what is wanted, without any outcome. */
CsComparedRuns *cs_compared_runs_copy (const CsComparedRuns *self);
void cs_compared_runs_free (CsComparedRuns *self);

/* A copy with its outcome, or NULL if a run cannot be read. It belongs in a worker thread. */
CsComparedRuns *
cs_compared_runs_load (const CsComparedRuns *wanted, CsProgress *progress, GError **error);

/* The profile's name, with its folder if the other has the same. */
char *cs_compared_runs_dup_name (const CsComparedRuns *self, CsSide side);

/* The array of CsMetric that a run can be compared by, one for each quantity. */
GPtrArray *cs_run_list_metrics (const CsRun *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsComparedRuns, cs_compared_runs_free)

G_END_DECLS
