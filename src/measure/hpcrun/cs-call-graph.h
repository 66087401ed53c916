#pragma once

#include "measure/hpcrun/cs-structure.h"

G_BEGIN_DECLS

/* The calls between the functions of a GPU's binary, without recursion. As in hpcprof, the calls
 * inside a cycle are dropped, and each call to its first member reaches all its members. */
typedef struct
{
  guint n_functions;
  GArray *order;      /* of guint: each function after those that call it */
  GPtrArray *callers; /* for each function, a GPtrArray of the CsStructureScope that call it */
} CsCallGraph;

/* NULL if @structure has no information about calls. */
CsCallGraph *cs_call_graph_new (const CsStructure *structure);
void cs_call_graph_free (CsCallGraph *self);

G_END_DECLS
