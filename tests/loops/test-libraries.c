/* Runs the loop finder over all the functions of large libraries. */

#include "measure/loops/cs-dead-ends.h"
#include "measure/loops/cs-loop-nest.h"
#include "measure/symbols/cs-symbol-table.h"
#include "tools.h"

/* Where there is DWARF, a chain is asked for once in so many bytes. */
#define STRIDE 32

typedef struct
{
  const char *compiler;
  const char *name;
} Library;

static char *
find_library (const Library *library)
{
  g_autofree char *command =
    g_strdup_printf ("%s -print-file-name=%s", library->compiler, library->name);
  g_autofree char *path = run_tool (NULL, command);

  if (path == NULL || g_path_is_absolute (path))
    return g_steal_pointer (&path);

  skip_without (library->name);
  return NULL;
}

/* Each loop must lie in its parent, and go back to its header. */
static void
assert_sound (const CsFlowGraph *graph, const CsLoopNest *nest)
{
  for (guint32 i = 1; i < nest->loops->len; i++)
    {
      const CsLoop *loop = cs_loop_nest_get (nest, i);
      const CsLoop *parent = cs_loop_nest_get (nest, loop->parent);
      gboolean repeats = FALSE;

      g_assert_true (parent->start <= loop->start && loop->end <= parent->end);
      for (const guint32 *member = nest->members + loop->start; member < nest->members + loop->end;
           member++)
        for (guint32 j = 0; j < cs_flow_graph_get_vertex (graph, *member)->n_edges; j++)
          repeats |= cs_flow_graph_get_successor (graph, *member, j) == nest->members[loop->start];
      g_assert_true (repeats);
    }
}

/* By their symbols, since these libraries mostly come without DWARF. */
static void
check_functions (Dwfl_Module *module)
{
  Dwarf_Addr bias = 0;
  g_autoptr (CsCode) code = cs_code_new_for_elf (dwfl_module_getelf (module, &bias));
  g_autoptr (GArray) symbols = cs_symbol_table_new (module);
  g_autoptr (CsDeadEnds) dead_ends = cs_dead_ends_new (code, symbols, bias);
  g_autoptr (GArray) ranges = g_array_new (FALSE, FALSE, sizeof (CsAddressRange));
  guint n_functions = 0, n_understood = 0, n_loops = 0;

  for (guint i = 0; i < symbols->len; i++)
    {
      const CsElfSymbol *symbol = &g_array_index (symbols, CsElfSymbol, i);
      g_autoptr (CsFlowGraph) graph = NULL;
      g_autoptr (CsLoopNest) nest = NULL;

      if (symbol->is_stub || symbol != cs_symbol_table_find (symbols, symbol->range.start, 0))
        continue;

      n_functions++;
      g_array_append_vals (
        g_array_set_size (ranges, 0),
        &(CsAddressRange){ symbol->range.start - bias, symbol->range.end - bias }, 1);
      graph = cs_flow_graph_new (code, ranges, cs_is_dead_end, dead_ends);
      nest = graph != NULL ? cs_loop_nest_new (graph) : NULL;
      if (nest == NULL)
        continue;

      assert_sound (graph, nest);
      n_understood++;
      n_loops += nest->loops->len - 1;
    }
  g_test_message ("%u of %u functions have %u loops", n_understood, n_functions, n_loops);
  g_assert_cmpfloat (n_understood, >, 0.98 * n_functions);
  g_assert_cmpuint (n_loops, >, n_functions / 20);
}

static void
check_chain (const CsDraftStep *steps, guint n_steps, gpointer data)
{
  g_assert_cmpint (steps[0].kind, ==, CS_KIND_FUNCTION);
  for (guint i = 1; i < n_steps; i++)
    if (steps[i].kind == CS_KIND_LOOP)
      {
        g_assert_cmpint (steps[i - 1].kind, !=, CS_KIND_LINE);
        g_assert_cmpstr (steps[i].file, !=, "");
        g_assert_cmpuint (steps[i].line, >, 0);
      }
}

static void
check_library (gconstpointer data)
{
  static const Dwfl_Callbacks callbacks = { .find_debuginfo = dwfl_standard_find_debuginfo };
  g_autofree char *path = find_library (data);
  Dwarf_Addr bias;
  Dwfl_Module *module;
  Dwfl *session;

  if (path == NULL)
    return;

  session = dwfl_begin (&callbacks);
  module = dwfl_report_elf (session, path, path, -1, 0, TRUE);
  dwfl_report_end (session, NULL, NULL);
  check_functions (module);
  if (dwfl_module_getdwarf (module, &bias) != NULL)
    visit_chains (path, STRIDE, check_chain, NULL);
  dwfl_end (session);
}

int
main (int argc, char **argv)
{
  static const Library libraries[] = {
    { "gcc", "libc.so.6" },
    { "gcc", "libm.so.6" },
    { "gcc", "libstdc++.so.6" },
    { "gcc", "liblammps.so.0" },
    { "aarch64-linux-gnu-gcc", "libc.so.6" },
    { "aarch64-linux-gnu-gcc", "libstdc++.so.6" },
  };

  cs_test_init (&argc, &argv);
  g_unsetenv ("DEBUGINFOD_URLS");
  for (guint i = 0; i < G_N_ELEMENTS (libraries); i++)
    {
      g_autofree char *path =
        g_strdup_printf ("/libraries/%s/%s", libraries[i].compiler, libraries[i].name);

      g_test_add_data_func (path, &libraries[i], check_library);
    }
  return g_test_run ();
}
