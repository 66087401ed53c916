#pragma once

#include "model/cs-summary-source.h"

#include <math.h>

G_BEGIN_DECLS

/* In place of an input's total: it would take a pass over many values, so it is read on first
 * use. */
#define CS_TOTAL_DEFERRED INFINITY

/* The value of each input in the root, over all threads. Any thread may use it. */
typedef struct _CsTotals CsTotals;

CsTotals *cs_totals_new (CsSummarySource *source, guint32 n_rows);
CsTotals *cs_totals_ref (CsTotals *self);
void cs_totals_unref (CsTotals *self);

/* Only before it is shared. */
void cs_totals_append (CsTotals *self, double total);

/* Likewise: spares reading one that is deferred. */
void cs_totals_set (CsTotals *self, CsInput input, double total);

/* As it was appended. */
double cs_totals_peek (const CsTotals *self, CsInput input);

/* Reads the deferred ones now. */
gboolean cs_totals_load (CsTotals *self, CsProgress *progress, GError **error);

/* It blocks if it must read one. What cannot be read is undefined. */
double cs_totals_evaluate (CsTotals *self, const CsFormula *formula);

G_END_DECLS
