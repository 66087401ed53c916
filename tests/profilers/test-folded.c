#include "reports/reading.h"

static void
test_stacks (void)
{
  g_autoptr (CsExperiment) experiment = open_report (
    "# note\r\n<root>;f(a, b) 1.5\r\n\r\nno value\r\n<root>;worker 1 2 \r\n<root>;f(a, b)\t3");

  cs_assert_text (cs_test_print_tree (experiment, "samples; samples (E)"),
                  "= 6.5 6.5\n1 function <root> = 6.5 0\n  2 function f(a, b) = 4.5 4.5\n  3 "
                  "function worker 1 = 2 2\n");
  cs_assert_text (cs_test_print_warnings (experiment),
                  "1 line has no value and is left out: line 4.\n");
}

static void
test_two_values (void)
{
  cs_assert_text (print_report ("{main};f 1 2\n{main} 0 4\n", "before; after"),
                  "= 1 6\n1 function {main} = 1 6\n  2 function f = 1 2\n");
}

static void
test_utf16 (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "stacks", NULL);

  cs_test_write_data (folder, "stacks",
                      "\xff\xfe"
                      "a\0;\0\xe9\0 \0"
                      "7\0",
                      12);
  cs_assert_text (cs_test_read_cli_columns (path, "hotspots", "name;exclusive"), "é|7\n");
}

static void
test_deep_stack (void)
{
  g_autoptr (GString) line = g_string_new ("<program root>");
  g_autoptr (CsExperiment) experiment = NULL;

  for (guint i = 0; i < 100000; i++)
    g_string_append (line, ";recurse");
  experiment = open_report (g_string_append (line, " 3\n")->str);
  cs_assert_text (cs_test_print_row (experiment, 100001, "samples (E)"), "3");
}

static void
test_lookalikes (void)
{
  static const char *const texts[] = {
    "step 1\nstep 2\n",
    "1 2 3\n4 5 6\n",
    "1;2;3 4\n",
    "MemTotal: 12\nMemFree: 3\n",
    "x = 1\ny = 2\n",
    "name     size\nfoo      12\n",
    "step 1; residual 0.5\nstep 2; residual 0.25\n",
    "int a;b 3\nreturn a;\n}\nint c;\n",
    "app 12 3.5: error: no space\napp 12 3.6: error: again\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    assert_refused (texts[i], CS_ERROR_FORMAT, "not a profile");
}

/* Through standard input, the names are all that is left of each function. */
static void
test_round_trip (void)
{
  g_autofree char *profile = cs_test_find_profile ("heat-16x4");
  g_autofree char *folded = cs_test_read_cli (profile, "flame --folded");
  g_autoptr (GSubprocess) cli =
    g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL,
                      g_getenv ("CALLSCOPE_CLI"), "flame", "-", "--folded", NULL);
  g_autofree char *again = NULL;

  g_assert_true (g_subprocess_communicate_utf8 (cli, folded, NULL, &again, NULL, NULL));
  g_assert_cmpuint (strlen (folded), >, 10000);
  g_assert_cmpstr (again, ==, folded);
  cs_test_assert_cli_fails ("-", "compare -", 2, "only one profile can come from standard input");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/folded/stacks", test_stacks);
  g_test_add_func ("/folded/two-values", test_two_values);
  g_test_add_func ("/folded/utf16", test_utf16);
  g_test_add_func ("/folded/deep-stack", test_deep_stack);
  g_test_add_func ("/folded/lookalikes", test_lookalikes);
  g_test_add_func ("/folded/round-trip", test_round_trip);
  return g_test_run ();
}
