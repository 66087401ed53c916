#pragma once

#include "model/cs-tree.h"

G_BEGIN_DECLS

/* The cost of a frame, loop or line that no other row of its kind has too. @exclusive and
 * @inclusive (optional) have a value for each row. */
double cs_measure_own_cost (const CsTree *tree,
                            CsRow row,
                            const double *exclusive,
                            const double *inclusive,
                            double tolerance);

G_END_DECLS
