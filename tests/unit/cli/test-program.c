#include <signal.h>
#include <string.h>

#include "support/cs-sketch-v4.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test-xml.h"
#include "support/cs-test.h"

static const char *const commands[] = { "info", "metrics", "tree", "threads" };

static char *
write_profile (void)
{
  return cs_sketch_write ("metric CPUTIME (sec)\n"
                          "metric cycles\n"
                          "thread rank=0 thread=0\n"
                          "thread rank=0 thread=1\n"
                          "thread rank=1 thread=0\n"
                          "1 entry main\n"
                          "  2 function main = 1 2 0.5 / 7\n",
                          CS_SKETCH_PLAIN);
}

static void
test_help (void)
{
  g_autofree char *help = cs_test_read_cli (NULL, "--help");
  g_autofree char *tree_help = cs_test_read_cli (NULL, "tree --help");

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    cs_assert_contains (help, commands[i]);
  cs_assert_contains (tree_help, "--hot-path");
}

static void
test_wrong_usage (void)
{
  g_autofree char *profile = write_profile ();

  cs_test_assert_cli_fails (NULL, "", 2, "tree");
  cs_test_assert_cli_fails (profile, "forest", 2, "tree");
  cs_test_assert_cli_fails (NULL, "tree", 2, "needs a profile");
  cs_test_assert_cli_fails (profile, "tree another", 2, "");
  cs_test_assert_cli_fails (profile, "info --colour", 2, "--colour");
  cs_test_assert_cli_fails (profile, "info --format xml", 2, "json");
}

static void
test_unusable_input (void)
{
  g_autofree char *profile = write_profile ();
  g_autofree char *absent = g_build_filename (profile, "no\nsuch\x1b[2J", NULL);
  g_autofree char *meta = g_build_filename (profile, "meta.db", NULL);

  cs_test_write (profile, "meta.db", "HPCTOOLKITmeta\4");
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *as_json = g_strconcat (commands[i], " --format json", NULL);

      cs_test_assert_cli_fails (absent, commands[i], 1, profile);
      cs_test_assert_cli_fails (profile, as_json, 1, meta);
    }
}

static void
test_warnings (void)
{
  g_autofree char *profile = write_profile ();
  g_autofree char *expected = cs_test_read_cli (profile, "tree --format csv");
  g_autofree char *messages = NULL;

  cs_test_write (profile, "metrics/default.yaml", "[");
  cs_assert_text (cs_test_run_cli (profile, "tree --format csv", 0, &messages), expected);
  cs_assert_contains (messages, "default.yaml");
}

static void
test_info (void)
{
  g_autofree char *profile = write_profile ();
  g_autofree char *table = cs_test_read_cli_columns (profile, "info", "property;value");
  g_autofree char *csv = cs_test_read_cli (profile, "info --format csv");
  g_autofree char *json = cs_test_read_cli (profile, "info --format json");
  g_autofree char *text = cs_test_read_cli (profile, "info");

  cs_assert_contains (table, "title|app\n");
  cs_assert_contains (table, "format|HPCToolkit");
  cs_assert_contains (table, "threads|3\n");
  cs_assert_contains (table, "ranks|2\n");
  g_assert_true (g_str_has_prefix (csv, "property,value\n"));
  cs_assert_contains (json, "{\"property\": \"title\", \"value\": \"app\"}");
  cs_assert_contains (text, "HPCToolkit");
}

static void
test_metrics (void)
{
  g_autofree char *profile = write_profile ();
  g_autofree char *csv = cs_test_read_cli (profile, "metrics --format csv");
  g_autofree char *json = cs_test_read_cli (profile, "metrics --format json");
  g_autofree char *text = cs_test_read_cli (profile, "metrics");

  /* The numbers are the ids that the sketch's writer gives to statistics. */
  cs_assert_text (
    cs_test_read_cli_columns (profile, "metrics", "number;name;unit;total;description"),
    "11|CPUTIME (sec): Sum (I)|s|3.5|All about CPUTIME (sec)\n"
    "9|CPUTIME (sec): Sum (E)|s|3.5|All about CPUTIME (sec)\n"
    "19|cycles: Sum (I)||7|All about cycles\n"
    "17|cycles: Sum (E)||7|All about cycles\n");
  g_assert_true (g_str_has_prefix (csv, "number,name,unit,total,shown,description"));
  cs_assert_contains (json, "\"total\": 3.5, \"shown\": true");
  cs_assert_contains (text, "3.50 s");
}

