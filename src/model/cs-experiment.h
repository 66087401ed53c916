#pragma once

#include "model/cs-audit.h"
#include "model/cs-column.h"
#include "model/cs-metric.h"
#include "model/cs-summary-source.h"
#include "model/cs-thread-source.h"
#include "model/cs-trace.h"
#include "model/cs-warnings.h"

G_BEGIN_DECLS

typedef struct
{
  const char *path;    /* the main file: absolute, or a URI on another machine */
  const char *archive; /* absolute path of what it was unpacked or analyzed from, or NULL */
  const char *format;  /* for people: "HPCToolkit database 4.0" */
  const char *title;
  const char *description; /* lines of plain text about the run; optional */
  guint n_contexts;        /* as stored, which may be more than the tree's rows */
  guint n_threads;         /* CPU threads and GPU streams that ran, or 0 if unknown */
  gboolean is_flat;        /* the tree is modules, files and procedures, without call paths */
  gboolean is_by_line;     /* a report by source line, in which files may stand in for functions */
  gboolean is_single_file; /* the profile is @path itself, and not the folder around it */
  gboolean has_no_total;   /* the top rows may overlap, so the root's value is undefined */
  gboolean lacks_calls;    /* some rows have callees elsewhere, and so no inclusive cost */
  gboolean has_regions;    /* its procedures are regions that the programmer has marked */
  gboolean lacks_modules;  /* it does not say which binary a procedure is in */
  gboolean lacks_units;    /* it does not say what its values measure */
  gboolean has_bare_names; /* function names lack their parameters */
  gboolean has_thread_ids; /* its threads are numbered by the system, across processes */
  gboolean has_trace;
  gboolean is_trace_exact; /* its records name lines and inlined calls, not only real functions */
  gboolean has_all_sums;   /* no sum is missing, so an undefined one means damage */
  CsPrecision precision;
} CsExperimentInfo;

typedef struct
{
  CsCost cost;
  gboolean is_additive;
  CsMetric *figure; /* a figure of spread that views give instead of stored values, or NULL */
} CsInputInfo;

/* One profile, in any format. A reader fills it; after that any thread may use it. */
#define CS_TYPE_EXPERIMENT (cs_experiment_get_type ())
G_DECLARE_FINAL_TYPE (CsExperiment, cs_experiment, CS, EXPERIMENT, GObject)

const CsExperimentInfo *cs_experiment_get_info (const CsExperiment *self);

/* The path that users know the profile by: its archive, or else the main file. */
const char *cs_experiment_get_location (const CsExperiment *self);

/* The folder of the main file, which relative source paths start from. */
const char *cs_experiment_get_folder (const CsExperiment *self);

CsTree *cs_experiment_get_tree (const CsExperiment *self);

guint cs_experiment_get_n_inputs (const CsExperiment *self);
const CsInputInfo *cs_experiment_get_input (const CsExperiment *self, CsInput input);

/* Whether the values of @input in @n_contexts rows can be added up. Minimums cannot, and neither
 * can the rows of a profile without a total, which may overlap. */
gboolean cs_experiment_can_add_up (const CsExperiment *self, CsInput input, guint n_contexts);

/* The value of @formula at the root, over all threads. */
double cs_experiment_evaluate_total (const CsExperiment *self, const CsFormula *formula);

/* The totals of the original profile. */
CsTotals *cs_experiment_get_totals (const CsExperiment *self);

/* Every CsMetric, in the profile's order. */
const GPtrArray *cs_experiment_get_metrics (const CsExperiment *self);

/* The sum of the same quantity as @metric, with the given @cost; NULL if there is none. */
CsMetric *cs_experiment_find_sum (const CsExperiment *self, const CsMetric *metric, CsCost cost);

/* The input for @cost of the sum that @input belongs to, or CS_NO_INPUT. */
CsInput cs_experiment_find_sum_input (const CsExperiment *self, CsInput input, CsCost cost);

/* The warnings of the original profile, and of its trace once that is loaded. Reading values may
 * add more. */
CsWarnings *cs_experiment_get_warnings (const CsExperiment *self);

/* One CsThreadSource per experiment group; possibly none. */
const GPtrArray *cs_experiment_get_thread_sources (const CsExperiment *self);

/* The thread source of experiment group @group, or NULL. */
CsThreadSource *cs_experiment_find_thread_source (const CsExperiment *self, guint group);

/* Why there is no thread source, and what to do about it; NULL if there is one. */
const char *cs_experiment_explain_missing_threads (const CsExperiment *self);

/* A CsColumn for each CsInput in @inputs. Columns that are still in use are not read again. */
GPtrArray *cs_experiment_load_columns (CsExperiment *self,
                                       const GArray *inputs,
                                       CsProgress *progress,
                                       GError **error);

/* The trace of the original profile, opened on first use. If there is none, or all its tracks are
 * empty, this fails with a CS_ERROR_MISSING that says how to record one. */
CsTrace *cs_experiment_load_trace (CsExperiment *self, CsProgress *progress, GError **error);

/* A copy of @base with another tree or other values, as after a filter. It has no thread sources
 * yet. It shares the metrics of @base, whose totals remain those of the whole run. Without
 * @summary, no values may be read. */
CsExperiment *
cs_experiment_new_derived (CsExperiment *base, CsTree *tree, CsSummarySource *summary);

/* The profile as it was read, which may be @self. */
CsExperiment *cs_experiment_get_original (CsExperiment *self);

/* The rest of this file is for readers. */

CsExperiment *
cs_experiment_new (const CsExperimentInfo *info, CsTree *tree, CsSummarySource *summary);

/* Adds an input. Inputs are numbered from 0 in the order of these calls. @total may be
 * CS_TOTAL_DEFERRED. */
void cs_experiment_add_input (CsExperiment *self, const CsInputInfo *info, double total);

/* Adds a metric, whose total is computed from the totals of its inputs. */
void cs_experiment_add_metric (CsExperiment *self, const CsMetricInfo *info);

/* Adds a metric object that other profiles have too. */
void cs_experiment_share_metric (CsExperiment *self, CsMetric *metric);

/* Adds a CS_WARNING_NOTE. */
void cs_experiment_add_warning (CsExperiment *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

void cs_experiment_add_thread_source (CsExperiment *self, CsThreadSource *source);
void cs_experiment_set_threads_missing (CsExperiment *self, const char *explanation);

/* Notes that the profile's files were made from @archive, and exist as long as @unpacked does. The
 * last call names the outermost archive. */
void cs_experiment_set_archive (CsExperiment *self, const char *archive, GObject *unpacked);

typedef CsTrace *(*CsTraceOpener) (const CsExperiment *experiment,
                                   gpointer data,
                                   CsProgress *progress,
                                   GError **error);

void cs_experiment_set_trace_opener (CsExperiment *self,
                                     CsTraceOpener opener,
                                     gpointer data,
                                     GDestroyNotify free_data);

G_END_DECLS
