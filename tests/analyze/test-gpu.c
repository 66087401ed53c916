#include "measurements.h"

#define LAUNCH "1 0 0 ^Primary; 2 1 0 |_Main__; 3 2 0 GPUKernl; "
#define METRICS "GINS;GKER:COUNT,1,fi;GKER:SAMPLED_COUNT,1,fi"

/* Each function begins at its address, and makes its calls 0x10 and 0x20 bytes further on. */
#define FUNCTION(name, page, calls)                                                                \
  "<P n='" name "' v='{[0x" page "00-0x" page "01)}'><S l='1' v='{[0x" page "00-0x" page           \
  "10)}'/>" calls "</P>"
#define CALL(page, line, target)                                                                   \
  "<C l='" line "' v='{[0x" page line "0-0x" page line "f)}' t='0x" target "00'/>"

static void
assert_tree (const char *functions, const char *nodes, const char *expected)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *body = g_strconcat ("<F n='k.cu'>", functions, "</F>", NULL);
  g_autofree char *rows = NULL;

  write_measurement (
    folder,
    &(Measurement){ .modules = "/moved/gpubins/k.gpubin", .metrics = METRICS, .nodes = nodes });
  write_structure (folder, "k", "gpubins/k.gpubin", body);
  rows = read_columns (folder, "tree --frames --metric GINS", "depth;name;GINS: Sum (I)");
  g_assert_nonnull (strstr (rows, "3|"));
  g_assert_cmpstr (strstr (rows, "3|"), ==, expected);
}

static const char diamond[] = FUNCTION ("kernel", "1", CALL ("1", "2", "2") CALL ("1", "3", "3"))
  FUNCTION ("left", "2", CALL ("2", "2", "4")) FUNCTION ("right", "3", CALL ("3", "2", "4"))
    FUNCTION ("leaf", "4", "");

static void
test_shared_by_calls (void)
{
  assert_tree (diamond,
               LAUNCH "4 3 1 0x100 1=1; 5 3 1 0x400 ? 0=40; 6 3 1 0x220 ? 0=3; 7 3 1 0x320 ? 0=1",
               "3|kernel|44\n4|left|33\n5|leaf|30\n4|right|11\n5|leaf|10\n");
}

static void
test_shared_evenly (void)
{
  assert_tree (diamond, LAUNCH "4 3 1 0x100 1=1; 5 3 1 0x400 ? 0=40; 6 3 1 0x200 ? 0=1",
               "3|kernel|41\n4|left|21\n5|leaf|20\n4|right|20\n5|leaf|20\n");
}

static void
test_some_launches_sampled (void)
{
  assert_tree (diamond, LAUNCH "4 3 1 0x100 1=10 2=2; 5 3 1 0x200 ? 0=4",
               "3|kernel|20\n4|left|20\n");
}

static void
test_recursion (void)
{
  assert_tree (FUNCTION ("kernel", "1", CALL ("1", "2", "2"))
                 FUNCTION ("ping", "2", CALL ("2", "2", "3"))
                   FUNCTION ("pong", "3", CALL ("3", "2", "2") CALL ("3", "3", "3")),
               LAUNCH "4 3 1 0x100 1=1; 5 3 1 0x200 ? 0=2; 6 3 1 0x300 ? 0=1",
               "3|kernel|3\n4|ping|2\n4|pong|1\n");
}

/* hpcprof loses these samples. */
static void
test_no_route (void)
{
  assert_tree (diamond, LAUNCH "5 3 1 0x400 ? 0=40; 6 3 1 0x900 ? 0=2",
               "3|<unknown>|42\n4|leaf|40\n4|k.gpubin@0x900|2\n");
}

/* Each function calls the next twice, so the last has 2^20 routes. */
static void
test_too_many_routes (void)
{
  g_autoptr (GString) functions = g_string_new (NULL);

  for (guint page = 1; page <= 21; page++)
    g_string_append_printf (
      functions, FUNCTION ("f%u", "%u", CALL ("%u", "2", "%u") CALL ("%u", "3", "%u")), page, page,
      page, page, page, page, page, page + 1, page, page, page + 1);
  assert_tree (functions->str, LAUNCH "4 3 1 0x100 1=1; 5 3 1 0x2100 ? 0=5",
               "3|<unknown>|5\n4|f21|5\n3|f1|0\n");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/gpu/shared-by-calls", test_shared_by_calls);
  g_test_add_func ("/gpu/shared-evenly", test_shared_evenly);
  g_test_add_func ("/gpu/some-launches-sampled", test_some_launches_sampled);
  g_test_add_func ("/gpu/recursion", test_recursion);
  g_test_add_func ("/gpu/no-route", test_no_route);
  g_test_add_func ("/gpu/too-many-routes", test_too_many_routes);
  return g_test_run ();
}
