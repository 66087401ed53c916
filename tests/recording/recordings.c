#include "recordings.h"

void
init_recording_tests (int *argc, char ***argv)
{
  g_autofree char *path =
    g_strconcat (g_getenv ("CALLSCOPE_SUBJECTS"), ":", g_getenv ("PATH"), NULL);

  g_setenv ("PATH", path, TRUE);
  cs_test_init (argc, argv);
}

char *
find_subject (const char *name)
{
  return g_build_filename (g_getenv ("CALLSCOPE_SUBJECTS"), name, NULL);
}

char *
dup_record_arguments (const char *folder, const char *rest)
{
  g_autofree char *quoted = g_shell_quote (folder);

  return g_strdup_printf ("record -o %s %s", quoted, rest);
}

char *
record (const char *rest, int status, char **output)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *arguments = dup_record_arguments (folder, rest);
  g_autofree char *printed = cs_test_run_cli (NULL, arguments, status, NULL);

  assert_sound (folder);
  if (output != NULL)
    *output = g_steal_pointer (&printed);
  return g_steal_pointer (&folder);
}

void
assert_sound (const char *database)
{
  g_autofree char *trace = g_build_filename (database, "trace.db", NULL);
  g_autofree char *expected =
    g_strconcat ("pass\npass\npass\npass\npass\n",
                 g_file_test (trace, G_FILE_TEST_EXISTS) ? "pass\n" : "skip\n", NULL);

  cs_assert_text (cs_test_read_cli_columns (database, "check", "result"), expected);
}

double
add_up (const char *database, const char *arguments, const char *column)
{
  g_autofree char *text = cs_test_read_cli_columns (database, arguments, column);
  g_auto (GStrv) values = g_strsplit (text, "\n", -1);
  double sum = 0;

  for (char **value = values; *value != NULL; value++)
    sum += g_ascii_strtod (*value, NULL);
  return sum;
}

double
get_cost (const char *database, const char *metric, const char *path)
{
  g_autofree char *column = g_strconcat (metric, ": Sum (I)", NULL);
  g_autofree char *arguments =
    g_strdup_printf ("tree --frames --metric '%s' --path '%s'", column, path);

  return add_up (database, arguments, column);
}

double
get_reported (const char *output, const char *pattern)
{
  g_auto (GStrv) words = g_strsplit_set (output, " \n", -1);
  double sum = 0;

  for (char **word = words; word[0] != NULL && word[1] != NULL; word++)
    if (g_pattern_match_simple (pattern, word[0]))
      sum += g_ascii_strtod (word[1], NULL);
  g_assert_cmpfloat (sum, >, 0);
  return sum;
}
