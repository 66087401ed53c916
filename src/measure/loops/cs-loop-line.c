#include "measure/loops/cs-loop-line.h"

#define MAX_TEST_LENGTH 4

/* How many instructions after a loop are searched for its remainder. */
#define MAX_REMAINDER 256

typedef struct
{
  const CsLoopedFunction *function;
  const char *file;
  guint32 floor; /* the line of the loop or function around it */
  guint32 first; /* of the loop's own lines */
  guint32 last;
  guint32 first_with_code;
  guint32 first_inner; /* in its inner loops */
} Lines;

static const CsInstruction *
get_instruction (const CsLoopedFunction *function, guint32 vertex)
{
  return &cs_flow_graph_get_vertex (function->graph, vertex)->instruction;
}

/* The rows that begin at @vertex. The last is the instruction's; the others mark statements that
 * have no code there. */
static const CsLineRow *
find_rows (const CsLoopedFunction *function, guint32 vertex, guint *n_rows)
{
  const guint64 address = get_instruction (function, vertex)->address + function->bias;
  const CsLineRow *last = cs_address_ranges_find (function->rows, address);
  const guint n_before = last != NULL ? last - (CsLineRow *) function->rows->data + 1 : 0;

  for (*n_rows = 0; *n_rows < n_before && (last - *n_rows)->address == address;)
    ++*n_rows;
  return *n_rows > 0 ? last + 1 - *n_rows : NULL;
}

static guint32
find_line (const CsLoopedFunction *function, guint32 vertex)
{
  const CsLineRow *row = cs_address_ranges_find (
    function->rows, get_instruction (function, vertex)->address + function->bias);

  return row != NULL ? row->place.line : 0;
}

/* Whether the line changes at @branch, or at the counting and comparing that lead up to it. */
static gboolean
has_own_line (const CsLoopedFunction *function, guint32 branch)
{
  for (guint32 vertex = branch; vertex > 0 && branch - vertex < MAX_TEST_LENGTH; vertex--)
    {
      const CsEffectKind kind =
        cs_code_find_effect (function->code, get_instruction (function, vertex - 1)).kind;

      if (find_line (function, vertex - 1) != find_line (function, vertex))
        return TRUE;
      if (kind != CS_EFFECT_ADD && kind != CS_EFFECT_COMPARE)
        break;
    }
  return FALSE;
}

static void
find_span (Lines *lines, const CsLoop *loop)
{
  const CsLoopNest *nest = lines->function->nest;

  for (guint32 at = loop->start; at < loop->end; at++)
    {
      const guint32 vertex = nest->members[at];
      const gboolean follows_loop = vertex > 0 && cs_loop_nest_holds (nest, loop, vertex - 1);
      guint n_rows;
      const CsLineRow *rows = find_rows (lines->function, vertex, &n_rows);

      for (guint i = 0; i < n_rows; i++)
        {
          const guint32 line = rows[i].place.line;

          /* The marks of the statements before a loop share the address of its first instruction.
           */
          if (rows[i].place.file != lines->file || line <= lines->floor
              || (!follows_loop && line != rows[n_rows - 1].place.line))
            continue;

          lines->last = MAX (lines->last, line);
          if (rows[i].is_statement || at == loop->start)
            lines->first = MIN (lines->first, line);
          if (i + 1 == n_rows)
            lines->first_with_code = MIN (lines->first_with_code, line);
          if (cs_loop_nest_get (nest, nest->innermost[vertex]) != loop)
            lines->first_inner = MIN (lines->first_inner, line);
        }
    }
}

/* The code after a loop is on later lines, but for the iterations that a vectorized loop has left
 * over. Those have the line of its statement. Gives 0 if there are none. */
static guint32
find_line_in_remainder (const Lines *lines, guint32 branch)
{
  const CsLoopedFunction *function = lines->function;
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  guint32 queue[MAX_REMAINDER] = { branch };
  const CsLoop *loop = cs_loop_nest_get (function->nest, function->nest->innermost[branch]);
  const CsLoop *parent = cs_loop_nest_get (function->nest, loop->parent);
  guint32 found = 0;

  g_hash_table_add (seen, GUINT_TO_POINTER (function->nest->members[parent->start]));
  for (guint at = 0, length = 1; at < length; at++)
    {
      const guint32 n_edges = cs_flow_graph_get_vertex (function->graph, queue[at])->n_edges;
      gboolean is_beyond = FALSE;
      guint n_rows;
      const CsLineRow *rows = find_rows (function, queue[at], &n_rows);

      for (guint i = 0; i < n_rows && !is_beyond; i++)
        if (rows[i].place.file == lines->file && rows[i].is_statement)
          {
            is_beyond = rows[i].place.line <= lines->floor || rows[i].place.line > lines->last;
            if (!is_beyond && rows[i].place.line < lines->first)
              found = MAX (found, rows[i].place.line);
          }
      for (guint32 i = 0; i < n_edges && !is_beyond && length < MAX_REMAINDER; i++)
        {
          const guint32 next = cs_flow_graph_get_successor (function->graph, queue[at], i);

          if (!cs_loop_nest_holds (function->nest, loop, next)
              && cs_loop_nest_holds (function->nest, parent, next)
              && g_hash_table_add (seen, GUINT_TO_POINTER (next)))
            queue[length++] = next;
        }
    }
  return found;
}

