#pragma once

#include "analysis/cs-spread.h"
#include "model/cs-metric.h"
#include "model/cs-thread-list.h"

G_BEGIN_DECLS

/* One row's value on each of some threads, ranks or nodes, in order of rank, then thread. It is
 * immutable, and may be empty. */
#define CS_TYPE_THREAD_VALUES (cs_thread_values_get_type ())
G_DECLARE_FINAL_TYPE (CsThreadValues, cs_thread_values, CS, THREAD_VALUES, GObject)

/* @values and @is_listed have one entry for each of @threads; NULL lists them all. */
CsThreadValues *cs_thread_values_new (CsMetric *metric,
                                      CsThreadList *threads,
                                      const double *values,
                                      const gboolean *is_listed);

/* The root's value, over the same threads. It is the metric's total until whoever makes the values
 * sets another. */
double cs_thread_values_get_total (const CsThreadValues *self);
void cs_thread_values_set_total (CsThreadValues *self, double total);

/* Helpers and processes beside the ranks, which are no part of these values or their spread; or
 * NULL. The arguments are as above. */
const CsThreadValues *cs_thread_values_get_auxiliary (const CsThreadValues *self);
void cs_thread_values_set_auxiliary (CsThreadValues *self,
                                     const double *values,
                                     const gboolean *is_auxiliary);

/* The values to draw: those that are aside, if only they have any cost. */
CsThreadValues *cs_thread_values_get_drawn (CsThreadValues *self);

CsMetric *cs_thread_values_get_metric (const CsThreadValues *self);
CsGrouping cs_thread_values_get_grouping (const CsThreadValues *self);
guint cs_thread_values_get_length (const CsThreadValues *self);

/* How many were left out as idle. */
guint cs_thread_values_get_n_unlisted (const CsThreadValues *self);

/* NaN is undefined, as a ratio is on a thread that never reached the row. */
const double *cs_thread_values_get_values (const CsThreadValues *self);

const CsThread *cs_thread_values_get_thread (const CsThreadValues *self, guint position);

/* The position among all the threads, listed or not. */
guint cs_thread_values_get_list_position (const CsThreadValues *self, guint position);

char *cs_thread_values_dup_label (const CsThreadValues *self, guint position);
char *cs_thread_values_dup_description (const CsThreadValues *self, guint position);
const CsSpread *cs_thread_values_get_spread (const CsThreadValues *self);

G_END_DECLS
