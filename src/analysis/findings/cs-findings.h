#pragma once

#include "analysis/compare/cs-comparison.h"
#include "analysis/cs-activity.h"
#include "analysis/cs-spread.h"
#include "analysis/cs-view.h"
#include "analysis/cs-waiting.h"
#include "analysis/groups/cs-efficiency.h"
#include "analysis/groups/cs-groups.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* In the order in which they are shown. docs/overview.md has the rules. */
typedef enum
{
  CS_TOPIC_CHANGES,
  CS_TOPIC_EFFICIENCY,
  CS_TOPIC_HOT_PATH,
  CS_TOPIC_IMBALANCE,
  CS_TOPIC_GROUPS,
  CS_TOPIC_WAITING,
  CS_TOPIC_GPU,
  CS_TOPIC_KERNELS,
  CS_TOPIC_FUNCTIONS,
  CS_TOPIC_LOOPS,
  CS_TOPIC_UNWINDS,
  CS_N_TOPICS,
} CsTopic;

typedef enum
{
  CS_FINDING_CHANGE,       /* its share is of the reference's total */
  CS_FINDING_LOAD_BALANCE, /* these two have their percentage as their value */
  CS_FINDING_COMMUNICATION,
  CS_FINDING_HOT_PATH,
  CS_FINDING_IMBALANCE,
  CS_FINDING_GROUP, /* its value is the cost per member, and its share that of all members */
  CS_FINDING_WAITING,
  CS_FINDING_GPU_KERNELS,
  CS_FINDING_GPU_COPIES,
  CS_FINDING_KERNEL,
  CS_FINDING_LAUNCHER, /* stands in for the unnamed kernels that it launched */
  CS_FINDING_FUNCTION,
  CS_FINDING_LOOP,
  CS_FINDING_FAILED_UNWINDS,
} CsFindingKind;

typedef struct
{
  CsFindingKind kind;
  CsMetric *metric;
  double value;
  double share;

  CsRow context; /* the costliest one behind it, in the unfiltered tree */
  CsScope scope; /* of that context */

  CsWaiting waiting;
  guint group;   /* a position among the groups */
  double before; /* of a change: the cost in the reference */

  /* Of an imbalance. Its context is the root if no few functions explain it. */
  CsGrouping grouping;
  CsSpread spread;
  char *worst_label;
  gint64 worst_rank;
  gboolean assumes_overlap; /* nothing shows that the threads ran at the same time */
  GArray
    *bars; /* of double: the work of each in order, or if they are many, the most of each few */
} CsFinding;

/* A kernel, or the unnamed ones of a launcher. What the profile does not tell is NaN. */
typedef struct
{
  CsFinding time;
  double launches;
  double occupancy; /* the theoretical one, as a fraction */

  CsMetric *stall;    /* the most frequent reason, or NULL */
  double stall_share; /* of the kernel's stalls */
  CsRow line;         /* where that reason is most frequent, in the unfiltered tree; or CS_NO_ROW */
  CsScope line_scope;
  double line_share; /* of the kernel's stalls for that reason */
} CsKernel;

typedef struct
{
  GArray *findings;  /* of CsFinding, largest first */
  CsMetric *metric;  /* what the topic was judged by; NULL if it does not apply */
  char *unavailable; /* why it could not be judged, or NULL */
} CsSection;

/* What stands out in one profile. It is immutable. */
typedef struct
{
  CsView *view;     /* owns the metrics and the scopes' strings */
  CsMetric *metric; /* an inclusive sum; NULL if there is nothing to examine */
  double total;     /* NaN if costs were measured, but have no sum */

  /* Of the chosen threads; 0 if there are none, or the profile does not say. */
  guint n_ranks;
  guint n_threads;
  guint n_gpu_streams;

  /* They add up to the total, or are all zero if the profile cannot be divided up. */
  double activities[CS_N_ACTIVITIES];

  GArray *kernels; /* of CsKernel: the costliest, in order */
  guint n_kernels; /* all that took time */

  CsSection sections[CS_N_TOPICS];
  GArray *hot_path; /* of CsScope: its frames, with direct recursion as one */
  double waiting;   /* of all kinds together */

  CsEfficiency efficiency;
  CsGroups *groups;         /* or NULL */
  CsComparison *comparison; /* that they are about, or NULL */

  /* What imbalance was looked for between. Findings about ranks come first. */
  gboolean compares_ranks;
  gboolean compares_threads;
} CsFindings;

/* Examines the threads and filters of @view, whatever its kind and columns. @metric (optional)
 * stands for its quantity, which must have a sum. It reads values, so it belongs in a worker
 * thread. */
CsFindings *
cs_findings_new (const CsView *view, const CsMetric *metric, CsProgress *progress, GError **error);

/* What explains the difference between two runs. @view is of @comparison. */
CsFindings *cs_findings_new_of_comparison (const CsView *view,
                                           CsComparison *comparison,
                                           CsProgress *progress,
                                           GError **error);
CsFindings *cs_findings_new_empty (void);

void cs_findings_free (CsFindings *self);

/* The array of CsMetric that are worth examining: one for each quantity that has a cost. */
GPtrArray *cs_list_examinable_metrics (const CsExperiment *experiment);

extern const CsRemoteCall cs_imbalance_call;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFindings, cs_findings_free)

G_END_DECLS
