#pragma once

#include "report/charts/cs-histogram.h"

G_BEGIN_DECLS

/* Like cs_format_value(), with more digits if needed to tell the ends of @spread apart. */
char *cs_spread_format_value (const CsSpread *spread, double value, CsUnit unit);

/* "64 threads", "1 rank" or "2 nodes". */
char *cs_grouping_dup_count (CsGrouping grouping, guint count);

/* "Threads", "Ranks" or "Nodes". */
const char *cs_grouping_get_caption (CsGrouping grouping);

/* "12 threads from 1.20 s to 1.25 s", with enough digits to tell the edges apart. */
char *cs_bin_dup_heading (const CsBin *bin, CsGrouping grouping, CsUnit unit);

/* "64 threads (32 idle left out)". */
char *cs_thread_values_dup_count_text (const CsThreadValues *self);

/* "max 2.00 s on rank 3, mean 1.00 s, min 0 s", or less where values are equal. There must be a
 * defined value. */
char *cs_thread_values_dup_range (const CsThreadValues *self);

/* "imbalance 2.00×", or NULL where that ratio means nothing. */
char *cs_thread_values_dup_imbalance (const CsThreadValues *self);

/* Whether the row has so little of the total that its imbalance is likely to be sampling noise. */
gboolean cs_thread_values_is_negligible (const CsThreadValues *self);

/* The count, the range and the imbalance in one line. */
char *cs_thread_values_dup_summary (const CsThreadValues *self);

/* One line each for the few greatest values among @positions, an array of guint, then a line such
 * as "and 12 more". */
char *cs_thread_values_dup_listing (const CsThreadValues *self, const GArray *positions);

G_END_DECLS
