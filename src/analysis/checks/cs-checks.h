#pragma once

#include "model/cs-experiment.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* The consistency checks of a profile. The first four apply to each metric that has sums. */
typedef enum
{
  CS_CHECK_CHILDREN,  /* a row's inclusive cost is at least its children's */
  CS_CHECK_EXCLUSIVE, /* a row's inclusive cost is at least its exclusive cost */
  CS_CHECK_FRAMES,    /* the exclusive costs of frames and entries add up to the total */
  CS_CHECK_THREADS,   /* in each row, the threads add up to the summary */
  CS_CHECK_FILES,     /* no part other than the trace is damaged */
  CS_CHECK_TRACE,     /* the tracks are complete and in order, and name contexts of the tree */
  CS_N_CHECKS,
} CsCheck;

/* The results of a check, from best to worst. */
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

  /* For a note or a failure: how many values are affected, and the one with the largest error. */
  guint64 n_cases;
  const CsMetric *metric;
  CsRow row;
  double sum;            /* of the children, the frames or the threads; or the exclusive cost */
  double reference;      /* what the sum was compared with */
  double relative_error; /* their difference, as a share of the metric's total */

  const char *problem; /* instead, for the files and the trace: one of the experiment's warnings */
} CsCheckResult;

/* Fills @results, indexed by CsCheck. It reads all values, so call it in a worker thread. */
gboolean cs_check_experiment (CsExperiment *experiment,
                              CsCheckResult results[CS_N_CHECKS],
                              CsProgress *progress,
                              GError **error);

/* The names of checks and verdicts in machine formats. */
const char *cs_check_to_string (CsCheck check);
const char *cs_verdict_to_string (CsVerdict verdict);

extern const CsRemoteCall cs_checks_call;

G_END_DECLS
