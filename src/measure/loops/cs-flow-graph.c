#include "measure/loops/cs-flow-graph.h"

#include "measure/loops/cs-jump-table.h"
#include "measure/symbols/cs-address-ranges.h"

/* Most switches are understood from this many instructions before their jump. */
#define SHORT_PATH 24

/* For all of a function's switches: the instructions that are followed and the entries read. */
#define MAX_SWITCH_STEPS (1 << 20)

typedef struct
{
  CsFlowGraph *graph;
  CsCode *code;
  GArray *queue;         /* the vertices that have been reached */
  guint32 *predecessors; /* the vertex that each was first reached from, plus 1 */
  guint8 *is_join;       /* whether each is reached from several */
  guint8 *follows_bound; /* whether each lies between the bound on a switch's index and its jump */
  gboolean may_lack_cases;
  guint64 n_switch_steps;
} Walk;

void
cs_flow_graph_free (CsFlowGraph *self)
{
  g_array_unref (self->vertices);
  g_array_unref (self->edges);
  g_free (self);
}

static const CsInstruction *
get_instruction (const CsFlowGraph *self, guint32 vertex)
{
  return &cs_flow_graph_get_vertex (self, vertex)->instruction;
}

guint32
cs_flow_graph_find (const CsFlowGraph *self, guint64 address)
{
  const CsVertex *vertex = cs_address_ranges_find (self->vertices, address);

  return vertex != NULL && address - vertex->instruction.address < vertex->instruction.size
           ? vertex - cs_flow_graph_get_vertex (self, 0)
           : CS_NO_VERTEX;
}

static gboolean
decode (CsFlowGraph *self, CsCode *code, GArray *ranges)
{
  g_autoptr (GArray) sorted = g_array_copy (ranges);
  guint64 address = 0, left = CS_MAX_FUNCTION_SIZE;
  CsVertex vertex = { 0 };

  cs_address_ranges_sort (sorted);
  for (guint i = 0; i < sorted->len; i++)
    {
      const CsAddressRange range = g_array_index (sorted, CsAddressRange, i);

      if (range.start < address || range.end - range.start > left)
        return FALSE;

      left -= range.end - range.start;
      for (address = range.start;
           address < range.end && cs_code_decode (code, address, &vertex.instruction);
           address += vertex.instruction.size)
        g_array_append_val (self->vertices, vertex);
      if (address != range.end)
        return FALSE;
    }
  return self->vertices->len > 0;
}

static gboolean
is_reached (const Walk *walk, guint32 vertex)
{
  return vertex != CS_NO_VERTEX
         && (walk->predecessors[vertex] != 0 || vertex == walk->graph->entry);
}

/* An address outside the function gets no edge. FALSE if it lies within an instruction. */
static gboolean
add_edge (Walk *walk, guint32 from, guint64 address)
{
  CsFlowGraph *graph = walk->graph;
  const gboolean is_next =
    from + 1 < graph->vertices->len && get_instruction (graph, from + 1)->address == address;
  const guint32 to = is_next ? from + 1 : cs_flow_graph_find (graph, address);

  if (to == CS_NO_VERTEX)
    return TRUE;

  g_array_append_val (graph->edges, to);
  if (is_reached (walk, to))
    walk->is_join[to] = TRUE;
  else
    {
      walk->predecessors[to] = from + 1;
      g_array_append_val (walk->queue, to);
    }
  return get_instruction (graph, to)->address == address;
}

static CsJumpTable
find_table (Walk *walk, guint32 jump, guint max_length)
{
  g_autofree const CsInstruction **path = NULL;
  guint length = 0;

  for (guint32 at = jump + 1; at != 0 && length < max_length; at = walk->predecessors[at - 1])
    length++;
  path = g_new (const CsInstruction *, length);
  for (guint32 at = jump + 1, i = length; i > 0; at = walk->predecessors[at - 1])
    path[--i] = get_instruction (walk->graph, at - 1);
  walk->n_switch_steps += length;
  return cs_jump_table_find (walk->code, path, length);
}

