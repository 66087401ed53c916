#pragma once

#include "model/cs-experiment.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* The values of one run in a tree that it shares with others, as in a comparison or a series. The
 * run in position n has an input for each cost, and its threads are the experiment group n + 1. As
 * a summary source, each answers for the runs before it too; any other input is undefined. */
#define CS_TYPE_MERGED_RUN (cs_merged_run_get_type ())
G_DECLARE_FINAL_TYPE (CsMergedRun, cs_merged_run, CS, MERGED_RUN, GObject)

static inline CsInput
cs_get_merged_input (guint position, CsCost cost)
{
  return 2 * position + cost;
}

static inline guint
cs_merged_input_get_run (CsInput input)
{
  return input / 2;
}

static inline CsCost
cs_merged_input_get_cost (CsInput input)
{
  return input % 2;
}

typedef struct
{
  CsExperiment *experiment;
  guint position;
  CsInput inputs[2]; /* the run's own, by CsCost; CS_NO_INPUT for one that it lacks */
  double factor;     /* for per-thread values */
  double sum_factor;
  CsRow *rows;        /* by row of the run, that in the shared tree */
  guint32 n_own_rows; /* all the run's, or 1 if only the roots are matched */
  guint32 n_rows;     /* of the shared tree */
} CsMergedRunInfo;

/* It takes the rows. @previous is that of the run before, or NULL. */
CsMergedRun *cs_merged_run_new (const CsMergedRunInfo *info, CsMergedRun *previous);

/* Gives @merged, which has all its metrics, the per-thread values of @last and the runs before. */
void cs_merged_runs_add_threads (CsMergedRun *last, CsExperiment *merged);

/* On a server: an experiment with a client's shared tree, and the values of one run. */
extern const CsRemoteStep cs_merged_run_step;

G_END_DECLS
