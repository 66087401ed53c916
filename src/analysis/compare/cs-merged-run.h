#pragma once

#include "model/cs-experiment.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* The values of one run in a tree that it shares with others, as in a comparison or a series. The
 * run in position n has an input for each cost, and its threads are experiment group n + 1. As a
 * summary source, it also supplies the inputs of the runs before it. Any other input is
 * undefined. */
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
  CsRow *rows;        /* the row in the shared tree, by row of the run */
  guint32 n_own_rows; /* all the run's rows, or 1 if only the roots are matched */
  guint32 n_rows;     /* of the shared tree */
} CsMergedRunInfo;

/* Takes ownership of the rows in @info. @previous is the run before this one, or NULL. */
CsMergedRun *cs_merged_run_new (const CsMergedRunInfo *info, CsMergedRun *previous);

/* Adds the per-thread values of @last and all earlier runs to @merged, which must have all its
 * metrics. */
void cs_merged_runs_add_threads (CsMergedRun *last, CsExperiment *merged);

/* On a server: an experiment with a client's shared tree, and the values of one run. */
extern const CsRemoteStep cs_merged_run_step;

G_END_DECLS
