#pragma once

#include "analysis/views/cs-query.h"

G_BEGIN_DECLS

/* Where a metric's per-thread values come from, and how they are grouped. */
typedef struct
{
  CsMetric *metric; /* a statistic such as the mean, or a figure of spread, stands for its sum */
  const CsFormula *formula;
  GArray *inputs;
  CsThreadSource *source;
  CsThreadList *groups;
  guint n_groups;
  guint *group_of_thread;
  gboolean has_workers; /* groups that are neither helpers nor beside the ranks */
} CsThreadPlan;

/* Without per-thread values it fails with CS_ERROR_MISSING, and a message that says what to do. */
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

/* Whether the group is a helper or beside the ranks, and so is left out of the spread. */
gboolean cs_thread_plan_is_auxiliary (const CsThreadPlan *self, guint group, CsCoverage coverage);

/* Whether it counts even if it has no cost. */
gboolean cs_thread_plan_counts_idle (const CsThreadPlan *self, guint group, CsCoverage coverage);

/* Whether any of one value for each input is not zero. */
gboolean cs_thread_plan_has_cost (const CsThreadPlan *self, const double *values);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsThreadPlan, cs_thread_plan_free)

G_END_DECLS
