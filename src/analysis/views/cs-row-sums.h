#pragma once

#include "analysis/views/cs-merged-rows.h"

G_BEGIN_DECLS

/* The value of each input in merged rows. A sum is taken once, and may be asked for from any
 * thread.
 */
typedef struct _CsRowSums CsRowSums;

/* @values has the values of the contexts by input, or NULL for an input that is not in use. The
 * sums of @top_rows are taken at once. It borrows everything else. */
CsRowSums *cs_row_sums_new (CsMergedRows *rows,
                            const CsExperiment *experiment,
                            const double *const *values,
                            const GArray *top_rows);
void cs_row_sums_free (CsRowSums *self);

double cs_row_sums_get (CsRowSums *self, CsRow row, CsInput input);

/* For rows whose numbers will be used again. Nobody else may be using @self. */
void cs_row_sums_forget (CsRowSums *self, const GArray *rows);

/* The sum of @values over @contexts, or NaN if @input cannot be added up. */
double cs_add_up_input (const CsExperiment *experiment,
                        const CsContextSet *contexts,
                        CsInput input,
                        const double *values);

G_END_DECLS
