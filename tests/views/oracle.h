#pragma once

#include "views/scenario.h"

G_BEGIN_DECLS

/* What the views must show, worked out by brute force from each context's own cost in a sketch.
 * It shares no code with the views. Contexts are positions in the sketch. */
typedef struct _Oracle Oracle;

typedef struct
{
  guint depth;
  char *name;
  GArray *contexts; /* of guint, ascending */
  const GArray *parent_contexts;
} OracleRow;

Oracle *oracle_new (const Scenario *scenario);
void oracle_free (Oracle *self);

/* From a key to an OracleRow, for every row of that view. */
GHashTable *oracle_list_rows (const Oracle *self, CsViewKind kind);

double oracle_get_cost (const Oracle *self,
                        const GArray *contexts,
                        CsCost cost,
                        guint metric,
                        guint thread);

/* The cost that lies in no frame that is shown. */
double oracle_get_other_cost (const Oracle *self, guint metric, guint thread);

/* From "caller NAME", "self NAME" or "callee NAME" to a double, for each that has cost on the
 * chosen threads. The function is all the frames, the entries or the root that @glob matches. */
GHashTable *oracle_list_calls (const Oracle *self, const char *glob, guint metric);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Oracle, oracle_free)

G_END_DECLS
