#pragma once

#include "formats/tau/cs-tau-tree.h"

G_BEGIN_DECLS

/* The metrics of a run, which show only as its files are read. */
typedef struct _CsTauColumns CsTauColumns;

/* @builder must outlive it. */
CsTauColumns *cs_tau_columns_new (CsBuilder *builder);
void cs_tau_columns_free (CsTauColumns *self);

/* Gives the builder's thread an array of CsTauCost. Each of a thread's files repeats its counts, so
 * only one @has_counts. */
void
cs_tau_columns_add (CsTauColumns *self, const char *name, const GArray *costs, gboolean has_counts);

/* Adds what depends on all the files. */
void cs_tau_columns_finish (CsTauColumns *self, const CsTauShape *shape);

/* The name of the first sampled column, or NULL. */
const char *cs_tau_columns_get_sampled (const CsTauColumns *self);

G_END_DECLS