/* FALSE for a switch whose cases are not all known, since they would fall out of their loop. */
static gboolean
add_cases (Walk *walk, guint32 jump)
{
  CsJumpTable table = find_table (walk, jump, SHORT_PATH);
  const guint n_edges = walk->graph->edges->len;
  guint64 destination;

  if (table.entry_size > 0 && table.address == 0)
    table = find_table (walk, jump, G_MAXUINT);
  if (walk->n_switch_steps > MAX_SWITCH_STEPS)
    return FALSE;

  /* Perhaps a tail call through a pointer, or through an array of pointers. */
  if (table.entry_size == 0
      || (table.entry_size == sizeof (guint64)
          && (!cs_jump_table_read (&table, walk->code, 0, &destination)
              || (table.n_entries == 0
                  && cs_flow_graph_find (walk->graph, destination) == CS_NO_VERTEX))))
    {
      walk->may_lack_cases = TRUE;
      return TRUE;
    }

  for (guint64 i = 0; i < table.n_entries; i++)
    if (++walk->n_switch_steps > MAX_SWITCH_STEPS
        || !cs_jump_table_read (&table, walk->code, i, &destination)
        || !add_edge (walk, jump, destination))
      return FALSE;

  /* Entries that the loader fills in lead nowhere. */
  walk->may_lack_cases |= walk->graph->edges->len - n_edges < table.n_entries;
  for (guint32 at = jump, i = 0; i < table.bound_distance; at = walk->predecessors[at] - 1, i++)
    walk->follows_bound[at] = TRUE;
  return table.n_entries > 0;
}

static gboolean
add_edges (Walk *walk, guint32 from, CsDeadEndFunc is_dead_end, gpointer data)
{
  const CsInstruction *instruction = get_instruction (walk->graph, from);
  const guint64 next = instruction->address + instruction->size;

  switch (instruction->flow)
    {
    case CS_FLOW_NEXT:
      return add_edge (walk, from, next);
    case CS_FLOW_CALL:
      return is_dead_end (instruction, data) || add_edge (walk, from, next);
    case CS_FLOW_BRANCH:
      return add_edge (walk, from, next) && add_edge (walk, from, instruction->target);
    case CS_FLOW_JUMP:
      return add_edge (walk, from, instruction->target);
    case CS_FLOW_INDIRECT_JUMP:
      return add_cases (walk, from);
    default:
      return TRUE;
    }
}

/* Whether code that was not reached goes on as a case would. Padding does not, nor do the landing
 * pads that clean up after an exception: they end in a call that never returns. */
static gboolean
has_stray_code (const Walk *walk, CsDeadEndFunc is_dead_end, gpointer data)
{
  gboolean falls_through = FALSE;

  for (guint32 i = 0; i < walk->graph->vertices->len; i++)
    {
      const CsInstruction *instruction = get_instruction (walk->graph, i);
      const CsFlow flow = instruction->flow;

      if (is_reached (walk, i))
        {
          if (falls_through)
            return TRUE;
        }
      else if (flow == CS_FLOW_RETURN || flow == CS_FLOW_INDIRECT_JUMP
               || ((flow == CS_FLOW_JUMP || flow == CS_FLOW_BRANCH)
                   && is_reached (walk, cs_flow_graph_find (walk->graph, instruction->target))))
        return TRUE;
      else if (cs_code_find_effect (walk->code, instruction).kind != CS_EFFECT_PADDING)
        falls_through = flow == CS_FLOW_NEXT || flow == CS_FLOW_BRANCH
                        || (flow == CS_FLOW_CALL && !is_dead_end (instruction, data));
    }
  return FALSE;
}

CsFlowGraph *
cs_flow_graph_new (CsCode *code, GArray *ranges, CsDeadEndFunc is_dead_end, gpointer data)
{
  g_autoptr (CsFlowGraph) self = g_new (CsFlowGraph, 1);
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree guint32 *predecessors = NULL;
  g_autofree guint8 *is_join = NULL;
  g_autofree guint8 *follows_bound = NULL;
  Walk walk;

  self->vertices = g_array_new (FALSE, FALSE, sizeof (CsVertex));
  self->edges = g_array_new (FALSE, FALSE, sizeof (guint32));
  if (!decode (self, code, ranges))
    return NULL;

  self->entry = cs_flow_graph_find (self, g_array_index (ranges, CsAddressRange, 0).start);
  if (self->entry == CS_NO_VERTEX)
    return NULL;

  predecessors = g_new0 (guint32, self->vertices->len);
  is_join = g_new0 (guint8, self->vertices->len);
  follows_bound = g_new0 (guint8, self->vertices->len);
  walk = (Walk){ self, code, queue, predecessors, is_join, follows_bound };
  g_array_append_val (queue, self->entry);
  for (guint i = 0; i < queue->len; i++)
    {
      const guint32 from = g_array_index (queue, guint32, i);
      CsVertex *vertex = &g_array_index (self->vertices, CsVertex, from);

      vertex->first_edge = self->edges->len;
      if (!add_edges (&walk, from, is_dead_end, data))
        return NULL;
      vertex->n_edges = self->edges->len - vertex->first_edge;
    }

  /* A path that joins after the bound may bring a greater index. */
  for (guint i = 0; i < self->vertices->len; i++)
    walk.may_lack_cases |= is_join[i] && follows_bound[i];
  return walk.may_lack_cases && has_stray_code (&walk, is_dead_end, data) ? NULL
                                                                          : g_steal_pointer (&self);
}
