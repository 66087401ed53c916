#pragma once

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* What a thread is doing while a context is its innermost one. docs/overview.md has the rules, and
 * report/colors/cs-activity-style.h has the titles and colors. */
typedef enum
{
  CS_ACTIVITY_OWN_CODE,
  CS_ACTIVITY_LIBRARIES,
  CS_ACTIVITY_MPI,
  CS_ACTIVITY_OPENMP, /* its waits and its runtime, but not the work in its regions */
  CS_ACTIVITY_GPU,    /* operations on a GPU, and the calls that start or await them */
  CS_ACTIVITY_IDLE,
  CS_ACTIVITY_OTHER, /* no code, or code that may be the program's own or a library's */
  CS_N_ACTIVITIES,
} CsActivity;

/* A CsActivity for each row of the experiment's tree. It matches every procedure's name against
 * patterns, so call it in a worker thread. */
guint8 *cs_classify_activities (const CsExperiment *experiment);

/* The same, from the results of cs_classify_own_code(), cs_classify_openmp() and
 * cs_classify_waiting_rows(). */
guint8 *cs_derive_activities (const CsTree *tree,
                              const gboolean *is_own,
                              const guint8 *openmp,
                              const guint8 *waiting);

G_END_DECLS
