#pragma once

#include "analysis/cs-thread-values.h"

G_BEGIN_DECLS

/* "64 threads", "1 rank" or "2 nodes". */
char *cs_grouping_dup_count (CsGrouping grouping, guint count);

/* "64 threads (32 idle left out)". */
char *cs_thread_values_dup_census (const CsThreadValues *self);

/* @value in the unit of the metric. */
char *cs_thread_values_dup_value_text (const CsThreadValues *self, double value);

/* The census, minimum, mean, maximum and imbalance, as a sentence. */
char *cs_thread_values_dup_summary (const CsThreadValues *self);

/* One line each for the few greatest values among @positions, an array of guint, then a line such
 * as "and 12 more". */
char *cs_thread_values_dup_listing (const CsThreadValues *self, const GArray *positions);

G_END_DECLS