/* The statement of an OpenMP loop has code only where the iterations are shared out. */
static guint32
find_previous_line (const Lines *lines)
{
  const GArray *rows = lines->function->rows;
  guint32 found = lines->floor;

  for (guint i = 0; i < rows->len; i++)
    {
      const CsSourcePlace place = g_array_index (rows, CsLineRow, i).place;

      if (place.file == lines->file && place.line < lines->first)
        found = MAX (found, place.line);
    }
  return found;
}

static gboolean
asks_for_share (const CsLoopedFunction *function, const CsInstruction *instruction)
{
  const char *name = instruction->flow == CS_FLOW_CALL
                       ? cs_dead_ends_name_callee (function->dead_ends, instruction)
                       : NULL;

  return name != NULL
         && (g_str_has_prefix (name, "GOMP_loop_") || g_str_equal (name, "omp_get_num_threads"));
}

/* Whether @line shares out iterations: it asks the runtime or divides, and branches on the result.
 * Several loops may use one result, so with @trusts_mark it is enough that a statement is marked.
 */
static gboolean
shares_out (const CsLoopedFunction *function, guint32 line, gboolean trusts_mark)
{
  gboolean has_share = FALSE, computes = FALSE, branches = FALSE, is_marked = FALSE;

  for (guint32 vertex = 0; vertex < function->graph->vertices->len; vertex++)
    {
      const CsInstruction *instruction = get_instruction (function, vertex);
      const gboolean asks = asks_for_share (function, instruction);
      guint n_rows;
      const CsLineRow *rows = find_rows (function, vertex, &n_rows);

      has_share |= asks;
      for (guint i = 0; i + 1 < n_rows; i++)
        is_marked |= trusts_mark && rows[i].place.line == line;
      if (find_line (function, vertex) == line)
        {
          computes |=
            asks || cs_code_find_effect (function->code, instruction).kind == CS_EFFECT_DIVIDE;
          branches |= computes && instruction->flow == CS_FLOW_BRANCH;
        }
    }
  return has_share && (branches || is_marked);
}

/* Clang gives some copies of a parallel loop the line of the directive above it. */
static guint32
find_next_line (const CsLoopedFunction *function, CsSourcePlace directive)
{
  guint32 found = G_MAXUINT32;

  for (guint i = 0; i < function->rows->len; i++)
    {
      const CsSourcePlace place = g_array_index (function->rows, CsLineRow, i).place;

      if (place.file == directive.file && place.line > directive.line)
        found = MIN (found, place.line);
    }
  return found != G_MAXUINT32 ? found : directive.line;
}

void
cs_loop_line_correct (const CsLoopedFunction *function,
                      const CsLoop *loop,
                      guint32 branch,
                      const CsDebugFunction *source,
                      const CsLoopPlace *parent,
                      CsLoopPlace *place)
{
  const gboolean is_nested = parent->instance == place->instance;
  const CsSourcePlace around = is_nested ? parent->place : source->definition;
  const guint32 line = place->place.line;
  Lines lines = { function, place->place.file, around.line, line, line, line, G_MAXUINT32 };
  gboolean may_be_shared;
  guint32 found;

  if (around.file != lines.file)
    return;
  if (source->is_outlined_by_clang && line == source->definition.line)
    place->place.line = find_next_line (function, source->definition);
  if (line <= lines.floor)
    return;

  find_span (&lines, loop);

  /* The line before any other loop is an unrelated statement's, and so is that before a loop which
   * holds the sharing. In Fortran, a loop's statement may lack a mark where that one has it. */
  may_be_shared = source->is_outlined && !is_nested
                  && shares_out (function, find_previous_line (&lines),
                                 !source->is_fortran && !shares_out (function, lines.first, FALSE));
  if (has_own_line (function, branch) && !(may_be_shared && line >= lines.first_inner))
    return;

  /* In C and C++, the statement of a vectorized loop is marked, though it has no code. */
  found =
    lines.first < lines.first_with_code ? lines.first : find_line_in_remainder (&lines, branch);
  if (found != 0)
    place->place.line = found;
  else if (line == lines.first && line < lines.last && line < lines.first_inner)
    return; /* A line that comes before all the body is the statement's after all. */
  else if (may_be_shared)
    {
      place->place.line = find_previous_line (&lines);
      place->openmp_body = lines.first;
    }
  else if (is_nested && parent->openmp_body == lines.first)
    *place = *parent; /* The outer cycle only takes chunks of this loop from the runtime. */
  else
    place->place.line = lines.first;
}
