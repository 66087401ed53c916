#pragma once

#include "measure/loops/cs-flow-graph.h"

G_BEGIN_DECLS

#define CS_MAX_LOOP_DEPTH 64

/* A loop. Its vertices, with those of its inner loops, are consecutive in the nest's @members. The
 * first is its header, at which control enters. */
typedef struct
{
  guint32 start;
  guint32 end;
  guint32 parent;
  guint32 depth;
} CsLoop;

/* The loops of a graph. Loop 0, of depth 0, stands for the whole function. */
typedef struct
{
  GArray *loops;
  guint32 *members;
  guint32 *positions; /* of each vertex in @members */
  guint32 *innermost; /* the loop of each vertex */
} CsLoopNest;

/* NULL if loops are nested deeper than CS_MAX_LOOP_DEPTH. */
CsLoopNest *cs_loop_nest_new (const CsFlowGraph *graph);
void cs_loop_nest_free (CsLoopNest *self);

static inline const CsLoop *
cs_loop_nest_get (const CsLoopNest *self, guint32 loop)
{
  return &g_array_index (self->loops, CsLoop, loop);
}

static inline gboolean
cs_loop_nest_holds (const CsLoopNest *self, const CsLoop *loop, guint32 vertex)
{
  return self->positions[vertex] >= loop->start && self->positions[vertex] < loop->end;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsLoopNest, cs_loop_nest_free)

G_END_DECLS
