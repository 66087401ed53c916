#pragma once

#include "model/cs-symbols.h"

G_BEGIN_DECLS

/* A procedure's role in OpenMP, as far as its name and module show. */
typedef enum
{
  CS_OPENMP_OTHER,
  CS_OPENMP_SUPPORT,  /* the C library, the kernel or the profiler, which a runtime calls */
  CS_OPENMP_OUTLINED, /* made by a compiler from the body of a region or task */

  /* Placeholders that the profiler has put into a stack in place of the runtime's frames. */
  CS_OPENMP_IMPLICIT_TASK,
  CS_OPENMP_EXPLICIT_TASK,

  CS_OPENMP_RUNTIME,
  CS_OPENMP_LAUNCHER, /* in the runtime; calls the bodies of regions, but not tasks */
  CS_OPENMP_STRIPPED, /* in the runtime, without a name */
} CsOpenmpPart;

/* A CsOpenmpPart for each procedure, by CsProcedureId. */
guint8 *cs_classify_openmp (const CsSymbols *symbols);

gboolean cs_openmp_is_runtime (CsOpenmpPart part);

/* Whether a call from @caller to @callee enters the body of a region or task. A body that ends in a
 * tail call may have no frame of its own. */
gboolean cs_openmp_begins_body (CsOpenmpPart caller, CsOpenmpPart callee);

/* Whether that body is certainly a region's, and not a task's. */
gboolean cs_openmp_begins_region (CsOpenmpPart caller, CsOpenmpPart callee);

G_END_DECLS
