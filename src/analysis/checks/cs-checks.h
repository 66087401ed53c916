#pragma once

#include "model/cs-experiment.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* Ways in which a profile must be sound. The first four hold for each metric that has sums. */
typedef enum
{
  CS_CHECK_CHILDREN,  /* a row holds the inclusive cost of its children */
  CS_CHECK_EXCLUSIVE, /* a row's inclusive cost holds its exclusive cost */
  CS_CHECK_FRAMES,    /* the exclusive costs of frames and entries make the total */
  CS_CHECK_THREADS,   /* in each row, the threads make the summary */
  CS_CHECK_FILES,     /* no part besides the trace is present but wrong */
  CS_CHECK_TRACE,     /* its lines are whole and in order, and name contexts of the tree */
  CS_N_CHECKS,
} CsCheck;

/* From best to worst. */
typedef enum
{
  CS_VERDICT_SKIP, /* the profile has nothing to compare */
  CS_VERDICT_PASS,
  CS_VERDICT_NOTE, /* something is missing, but what is there is right */
  CS_VERDICT_FAIL,
} CsVerdict;

typedef struct
{
  CsVerdict verdict;
  guint n_metrics; /* how many were compared */

  /* For a note or a failure: how many values have it, and the one that is furthest off. */
  guint64 n_cases;
  const CsMetric *metric;
  CsRow row;
  double sum;            /* of the children, the frames or the threads; or the exclusive cost */
  double reference;      /* what that was held against */
  double relative_error; /* their difference, as a share of the metric's total */

  const char *problem; /* instead, for the files and the trace: one of the experiment's warnings */
} CsCheckResult;

/* Fills @results, by CsCheck. It reads all values, so it belongs in a worker thread. */
gboolean cs_check_experiment (CsExperiment *experiment,
                              CsCheckResult results[CS_N_CHECKS],
                              CsProgress *progress,
                              GError **error);

/* The words for these in machine formats. */
const char *cs_check_to_string (CsCheck check);
const char *cs_verdict_to_string (CsVerdict verdict);

extern const CsRemoteCall cs_checks_call;

G_END_DECLS
