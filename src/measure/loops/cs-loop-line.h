#pragma once

#include "measure/loops/cs-loop-place.h"

G_BEGIN_DECLS

/* Corrects the source line of a loop. Compilers give no line to the branches of vectorized loops
 * and OpenMP's loops, so these seem to be on the line of the preceding code. If that may apply to
 * the vertex @branch, which gave @loop its place in @source, this looks for the line of the loop's
 * statement in the surrounding code. */
void cs_loop_line_correct (const CsLoopedFunction *function,
                           const CsLoop *loop,
                           guint32 branch,
                           const CsDebugFunction *source,
                           const CsLoopPlace *parent,
                           CsLoopPlace *place);

G_END_DECLS
