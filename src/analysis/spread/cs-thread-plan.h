#pragma once

#include "analysis/views/cs-query.h"

G_BEGIN_DECLS

/* Where a metric's per-thread values come from, and how they are grouped. */
typedef struct
{
  CsMetric *metric; /* for a statistic such as the mean, or a figure of spread, its sum is used */
  const CsFormula *formula;
  GArray *inputs;
  CsThreadSource *source;
  CsThreadList *groups;
  guint n_groups;
  guint *group_of_thread;
  gboolean has_workers; /* some groups are not auxiliary */
} CsThreadPlan;

/* Without per-thread values, this fails with CS_ERROR_MISSING and a message that says what to
 * do. */
CsThreadPlan *cs_thread_plan_new (const CsExperiment *experiment,
                                  CsMetric *metric,
                                  const CsThreadOptions *options,
                                  GError **error);
void cs_thread_plan_free (CsThreadPlan *self);

/* The values of the inputs on one thread or group, by CsPlace; NULL where they are undefined. */
typedef struct
{
  const double *values[3];
  double depths[3];
} CsPlanOperands;

double cs_thread_plan_evaluate (const CsThreadPlan *self, const CsPlanOperands *operands);

/* Whether @group is a helper or outside the ranks, and so is left out of the spread. */
gboolean cs_thread_plan_is_auxiliary (const CsThreadPlan *self, guint group, CsCoverage coverage);

/* Whether @group counts even if it has no cost. */
gboolean cs_thread_plan_counts_idle (const CsThreadPlan *self, guint group, CsCoverage coverage);

/* Whether any of @values, one for each input, is not zero. */
gboolean cs_thread_plan_has_cost (const CsThreadPlan *self, const double *values);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsThreadPlan, cs_thread_plan_free)

G_END_DECLS
