#pragma once

#include "measure/loops/cs-code.h"

G_BEGIN_DECLS

#define CS_NO_VERTEX G_MAXUINT32
#define CS_MAX_FUNCTION_SIZE (1 << 20)

typedef struct
{
  CsInstruction instruction;
  guint32 first_edge;
  guint32 n_edges;
} CsVertex;

/* The control flow graph of one function, with a vertex for each instruction. Code that only an
 * exception reaches has no edges, and neither has a jump to another function. */
typedef struct
{
  GArray *vertices; /* in the order of their addresses */
  GArray *edges;    /* for each edge, the guint32 number of its target vertex */
  guint32 entry;
} CsFlowGraph;

typedef gboolean (*CsDeadEndFunc) (const CsInstruction *call, gpointer data);

/* The function has the CsAddressRange @ranges, and begins with the first. @is_dead_end says whether
 * a call never returns. NULL if the function is too large, or anything in it is not understood. */
CsFlowGraph *
cs_flow_graph_new (CsCode *code, GArray *ranges, CsDeadEndFunc is_dead_end, gpointer data);
void cs_flow_graph_free (CsFlowGraph *self);

/* The vertex whose instruction holds @address, or CS_NO_VERTEX. */
guint32 cs_flow_graph_find (const CsFlowGraph *self, guint64 address);

static inline const CsVertex *
cs_flow_graph_get_vertex (const CsFlowGraph *self, guint32 vertex)
{
  return &g_array_index (self->vertices, CsVertex, vertex);
}

static inline guint32
cs_flow_graph_get_successor (const CsFlowGraph *self, guint32 vertex, guint32 position)
{
  return g_array_index (self->edges, guint32,
                        cs_flow_graph_get_vertex (self, vertex)->first_edge + position);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFlowGraph, cs_flow_graph_free)

G_END_DECLS
