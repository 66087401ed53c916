#pragma once

#include "model/cs-tree.h"

G_BEGIN_DECLS

typedef enum
{
  CS_WAITING_NONE,
  CS_WAITING_MPI,
  CS_WAITING_OPENMP,
  CS_WAITING_GPU,
  CS_WAITING_SYSTEM, /* yields, sleeps, futexes, polling and idle threads */
  CS_N_WAITINGS,
} CsWaiting;

/* Recognizes waiting by name and not by module, because programs may be linked statically. */
CsWaiting cs_waiting_from_name (const char *name);

/* Recognizes waiting by the procedure's role in the profile, or else by its name. */
CsWaiting cs_procedure_get_waiting (const CsSymbols *symbols, CsProcedureId id);

/* A CsWaiting for each procedure, by CsProcedureId. */
guint8 *cs_classify_waiting (const CsSymbols *symbols);

/* For each row, the CsWaiting of the outermost wait among itself and its ancestors. @openmp is from
 * cs_classify_openmp(). */
guint8 *cs_classify_waiting_rows (const CsTree *tree, const guint8 *openmp);

G_END_DECLS
