#pragma once

#include "model/cs-symbols.h"

G_BEGIN_DECLS

/* What a procedure is to OpenMP, as far as its name and module tell. */
typedef enum
{
  CS_OPENMP_OTHER,
  CS_OPENMP_SUPPORT,  /* the C library, the kernel or the profiler, which a runtime calls */
  CS_OPENMP_OUTLINED, /* made by a compiler from the body of a region or task */

  /* Placeholders that stand for the runtime's frames in a stack that the profiler has mended. */
  CS_OPENMP_IMPLICIT_TASK,
  CS_OPENMP_EXPLICIT_TASK,

  CS_OPENMP_RUNTIME,
  CS_OPENMP_LAUNCHER, /* of the runtime: it calls the bodies of regions, and no tasks */
  CS_OPENMP_STRIPPED, /* of the runtime, without a name */
} CsOpenmpPart;

/* A CsOpenmpPart for each procedure, by CsProcedureId. */
guint8 *cs_classify_openmp (const CsSymbols *symbols);

gboolean cs_openmp_is_runtime (CsOpenmpPart part);

/* Whether such a call enters the body of a region or task. A body that ends in a call may have
 * left no frame of its own. */
gboolean cs_openmp_begins_body (CsOpenmpPart caller, CsOpenmpPart callee);

/* Whether that body is certain to be a region's. */
gboolean cs_openmp_begins_region (CsOpenmpPart caller, CsOpenmpPart callee);

G_END_DECLS