static void
test_no_samples (void)
{
  g_autofree char *empty = cs_sketch_write ("", CS_SKETCH_PLAIN);
  g_autofree char *without_metrics = cs_test_write_xml ("", "<PF i='2' n={main}/>");
  const char *const profiles[] = { empty, without_metrics };

  for (gsize i = 0; i < G_N_ELEMENTS (profiles); i++)
    {
      g_autofree char *messages = NULL;
      g_autofree char *text = cs_test_run_cli (profiles[i], "tree --hot-path", 0, &messages);
      g_autofree char *both = g_strconcat (text, messages, NULL);

      cs_assert_contains (both, "no samples");
      g_free (cs_test_run_cli (profiles[i], "info", 0, NULL));
      g_free (cs_test_run_cli (profiles[i], "metrics", 0, NULL));
    }
  g_free (cs_test_run_cli (empty, "threads", 0, NULL));
  g_free (cs_test_run_cli (empty, "threads --bins 3 --format csv", 0, NULL));
  cs_test_assert_cli_fails (without_metrics, "threads", 1, without_metrics);
}

static void
test_names_stay_data (void)
{
  g_autofree char *profile = cs_sketch_write ("metric =m\x1b[31m\n"
                                              "1 entry main\n"
                                              "  2 function '=cmd(\"%s%n\", 1)' = 2\n"
                                              "  3 function 'x\x1b[2J' '-\x1b[0m.c:1' = 1\n",
                                              CS_SKETCH_NO_YAML);
  g_autofree char *csv = cs_test_read_cli (profile, "tree --format csv");
  g_autofree char *json = cs_test_read_cli (profile, "tree --format json");
  g_autofree char *tree = cs_test_read_cli (profile, "tree");

  cs_assert_contains (csv, ",'=m\x1b[31m: Sum (I),");
  cs_assert_contains (csv, ",\"'=cmd(\"\"%s%n\"\", 1)\",");
  cs_assert_contains (csv, ",x\x1b[2J,'-\x1b[0m.c,");
  cs_assert_contains (json, "\"name\": \"=cmd(\\\"%s%n\\\", 1)\"");
  cs_assert_contains (json, "\"name\": \"x\\u001b[2J\"");
  cs_assert_contains (tree, "x\\x1b[2J");

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *text = cs_test_read_cli (profile, commands[i]);

      g_assert_null (strchr (text, '\x1b'));
    }
  cs_test_assert_cli_fails (profile, "tree --metric absent", 2, "=m");
}

static void
test_closed_pipe (void)
{
  static const char *const arguments[] = { "tree --format json", "tree --min-percent 0" };
  g_autoptr (GString) sketch = g_string_new ("1 entry main\n");
  g_autofree char *profile = NULL;

  /* Far more output than a pipe holds. */
  for (guint id = 2; id < 5000; id++)
    g_string_append_printf (sketch, "  %u function f%050u = 1\n", id, id);
  profile = cs_sketch_write (sketch->str, CS_SKETCH_PLAIN);

  for (gsize i = 0; i < G_N_ELEMENTS (arguments); i++)
    {
      g_autoptr (GSubprocess) process = cs_test_start_cli (profile, arguments[i]);
      char byte;

      g_assert_true (g_input_stream_close (g_subprocess_get_stdout_pipe (process), NULL, NULL));
      g_assert_cmpint (
        g_input_stream_read (g_subprocess_get_stderr_pipe (process), &byte, 1, NULL, NULL), ==, 0);
      g_assert_true (g_subprocess_wait (process, NULL, NULL));
      if (g_subprocess_get_if_signaled (process))
        g_assert_cmpint (g_subprocess_get_term_sig (process), ==, SIGPIPE);
      else
        g_assert_cmpint (g_subprocess_get_exit_status (process), ==, 0);
    }
}

static void
test_database_is_left_alone (void)
{
  g_autofree char *profile = write_profile ();
  g_autofree char *before = cs_test_describe_folder (profile);

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    g_free (cs_test_read_cli (profile, commands[i]));
  cs_assert_text (cs_test_describe_folder (profile), before);
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/program/help", test_help);
  g_test_add_func ("/program/wrong-usage", test_wrong_usage);
  g_test_add_func ("/program/unusable-input", test_unusable_input);
  g_test_add_func ("/program/warnings", test_warnings);
  g_test_add_func ("/program/info", test_info);
  g_test_add_func ("/program/metrics", test_metrics);
  g_test_add_func ("/program/no-samples", test_no_samples);
  g_test_add_func ("/program/names-stay-data", test_names_stay_data);
  g_test_add_func ("/program/closed-pipe", test_closed_pipe);
  g_test_add_func ("/program/database-is-left-alone", test_database_is_left_alone);
  return g_test_run ();
}
