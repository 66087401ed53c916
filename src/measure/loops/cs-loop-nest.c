/* A loop is a strongly connected component. Its inner loops are the components that remain without
 * the edges to its header. Unlike dominators, this also finds loops with several entries. */

#include "measure/loops/cs-loop-nest.h"

#define FINISHED G_MAXUINT32

typedef struct
{
  guint32 number; /* on the stack, from 1; 0 before it is reached, and then FINISHED */
  guint32 lowest; /* the lowest number that it leads to */
  guint32 n_followed;
  guint32 predecessor;
} Visit;

/* Tarjan's search, within one loop. */
typedef struct
{
  CsLoopNest *nest;
  const CsFlowGraph *graph;
  Visit *visits;
  guint32 *stack;
  guint32 height;
  guint32 loop;
  guint32 end; /* of the members that have yet to be placed */
} Search;

void
cs_loop_nest_free (CsLoopNest *self)
{
  g_array_unref (self->loops);
  g_free (self->members);
  g_free (self->positions);
  g_free (self->innermost);
  g_free (self);
}

static void
push (Search *search, guint32 vertex, guint32 predecessor)
{
  search->stack[search->height++] = vertex;
  search->visits[vertex] = (Visit){ search->height, FINISHED, 0, predecessor };
}

/* Moves the component that begins with @root from the stack to the members. */
static void
pop_component (Search *search, guint32 root)
{
  CsLoopNest *nest = search->nest;
  const Visit visit = search->visits[root];
  const guint32 size = search->height - visit.number + 1;
  const CsLoop inner = { search->end - size, search->end, search->loop,
                         cs_loop_nest_get (nest, search->loop)->depth + 1 };
  const gboolean is_cycle = visit.lowest == visit.number;

  while (search->end > inner.start)
    {
      const guint32 vertex = search->stack[--search->height];

      nest->members[--search->end] = vertex;
      nest->positions[vertex] = search->end;
      nest->innermost[vertex] = is_cycle ? nest->loops->len : search->loop;
      search->visits[vertex].number = FINISHED;
    }
  if (is_cycle)
    g_array_append_val (nest->loops, inner);
}

/* Vertices outside the loop are FINISHED. Its header is placed last, and so stays its first member.
 */
static void
find_inner_loops (Search *search, guint32 header)
{
  push (search, header, CS_NO_VERTEX);
  for (guint32 vertex = header; vertex != CS_NO_VERTEX;)
    {
      Visit *visit = &search->visits[vertex];

      if (visit->n_followed < cs_flow_graph_get_vertex (search->graph, vertex)->n_edges)
        {
          const guint32 next =
            cs_flow_graph_get_successor (search->graph, vertex, visit->n_followed++);

          if (search->visits[next].number == 0)
            {
              push (search, next, vertex);
              vertex = next;
            }
          else if (next != header || search->loop == 0)
            visit->lowest = MIN (visit->lowest, search->visits[next].number);
          continue;
        }

      if (visit->lowest >= visit->number)
        pop_component (search, vertex);
      else
        search->visits[visit->predecessor].lowest =
          MIN (search->visits[visit->predecessor].lowest, visit->lowest);
      vertex = visit->predecessor;
    }
}

CsLoopNest *
cs_loop_nest_new (const CsFlowGraph *graph)
{
  const guint32 n_vertices = graph->vertices->len;
  g_autoptr (CsLoopNest) self = g_new (CsLoopNest, 1);
  g_autofree Visit *visits = g_new0 (Visit, n_vertices);
  g_autofree guint32 *stack = g_new0 (guint32, n_vertices);

  self->loops = g_array_new (FALSE, FALSE, sizeof (CsLoop));
  self->members = g_new0 (guint32, n_vertices);
  self->positions = g_new0 (guint32, n_vertices);
  self->innermost = g_new0 (guint32, n_vertices);
  g_array_append_vals (self->loops, &(CsLoop){ 0, n_vertices }, 1);
  for (guint32 i = 0; i < self->loops->len; i++)
    {
      const CsLoop loop = *cs_loop_nest_get (self, i);

      if (loop.depth > CS_MAX_LOOP_DEPTH)
        return NULL;

      for (guint32 at = loop.start; at < loop.end; at++)
        visits[self->members[at]].number = 0;
      find_inner_loops (&(Search){ self, graph, visits, stack, 0, i, loop.end },
                        i == 0 ? graph->entry : self->members[loop.start]);
    }
  return g_steal_pointer (&self);
}
