#pragma once

#include "analysis/cs-thread-query.h"
#include "support/cs-sketch-v4.h"

G_BEGIN_DECLS

/* All of these fail the test on any error. Columns are named as a user would name them. */

CsExperiment *cs_test_open (const char *path);
CsExperiment *cs_test_open_sketch (const char *text);
CsExperiment *cs_test_open_profile (const char *name);

/* The message with which opening @path fails. It must be one line. */
char *cs_test_open_in_vain (const char *path, GQuark domain, int code);

CsMetric *cs_test_find_metric (const CsExperiment *experiment, const char *column);

/* @columns has ";" between names. */
CsView *cs_test_new_view (CsExperiment *experiment, const char *columns);

CsRow cs_test_find_row (const CsView *view, guint32 id);

/* A line for each row below the root, siblings in order of id, after one with the root's values:
 *
 *   = 10 10
 *   1 entry <program root> = 10 0
 *     4 function solve from main.c:12 = 9 2
 */
char *cs_test_print_view (const CsView *view);
char *cs_test_print_tree (CsExperiment *experiment, const char *columns);

/* The values of one row: "9 2". */
char *cs_test_print_row (CsExperiment *experiment, guint32 id, const char *columns);

/* "3 5 4", for an array of CsRow. */
char *cs_test_print_ids (const CsView *view, const GArray *rows);

/* The names of an array of CsMetric, each on a line. */
char *cs_test_print_metrics (const GPtrArray *metrics);

/* The warnings, each on a line. */
char *cs_test_print_warnings (const CsExperiment *experiment);

/* @options may be NULL. */
CsThreadValues *cs_test_query_threads (CsExperiment *experiment,
                                       guint32 id,
                                       const char *column,
                                       const CsThreadOptions *options);

/* "rank 0 = 1, rank 1 = 2". */
char *cs_test_print_labelled (CsExperiment *experiment,
                              guint32 id,
                              const char *column,
                              const CsThreadOptions *options);

/* "1 2 0": the value on every thread, idle or not. */
char *cs_test_print_threads (CsExperiment *experiment, guint32 id, const char *column);

/* The error with which asking for the root's per-thread values fails. */
GError *cs_test_query_in_vain (CsExperiment *experiment, const char *column);

G_END_DECLS
