/* DWARF does not describe loops. But the branches that leave a loop come from its statement or from
 * its body, so the first of their lines is that of the statement. */

#include "measure/loops/cs-loop-place.h"

#include "measure/loops/cs-loop-line.h"

/* Asking DWARF is slow, so it is asked about no more of a loop's instructions than these. */
#define MAX_BRANCHES 256
#define MAX_PROBES 15

typedef gboolean (*Choice) (const CsLoopedFunction *function, const CsLoop *loop, guint32 vertex);

static gboolean
repeats (const CsLoopedFunction *function, const CsLoop *loop, guint32 vertex)
{
  for (guint32 i = 0; i < cs_flow_graph_get_vertex (function->graph, vertex)->n_edges; i++)
    if (cs_flow_graph_get_successor (function->graph, vertex, i)
        == function->nest->members[loop->start])
      return TRUE;
  return FALSE;
}

static gboolean
leaves (const CsLoopedFunction *function, const CsLoop *loop, guint32 vertex)
{
  const CsVertex *branch = cs_flow_graph_get_vertex (function->graph, vertex);
  guint n_inside = 0;

  if (branch->instruction.flow != CS_FLOW_BRANCH)
    return FALSE;

  for (guint32 i = 0; i < branch->n_edges; i++)
    n_inside += cs_loop_nest_holds (function->nest, loop,
                                    cs_flow_graph_get_successor (function->graph, vertex, i));
  return n_inside < 2;
}

static GArray *
dup_chain (const CsLoopedFunction *function, guint32 vertex)
{
  return cs_debug_info_dup_functions (
    function->debug_info,
    cs_flow_graph_get_vertex (function->graph, vertex)->instruction.address + function->bias);
}

static const CsDebugFunction *
get_link (const GArray *chain, guint depth)
{
  return &g_array_index (chain, CsDebugFunction, depth);
}

/* The depth of the last function that two chains share, up to @limit. */
static guint
find_shared_depth (const GArray *first, const GArray *second, guint limit)
{
  guint depth = 0;

  while (depth < limit && depth + 1 < MIN (first->len, second->len)
         && get_link (first, depth + 1)->instance == get_link (second, depth + 1)->instance)
    depth++;
  return depth;
}

/* A loop's condition may be an inlined call, so the function that it is written in must hold two
 * thirds of its instructions too. Not all: compilers move a few of the caller's into it. */
static guint
limit_to_body (const CsLoopedFunction *function, const CsLoop *loop, GArray *chain, guint depth)
{
  const guint32 size = loop->end - loop->start;
  const guint n_probes = MIN (size, MAX_PROBES);
  g_autofree guint *n_ending = g_new0 (guint, depth + 1);

  for (guint i = 0; depth > 0 && i < n_probes; i++)
    {
      g_autoptr (GArray) probe =
        dup_chain (function, function->nest->members[loop->start + i * size / n_probes]);

      n_ending[find_shared_depth (chain, probe, depth)]++;
    }
  for (guint n_inside = n_ending[depth]; depth > 0 && 3 * n_inside < 2 * n_probes;)
    n_inside += n_ending[--depth];
  return depth;
}

/* Lower is better. The line table may give a line of a neighboring inlined function, and
 * GCC gives the line of a parallel region to code anywhere in it. */
static guint64
rank_place (const CsDebugFunction *source)
{
  const gboolean is_foreign = source->place.file != source->definition.file
                              || source->place.line < source->definition.line
                              || (source->is_outlined && !source->is_outlined_by_clang
                                  && source->place.line == source->definition.line);

  if (source->place.line == 0 || *source->place.file == '\0')
    return G_MAXUINT64;
  return (guint64) is_foreign << 32 | source->place.line;
}

static CsLoopPlace
find_place (const CsLoopedFunction *function,
            const CsLoop *loop,
            const CsLoopPlace *parent,
            Choice choice)
{
  g_autoptr (GPtrArray) chains = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  guint32 branches[MAX_BRANCHES] = { 0 };
  guint depth = G_MAXUINT, best = 0;
  const CsDebugFunction *source;
  CsLoopPlace found;

  for (guint32 at = loop->start; at < loop->end && chains->len < MAX_BRANCHES; at++)
    if (choice (function, loop, function->nest->members[at]))
      {
        branches[chains->len] = function->nest->members[at];
        g_ptr_array_add (chains, dup_chain (function, function->nest->members[at]));
        depth = find_shared_depth (chains->pdata[0], chains->pdata[chains->len - 1], depth);
      }
  if (chains->len == 0)
    return (CsLoopPlace){ 0 };

  depth = limit_to_body (function, loop, chains->pdata[0], depth);
  for (guint i = 1; i < chains->len; i++)
    if (rank_place (get_link (chains->pdata[i], depth))
        < rank_place (get_link (chains->pdata[best], depth)))
      best = i;
  source = get_link (chains->pdata[best], depth);
  if (rank_place (source) == G_MAXUINT64)
    return (CsLoopPlace){ 0 };

  found = (CsLoopPlace){ depth, source->instance, source->place };
  cs_loop_line_correct (function, loop, branches[best], source, parent, &found);
  return found;
}

CsLoopPlace
cs_loop_place_find (const CsLoopedFunction *function, const CsLoop *loop, const CsLoopPlace *parent)
{
  const CsLoopPlace found = find_place (function, loop, parent, leaves);

  return found.place.line != 0 ? found : find_place (function, loop, parent, repeats);
}
