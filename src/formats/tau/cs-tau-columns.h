#pragma once

#include "formats/tau/cs-tau-tree.h"

G_BEGIN_DECLS

/* The metrics of a run, which are discovered as its files are read. */
typedef struct _CsTauColumns CsTauColumns;

/* @builder must outlive it. */
CsTauColumns *cs_tau_columns_new (CsBuilder *builder);
void cs_tau_columns_free (CsTauColumns *self);

/* Adds an array of CsTauCost to the builder's current thread. Each of a thread's files repeats its
 * counts, so set @has_counts for only one. */
void
cs_tau_columns_add (CsTauColumns *self, const char *name, const GArray *costs, gboolean has_counts);

/* Adds the parts that depend on all the files. */
void cs_tau_columns_finish (CsTauColumns *self, const CsTauShape *shape);

/* The name of the first sampled column, or NULL. */
const char *cs_tau_columns_get_sampled (const CsTauColumns *self);

G_END_DECLS
