#pragma once

#include "formats/cube/cs-cube-rows.h"
#include "model/cs-metric.h"

G_BEGIN_DECLS

/* Converts the values that a metric stores for each context to inclusive and exclusive costs.
 * Arrays have an entry for each row of the tree, and the root stores 0. */

/* Fills @costs, which must be a different array from @stored. */
void cs_cube_derive_costs (const CsTree *tree,
                           const CsCubeRows *rows,
                           const double *stored,
                           CsCost cost,
                           double *costs);

/* How often each stored value counts in the sum of the costs of an array of CsRow. */
gint32 *cs_cube_weigh_contexts (const CsTree *tree,
                                const CsCubeRows *rows,
                                const GArray *requested,
                                CsCost cost);

G_END_DECLS
