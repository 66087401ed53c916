#pragma once

#include "model/cs-summary-source.h"

#include <math.h>

G_BEGIN_DECLS

/* Stands for a total that takes a pass over many values, and so is read on first use. */
#define CS_TOTAL_DEFERRED INFINITY

/* The value of each input in the root, over all threads. Any thread may use it. */
typedef struct _CsTotals CsTotals;

CsTotals *cs_totals_new (CsSummarySource *source, guint32 n_rows);
CsTotals *cs_totals_ref (CsTotals *self);
void cs_totals_unref (CsTotals *self);

/* Call this only before the object is shared. */
void cs_totals_append (CsTotals *self, double total);

/* Sets a deferred total, so that it need not be read. Also only before the object is shared. */
void cs_totals_set (CsTotals *self, CsInput input, double total);

/* The total as it was appended, which may be CS_TOTAL_DEFERRED. */
double cs_totals_peek (const CsTotals *self, CsInput input);

/* Reads the deferred totals now. */
gboolean cs_totals_load (CsTotals *self, CsProgress *progress, GError **error);

/* The value of @formula in the root. Blocks if a total must be read. A total that cannot be read is
 * undefined. */
double cs_totals_evaluate (CsTotals *self, const CsFormula *formula);

G_END_DECLS
