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
  g_autoptr (CsExperiment) cut = open_report ("a;f 1 2\na;g 3 4\na;h 5");

  cs_assert_text (print_report ("{main};f 1 2\n{main} 0 4\n", "before; after"),
                  "= 1 6\n1 function {main} = 1 6\n  2 function f = 1 2\n");
  cs_assert_contains (cs_test_keep (cs_test_print_warnings (cut)), "cut short");
  assert_refused ("main;f 10\rmain;g 5\r", CS_ERROR_UNSUPPORTED, "carriage returns");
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
    "Chapter 1\nChapter 2 has 3\nSee page 12\n",
    "2026-01-01;INFO;served by worker 3\n2026-01-02;INFO;stopped worker 4\n",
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

/* Without the mark, each of these would be refused or misread. */
static void
test_odd_names (void)
{
  static const char *const texts[] = { "Loop: int main() C 1\nf 2\n", "a::operator= 3\n",
                                       "1 4\n2 5\n", " #pool 1\n",
                                       "main;worker 1 5\nmain;worker 2 7\n" };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *text = g_strconcat (texts[i], "<folded>;<stacks> 0\n", NULL);
      g_autofree char *path = write_report (text);

      cs_assert_text (cs_test_read_cli (path, "flame --folded"), text);
    }
}

static void
test_against_time (void)
{
  g_autofree char *folded = write_report ("main;f 0.25\n");
  g_autofree char *perf =
    write_report ("a 1 1.0: 500000000 cpu-clock:\n\t 1 f (/a)\n\t 2 main (/a)\n");
  g_autofree char *unchosen = g_strdup_printf ("compare '%s'", folded);
  g_autofree char *chosen =
    g_strconcat (unchosen, " --metric cpu-clock --dev-metric samples --format csv", NULL);
  g_autofree char *messages = NULL;

  cs_test_assert_cli_fails (perf, unchosen, 2, "no metric matches");
  cs_assert_contains (cs_test_keep (cs_test_run_cli (perf, chosen, 0, &messages)), ",0.5,0.25,");
  cs_assert_contains (messages, "state no unit");
}

static void
test_process_substitution (void)
{
  g_autofree char *output = NULL;

  g_assert_true (g_spawn_command_line_sync (
    "bash -c '\"$CALLSCOPE_CLI\" flame <(echo \"a;b 2\") --folded'", &output, NULL, NULL, NULL));
  g_assert_cmpstr (output, ==, "a;b 2\n");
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
  g_test_add_func ("/folded/odd-names", test_odd_names);
  g_test_add_func ("/folded/against-time", test_against_time);
  g_test_add_func ("/folded/process-substitution", test_process_substitution);
  return g_test_run ();
}
