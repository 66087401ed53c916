#include "views/commands.h"

#define ROW "depth;name;" COSTS

/* solve calls itself and then a library; qsort calls the program back. The total is 100. */
static char *
write_program (void)
{
  return cs_sketch_write ("1 entry main\n"
                          "  2 function main a.c:1 = 1\n"
                          "    3 function solve a.c:10 = 2\n"
                          "      4 inlined solve a.c:11 = 4\n"
                          "        5 function MPI_Wait wait.c:1 in=/lib/libmpi.so\n"
                          "          6 line wait.c:2 = 8\n"
                          "          7 function poll in=/lib/libc.so = 16\n"
                          "    8 function qsort in=/lib/libc.so = 32\n"
                          "      9 function memcpy in=/lib/libc.so = 7\n"
                          "      10 function compare a.c:20 = 10\n"
                          "11 entry thread\n"
                          "  12 function progress in=/lib/libmpi.so = 20\n",
                          CS_SKETCH_PLAIN);
}

static void
test_hide_module (void)
{
  static const char without_libc[] = "0|Total|100|100\n1|<program root>|80|0\n2|main|80|40\n"
                                     "3|solve|30|2\n4|solve|28|4\n5|MPI_Wait|24|24\n"
                                     "6|wait.c: 2|8|8\n3|compare|10|10\n"
                                     "1|<thread root>|20|0\n2|progress|20|20\n";
  g_autofree char *path = write_program ();

  assert_columns (path, "tree --hide-module libc.so", ROW, without_libc);
  assert_columns (path, "tree --hide-module '/lib/libc*'", ROW, without_libc);
  assert_columns (path, "hotspots --hide-module libc.so --hide-module 'libmpi*'", "name;exclusive",
                  "main|40\nsolve|28\n<other>|20\ncompare|10\nsolve|2\n");
  cs_test_assert_cli_fails (path, "tree --hide-module ''", 2, "the pattern is empty");
}

static void
test_own_code (void)
{
  g_autofree char *path = write_program ();

  assert_columns (path, "tree --own-code", ROW,
                  "0|Total|100|100\n1|<program root>|80|0\n2|main|80|40\n"
                  "3|solve|30|2\n4|solve|28|4\n5|MPI_Wait|24|24\n3|compare|10|10\n"
                  "1|<thread root>|20|20\n");
}

/* The inlined copy claims another line, as real ones often do. */
static void
test_fold_recursion (void)
{
  g_autofree char *path = write_program ();

  assert_columns (path, "tree --fold-recursion --root 3", "id;kind;" ROW,
                  "3|function|0|solve|30|6\n5|function|1|MPI_Wait|24|8\n"
                  "7|function|2|poll|16|16\n6|line|2|wait.c: 2|8|8\n");
}

static void
test_namesakes_are_no_recursion (void)
{
  g_autofree char *path = cs_sketch_write ("1 entry main\n"
                                           "  2 function init a.c:1 = 1\n"
                                           "    3 function init b.c:1 = 2\n"
                                           "      4 function init b.c:1 in=/lib/libb.so = 4\n",
                                           CS_SKETCH_PLAIN);

  assert_columns (path, "tree --fold-recursion --root 2", "id;" EXCLUSIVE, "2|1\n3|2\n4|4\n");
}

static void
test_other_commands (void)
{
  g_autofree char *path = write_program ();
  g_autofree char *quoted = g_shell_quote (path);
  g_autofree char *compare = g_strconcat ("compare ", quoted, " --own-code --name MPI_Wait", NULL);
  g_autofree char *text = cs_test_read_cli (path, "tree --own-code --fold-recursion");

  cs_assert_contains (text, "Filters hide 6 rows.");
  cs_assert_text (cs_test_read_cli (path, "flame --folded --own-code --fold-recursion"),
                  "<program root>;main 40\n<program root>;main;compare 10\n"
                  "<program root>;main;solve 6\n<program root>;main;solve;MPI_Wait 24\n"
                  "<thread root> 20\n");
  assert_columns (path, "threads --function main --metric 'cputime (E)' --own-code", "value",
                  "40\n");
  assert_columns (path, compare, "name;ref;dev", "MPI_Wait|24|24\n");
}

static void
assert_warning (const char *path, const char *arguments, const char *warning)
{
  g_autofree char *messages = NULL;

  g_free (cs_test_run_cli (path, arguments, 0, &messages));
  cs_assert_contains (messages, warning);
}

static void
test_nothing_matches (void)
{
  g_autofree char *path =
    cs_sketch_write ("1 entry thread\n  2 function spin in=/lib/libx.so = 1\n", CS_SKETCH_PLAIN);

  assert_warning (path, "tree --hide-module libx", "No module matches “libx”");
  assert_warning (path, "tree --own-code", "No function could be recognized as the program’s own");
  assert_columns (path, "tree --fold-recursion", "id", "0\n1\n2\n");
}

/* @functions has ";" between them. They lie right below an entry, where only own code stays. */
static void
assert_own_code (const char *functions, const char *expected)
{
  g_auto (GStrv) lines = g_strsplit (functions, ";", 0);
  g_autoptr (GString) text = g_string_new ("1 entry main\n");
  g_autofree char *path = NULL;

  for (guint i = 0; lines[i] != NULL; i++)
    g_string_append_printf (text, "  %u function %s = %u\n", i + 2, lines[i], 100 - i);
  path = cs_sketch_write (text->str, CS_SKETCH_PLAIN);
  assert_columns (path, "tree --own-code --path '*;*'", "name", expected);
}

static void
test_what_is_own (void)
{
  assert_own_code ("main a.c:1;f b.c:1;static_library;g /usr/include/g.h:1;h h.c:1 in=/lib/libh.so",
                   "main\nf\n");
  assert_own_code ("main src/a.c:1;f b.c:1;g src/g.c:1 in=/lib/libg.so", "main\ng\n");
  assert_own_code ("main a.c:1;f._omp_fn.0;g._omp_fn.0 in=/lib/libg.so", "main\nf._omp_fn.0\n");

  /* Without -g, only the GPU's runtime has files. */
  assert_own_code ("main;f;cudaMalloc api.cpp:1", "main\nf\n");
  assert_own_code ("main a.cu:1;kernel a.cu:9 in=/1.gpubin;gemm blas.cu:1 in=/2.gpubin",
                   "main\nkernel\n");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/filter-options/hide-module", test_hide_module);
  g_test_add_func ("/filter-options/own-code", test_own_code);
  g_test_add_func ("/filter-options/what-is-own", test_what_is_own);
  g_test_add_func ("/filter-options/fold-recursion", test_fold_recursion);
  g_test_add_func ("/filter-options/namesakes-are-no-recursion", test_namesakes_are_no_recursion);
  g_test_add_func ("/filter-options/nothing-matches", test_nothing_matches);
  g_test_add_func ("/filter-options/other-commands", test_other_commands);
  return g_test_run ();
}
