#include "support/cs-test-cli.h"

#include <string.h>

#include "support/cs-test.h"

GSubprocess *
cs_test_start_cli (const char *profile, const char *arguments)
{
  g_autoptr (GPtrArray) argv = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) words = NULL;
  GSubprocess *process;

  g_test_message ("callscope-cli %s", arguments);
  g_assert_nonnull (g_getenv ("CALLSCOPE_CLI"));
  g_ptr_array_add (argv, (char *) g_getenv ("CALLSCOPE_CLI"));

  if (*arguments != '\0')
    g_assert_true (g_shell_parse_argv (arguments, NULL, &words, NULL));
  for (guint i = 0; words != NULL && words[i] != NULL; i++)
    g_ptr_array_add (argv, words[i]);
  if (profile != NULL)
    g_ptr_array_insert (argv, 2, (char *) profile);

  process =
    g_subprocess_newv ((const char *const *) argv->pdata,
                       G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, &error);
  g_assert_no_error (error);
  return process;
}

char *
cs_test_run_cli (const char *profile, const char *arguments, int status, char **messages)
{
  g_autoptr (GSubprocess) process = cs_test_start_cli (profile, arguments);
  g_autoptr (GError) error = NULL;
  g_autofree char *said = NULL;
  char *output = NULL;

  g_subprocess_communicate_utf8 (process, NULL, NULL, &output, &said, &error);
  g_assert_no_error (error);
  if (!g_subprocess_get_if_exited (process) || g_subprocess_get_exit_status (process) != status)
    g_error ("expected exit status %d, but got wait status %#x after: %s", status,
             g_subprocess_get_status (process), said);

  if (messages != NULL)
    *messages = g_steal_pointer (&said);
  return output;
}

char *
cs_test_read_cli (const char *profile, const char *arguments)
{
  g_autofree char *messages = NULL;
  char *output = cs_test_run_cli (profile, arguments, 0, &messages);

  g_assert_cmpstr (messages, ==, "");
  return output;
}

static guint
find_column (const char *header, const char *name)
{
  g_auto (GStrv) names = g_strsplit (header, "\t", -1);

  for (guint i = 0; names[i] != NULL; i++)
    if (g_str_equal (names[i], name))
      return i;
  g_error ("no column “%s” in: %s", name, header);
}

char *
cs_test_read_cli_columns (const char *profile, const char *arguments, const char *columns)
{
  g_autofree char *as_tsv = g_strconcat (arguments, " --format tsv", NULL);
  g_autofree char *output = cs_test_read_cli (profile, as_tsv);
  g_auto (GStrv) lines = g_strsplit (output, "\n", -1);
  g_auto (GStrv) names = g_strsplit (columns, ";", -1);
  GString *text = g_string_new (NULL);

  g_assert_true (g_str_has_suffix (output, "\n"));
  for (guint row = 1; lines[row + 1] != NULL; row++)
    {
      g_auto (GStrv) cells = g_strsplit (lines[row], "\t", -1);

      for (guint i = 0; names[i] != NULL; i++)
        {
          const guint column = find_column (lines[0], names[i]);

          g_assert_cmpuint (column, <, g_strv_length (cells));
          g_string_append_printf (text, "%s%c", cells[column], names[i + 1] != NULL ? '|' : '\n');
        }
    }
  return g_string_free (text, FALSE);
}

void
cs_test_assert_cli_fails (const char *profile,
                          const char *arguments,
                          int status,
                          const char *message)
{
  g_autofree char *messages = NULL;

  cs_assert_text (cs_test_run_cli (profile, arguments, status, &messages), "");
  cs_assert_contains (messages, message);
  g_assert_null (strchr (messages, '\x1b'));
  if (status == 1)
    g_assert_cmpstr (strchr (messages, '\n'), ==, "\n");
}
