#include "measure/loops/cs-loop-finder.h"

#include "measure/loops/cs-dead-ends.h"

/* All NULL if the function has no loops, or is not understood. */
typedef struct
{
  CsLoopedFunction looped;
  GPtrArray *places; /* the CsLoopPlace of each loop, or NULL until it is needed */
} Function;

struct _CsLoopFinder
{
  CsCode *code;
  CsDeadEnds *dead_ends;
  CsDebugInfo *debug_info;
  guint64 debug_bias;
  GHashTable *functions; /* by the address of their entry in DWARF */
};

static void
free_function (gpointer data)
{
  Function *function = data;

  g_clear_pointer (&function->places, g_ptr_array_unref);
  g_clear_pointer (&function->looped.graph, cs_flow_graph_free);
  g_clear_pointer (&function->looped.nest, cs_loop_nest_free);
  g_clear_pointer (&function->looped.rows, g_array_unref);
  g_free (function);
}

CsLoopFinder *
cs_loop_finder_new (Elf *elf,
                    GArray *symbols,
                    guint64 symbol_bias,
                    CsDebugInfo *debug_info,
                    guint64 debug_bias)
{
  CsLoopFinder *self = g_new (CsLoopFinder, 1);

  self->code = cs_code_new_for_elf (elf);
  self->dead_ends = cs_dead_ends_new (self->code, symbols, symbol_bias);
  self->debug_info = debug_info;
  self->debug_bias = debug_bias;
  self->functions = g_hash_table_new_full (NULL, NULL, NULL, free_function);
  return self;
}

void
cs_loop_finder_free (CsLoopFinder *self)
{
  g_hash_table_unref (self->functions);
  cs_dead_ends_free (self->dead_ends);
  cs_code_free (self->code);
  g_free (self);
}

/* DWARF's ranges include a cold part, which has a symbol of its own but jumps back. */
static Function *
read_function (const CsLoopFinder *self, Dwarf_Die *die)
{
  const guint64 bias = self->debug_bias;
  g_autoptr (GArray) ranges = g_array_new (FALSE, FALSE, sizeof (CsAddressRange));
  g_autoptr (CsFlowGraph) graph = NULL;
  g_autoptr (CsLoopNest) nest = NULL;
  Function *function = g_new0 (Function, 1);
  Dwarf_Addr base, start, end;
  GArray *rows;

  for (ptrdiff_t at = 0; (at = dwarf_ranges (die, at, &base, &start, &end)) > 0;)
    g_array_append_vals (ranges, &(CsAddressRange){ start - bias, end - bias }, start < end);
  cs_dead_ends_read_call_sites (self->dead_ends, die, bias);
  graph = cs_flow_graph_new (self->code, ranges, cs_is_dead_end, self->dead_ends);
  nest = graph != NULL ? cs_loop_nest_new (graph) : NULL;
  if (nest == NULL || nest->loops->len == 1)
    return function;

  rows = g_array_new (FALSE, FALSE, sizeof (CsLineRow));
  cs_address_ranges_sort (ranges);
  for (guint i = 0; i < ranges->len; i++)
    cs_debug_info_add_rows (self->debug_info,
                            g_array_index (ranges, CsAddressRange, i).start + bias,
                            g_array_index (ranges, CsAddressRange, i).end + bias, rows);
  function->places = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_set_size (function->places, (int) nest->loops->len);
  function->looped = (CsLoopedFunction){ self->code,
                                         self->dead_ends,
                                         g_steal_pointer (&graph),
                                         g_steal_pointer (&nest),
                                         self->debug_info,
                                         rows,
                                         bias };
  return function;
}

static const Function *
find_function (CsLoopFinder *self, guint64 address)
{
  Dwarf_Die *die = cs_debug_info_find_function (self->debug_info, address + self->debug_bias);
  Function *function = die != NULL ? g_hash_table_lookup (self->functions, die->addr) : NULL;

  if (die != NULL && function == NULL)
    {
      function = read_function (self, die);
      g_hash_table_insert (self->functions, die->addr, function);
    }
  return function;
}

static const CsLoopPlace *
get_place (const Function *function, guint32 loop, const CsLoopPlace *parent)
{
  if (function->places->pdata[loop] == NULL)
    {
      const CsLoopPlace place = cs_loop_place_find (
        &function->looped, cs_loop_nest_get (function->looped.nest, loop), parent);

      function->places->pdata[loop] = g_memdup2 (&place, sizeof place);
    }
  return function->places->pdata[loop];
}

/* An instruction that was moved into an inlined function's loop stays with its own function. */
static gboolean
is_written_in (const CsLoopPlace *loop, const GArray *functions)
{
  return loop->place.line != 0 && loop->depth < functions->len
         && g_array_index (functions, CsDebugFunction, loop->depth).instance == loop->instance;
}

/* Compilers make nested cycles of one loop when they copy its test. */
static gboolean
is_listed (const GArray *loops, const CsLoopPlace *loop)
{
  for (guint i = 0; i < loops->len; i++)
    {
      const CsLoopPlace *other = &g_array_index (loops, CsLoopPlace, i);

      if (other->depth == loop->depth && other->place.file == loop->place.file
          && other->place.line == loop->place.line)
        return TRUE;
    }
  return FALSE;
}

GArray *
cs_loop_finder_dup_loops (CsLoopFinder *self, guint64 address, const GArray *functions)
{
  const Function *function = find_function (self, address);
  const CsLoopNest *nest = function != NULL ? function->looped.nest : NULL;
  const guint32 vertex =
    nest != NULL ? cs_flow_graph_find (function->looped.graph, address) : CS_NO_VERTEX;
  const CsLoopPlace *place = &(CsLoopPlace){ 0 };
  GArray *loops = g_array_new (FALSE, FALSE, sizeof (CsLoopPlace));
  guint32 path[CS_MAX_LOOP_DEPTH];
  guint length = 0;

  for (guint32 loop = vertex != CS_NO_VERTEX ? nest->innermost[vertex] : 0; loop != 0;
       loop = cs_loop_nest_get (nest, loop)->parent)
    path[length++] = loop;
  while (length > 0)
    {
      place = get_place (function, path[--length], place);
      if (is_written_in (place, functions) && !is_listed (loops, place))
        g_array_append_vals (loops, place, 1);
    }
  return loops;
}
