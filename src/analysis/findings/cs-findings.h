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

/* The overview's topics, in the order in which they are shown. docs/overview.md has the rules. */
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
  CS_FINDING_LOAD_BALANCE, /* the value of these two is a percentage */
  CS_FINDING_COMMUNICATION,
  CS_FINDING_HOT_PATH,
  CS_FINDING_IMBALANCE,
  CS_FINDING_GROUP, /* its value is the cost per member; its share counts all members */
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

  CsRow context; /* its costliest context, in the unfiltered tree */
  CsScope scope; /* of that context */

  CsWaiting waiting;
  guint group;   /* a position among the groups */
  double before; /* for a change: the cost in the reference */

  /* For an imbalance. The context is the root unless a few functions explain it. */
  CsGrouping grouping;
  CsSpread spread;
  char *worst_label;
  gint64 worst_rank;
  gboolean assumes_overlap; /* nothing shows that the threads ran at the same time */
  GArray
    /* Of double: each member's work in order, or if there are many, the maximum of every few. */
    *bars;
} CsFinding;

/* A GPU kernel, or all unnamed kernels of one launcher. Unknown figures are NaN. */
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
  CsMetric *metric;  /* the metric that was examined; NULL if the topic does not apply */
  char *unavailable; /* why the topic could not be examined, or NULL */
} CsSection;

/* The overview's findings about one profile. It is immutable. */
typedef struct
{
  CsView *view;     /* owns the metrics and the scopes' strings */
  CsMetric *metric; /* an inclusive sum; NULL if there is nothing to examine */
  double total;     /* NaN if costs were measured, but have no sum */

  /* Counts of the chosen threads; 0 if there are none, or if the profile does not say. */
  guint n_ranks;
  guint n_threads;
  guint n_gpu_streams;

  /* The cost by activity. It adds up to the total, or is all zero if it cannot be divided up. */
  double activities[CS_N_ACTIVITIES];

  GArray *kernels; /* of CsKernel: the costliest, in order */
  guint n_kernels; /* all kernels that took time */

  CsSection sections[CS_N_TOPICS];
  GArray *hot_path; /* of CsScope: its frames, with direct recursion as one */
  double waiting;   /* of all kinds together */

  CsEfficiency efficiency;
  CsGroups *groups;         /* or NULL */
  CsComparison *comparison; /* the comparison that the findings are about, or NULL */

  /* Whether imbalance was looked for between ranks, and between threads. Findings about ranks come
   * first. */
  gboolean compares_ranks;
  gboolean compares_threads;
} CsFindings;

/* Examines the threads and filters of @view, whatever its kind and columns. @metric (optional)
 * chooses the quantity, which must have a sum. It reads values, so call it in a worker thread. */
CsFindings *
cs_findings_new (const CsView *view, const CsMetric *metric, CsProgress *progress, GError **error);

/* Findings that explain the difference between two runs. @view is a view of @comparison. */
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
