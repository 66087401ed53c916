#pragma once

#include "analysis/cs-spread.h"
#include "model/cs-metric.h"
#include "model/cs-thread-list.h"

G_BEGIN_DECLS

/* One row's value on each of some threads, ranks or nodes, in order of rank, then thread. It is
 * immutable, and may be empty. */
#define CS_TYPE_THREAD_VALUES (cs_thread_values_get_type ())
G_DECLARE_FINAL_TYPE (CsThreadValues, cs_thread_values, CS, THREAD_VALUES, GObject)

/* @values and @is_listed have an entry for each of @threads. NULL @is_listed lists them all. */
CsThreadValues *cs_thread_values_new (CsMetric *metric,
                                      CsThreadList *threads,
                                      const double *values,
                                      const gboolean *is_listed);

/* The root's value over the same threads. It defaults to the metric's total. */
double cs_thread_values_get_total (const CsThreadValues *self);
void cs_thread_values_set_total (CsThreadValues *self, double total);

/* The values of auxiliary threads (helpers, and processes outside the ranks), or NULL. They are not
 * part of these values or their spread. The arguments are as above. */
const CsThreadValues *cs_thread_values_get_auxiliary (const CsThreadValues *self);
void cs_thread_values_set_auxiliary (CsThreadValues *self,
                                     const double *values,
                                     const gboolean *is_auxiliary);

/* The values to draw: these, or the auxiliary ones if only those have any cost. */
CsThreadValues *cs_thread_values_get_drawn (CsThreadValues *self);

CsMetric *cs_thread_values_get_metric (const CsThreadValues *self);
CsGrouping cs_thread_values_get_grouping (const CsThreadValues *self);
guint cs_thread_values_get_length (const CsThreadValues *self);

/* How many threads were left out as idle. */
guint cs_thread_values_get_n_unlisted (const CsThreadValues *self);

/* The values. NaN is undefined, like a ratio on a thread that never reached the row. */
const double *cs_thread_values_get_values (const CsThreadValues *self);

const CsThread *cs_thread_values_get_thread (const CsThreadValues *self, guint position);

/* Translates @position to a position among all threads, listed or not. */
guint cs_thread_values_get_list_position (const CsThreadValues *self, guint position);

char *cs_thread_values_dup_label (const CsThreadValues *self, guint position);
char *cs_thread_values_dup_description (const CsThreadValues *self, guint position);
const CsSpread *cs_thread_values_get_spread (const CsThreadValues *self);

G_END_DECLS
