#pragma once

#include "formats/cube/cs-cube-costs.h"

G_BEGIN_DECLS

/* A metric over all threads. Any thread may use it. */
typedef struct _CsCubeColumn CsCubeColumn;

/* Takes ownership of @rows. With @per_visit, which must outlive it, its value is the mean per
 * visit. */
CsCubeColumn *cs_cube_column_new (CsTree *tree,
                                  guint n_threads,
                                  CsCubeRows *rows,
                                  CsCubeCombination combination,
                                  CsCubeColumn *per_visit);
void cs_cube_column_free (CsCubeColumn *self);

const CsCubeRows *cs_cube_column_get_rows (const CsCubeColumn *self);
gboolean cs_cube_column_is_additive (const CsCubeColumn *self);

/* Reads the total. That is NaN if the metric cannot be added up, unless it has no values at all. An
 * inclusive metric reads only its outermost contexts, and a large exclusive one gives
 * CS_TOTAL_DEFERRED. */
gboolean
cs_cube_column_read_total (CsCubeColumn *self, double *total, CsProgress *progress, GError **error);

/* Fills @values, which has an entry for each row of the tree. */
gboolean cs_cube_column_read (CsCubeColumn *self,
                              CsCost cost,
                              double *values,
                              CsProgress *progress,
                              GError **error);

G_END_DECLS
