#include "model/cs-tree.h"
#include "support/cs-test.h"

#define assert_rows(actual, ...)                                                                   \
  g_assert_cmpmem (actual, sizeof ((CsRow[]){ __VA_ARGS__ }), ((CsRow[]){ __VA_ARGS__ }),          \
                   sizeof ((CsRow[]){ __VA_ARGS__ }))

/* 0 ─┬─ 1 ─┬─ 2 ─── 3
 *    │     └─ 4
 *    └─ 5             Each id is ten times the row. */
static CsTree *
grow_tree (void)
{
  static const CsRow parents[] = { 0, 1, 2, 1, 0 };
  g_autoptr (CsSymbols) symbols = cs_symbols_new ();
  CsTree *tree = cs_tree_new (symbols, 0, 0);

  for (guint i = 0; i < G_N_ELEMENTS (parents); i++)
    cs_tree_append (tree, &(CsContext){ .parent = parents[i], .id = 10 * (i + 1) });
  return tree;
}

static void
test_subtrees (void)
{
  g_autoptr (CsTree) tree = grow_tree ();

  cs_tree_finish (tree);
  g_assert_cmpuint (tree->n_rows, ==, 6);
  assert_rows (tree->end, 6, 5, 4, 4, 5, 6);
  g_assert_cmpuint (cs_tree_find_id (tree, 40), ==, 4);
  g_assert_cmpuint (cs_tree_find_id (tree, 4), ==, CS_NO_ROW);
}

static void
test_removal (void)
{
  g_autoptr (CsTree) tree = grow_tree ();
  CsRow new_rows[6] = { [1] = CS_NO_ROW, [2] = CS_NO_ROW };

  cs_tree_remove_rows (tree, new_rows);
  cs_tree_finish (tree);
  g_assert_cmpuint (tree->n_rows, ==, 4);
  assert_rows (new_rows, 0, CS_NO_ROW, CS_NO_ROW, 1, 2, 3);
  assert_rows (tree->id, 0, 30, 40, 50);
  assert_rows (tree->parent, CS_NO_ROW, 0, 0, 0);
  assert_rows (tree->end, 4, 2, 3, 4);
}

static void
test_deep (void)
{
  const guint depth = 200000;
  g_autoptr (CsSymbols) symbols = cs_symbols_new ();
  g_autoptr (CsTree) tree = cs_tree_new (symbols, 0, 0);
  g_autofree CsRow *new_rows = g_new0 (CsRow, depth + 1);

  for (CsRow row = 1; row <= depth; row++)
    {
      cs_tree_append (tree, &(CsContext){ .parent = row - 1, .id = row });
      new_rows[row] = row % 2 == 1 ? CS_NO_ROW : 0;
    }
  cs_tree_remove_rows (tree, new_rows);
  cs_tree_finish (tree);

  g_assert_cmpuint (tree->n_rows, ==, depth / 2 + 1);
  for (CsRow row = 1; row < tree->n_rows; row++)
    g_assert_true (tree->parent[row] == row - 1 && tree->id[row] == 2 * row
                   && tree->end[row] == tree->n_rows);
}

static void
test_scopes (void)
{
  g_autoptr (CsSymbols) symbols = cs_symbols_new ();
  g_autoptr (CsTree) tree = cs_tree_new (symbols, 0, 0);
  const CsProcedure solve = { CS_KIND_FUNCTION, cs_symbols_add_string (symbols, "solve"),
                              cs_symbols_add_string (symbols, "/bin/app"),
                              cs_symbols_add_string (symbols, "/a/solver.c"), 70 };
  const CsProcedureId id = cs_symbols_add_procedure (symbols, &solve);
  const CsStringId caller = cs_symbols_add_string (symbols, "/a/main.c");
  CsScope call, loop, line;

  cs_tree_append (tree, &(CsContext){ 0, 1, CS_KIND_FUNCTION, id, caller, 12 });
  cs_tree_append (tree, &(CsContext){ 1, 2, CS_KIND_LOOP, id, solve.file, 74 });
  cs_tree_append (tree, &(CsContext){ 2, 3, CS_KIND_LINE, id, CS_EMPTY_STRING, 0 });
  cs_tree_finish (tree);
  call = cs_tree_get_scope (tree, 1);
  loop = cs_tree_get_scope (tree, 2);
  line = cs_tree_get_scope (tree, 3);

  cs_assert_text (cs_scope_dup_name (&call), "solve");
  cs_assert_text (
    g_strdup_printf ("%s:%u %s:%u", call.file, call.line, call.call_file, call.call_line),
    "/a/solver.c:70 /a/main.c:12");
  cs_assert_text (cs_scope_dup_name (&loop), "loop at solver.c: 74");
  g_assert_cmpstr (loop.procedure, ==, "solve");
  g_assert_cmpstr (loop.module, ==, "/bin/app");
  g_assert_cmpuint (loop.call_line, ==, 0);
  cs_assert_text (cs_scope_dup_name (&line), "<unknown file>: 0");
}

static void
test_symbols (void)
{
  g_autoptr (CsSymbols) symbols = cs_symbols_new ();
  const CsStringId name = cs_symbols_add_string (symbols, "caf\xe9");
  CsProcedure procedure = { CS_KIND_FUNCTION, name };
  const CsProcedureId id = cs_symbols_add_procedure (symbols, &procedure);

  g_assert_cmpuint (cs_symbols_add_string (symbols, ""), ==, CS_EMPTY_STRING);
  g_assert_cmpuint (cs_symbols_add_string (symbols, "caf\xe9"), ==, name);
  g_assert_cmpstr (cs_symbols_get_string (symbols, name), ==, "caf\uFFFD");

  g_assert_cmpuint (cs_symbols_add_procedure (symbols, &procedure), ==, id);
  procedure.module = cs_symbols_add_string (symbols, "libc.so");
  g_assert_cmpuint (cs_symbols_add_procedure (symbols, &procedure), !=, id);
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/tree/subtrees", test_subtrees);
  g_test_add_func ("/tree/removal", test_removal);
  g_test_add_func ("/tree/deep", test_deep);
  g_test_add_func ("/tree/scopes", test_scopes);
  g_test_add_func ("/tree/symbols", test_symbols);
  return g_test_run ();
}
