#include "measure/recording/cs-record-plan.h"

#include <glib/gi18n.h>

#include "measure/recording/cs-recorded-run.h"
#include "measure/recording/cs-sampled-event.h"
#include "model/cs-error.h"

void
cs_record_plan_clear (CsRecordPlan *self)
{
  g_clear_pointer (&self->variables, g_strfreev);
  g_clear_pointer (&self->command, g_strfreev);
  g_clear_pointer (&self->directory, g_free);
  g_clear_pointer (&self->events, g_strfreev);
  g_clear_pointer (&self->folder, g_free);
}

/* The first character that a shell would not pass on as it is, or NUL. */
static char
find_shell_syntax (const char *line)
{
  char quote = '\0';

  for (const char *at = line; *at != '\0'; at++)
    {
      const gboolean starts_word = at == line || g_ascii_isspace (at[-1]);

      if (*at == quote)
        quote = '\0';
      else if (quote == '\'')
        continue;
      else if (*at == '\\' && at[1] != '\0')
        at++;
      else if (quote == '\0' && (*at == '\'' || *at == '"'))
        quote = *at;
      else if (strchr (quote == '"' ? "$`" : starts_word ? "$`|&;<>*~" : "$`|&;<>*", *at) != NULL)
        return *at;
    }
  return '\0';
}

gboolean
cs_record_plan_set_command (CsRecordPlan *self, const char *line, GError **error)
{
  const char syntax = find_shell_syntax (line);
  g_autoptr (GStrvBuilder) variables = g_strv_builder_new ();
  g_auto (GStrv) words = NULL;
  g_autoptr (GError) cause = NULL;
  char **word;

  if (!g_shell_parse_argv (line, NULL, &words, &cause))
    return cs_fail (error, CS_ERROR_USAGE, "%s",
                    cause->code == G_SHELL_ERROR_EMPTY_STRING
                      ? _ ("Enter the command to record.")
                      : _ ("The command ends inside quotes, or after a backslash."));
  if (syntax != '\0')
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("“%c” needs a shell: write the command as sh -c '…'. To give it to the "
                       "program as it is, put it in single quotes."),
                    syntax);

  for (word = words;
       *word != NULL && g_regex_match_simple ("^[A-Za-z_][A-Za-z0-9_]*=", *word, 0, 0); word++)
    g_strv_builder_add (variables, *word);
  self->variables = g_strv_builder_end (variables);
  self->command = g_strdupv (word);
  return *word != NULL || cs_fail (error, CS_ERROR_USAGE, _ ("Enter the command to record."));
}

/* NULL @base is the current folder. */
static char *
dup_path (const char *text, const char *base)
{
  const gboolean is_home = text[0] == '~' && (text[1] == '\0' || text[1] == '/');
  g_autofree char *path =
    is_home ? g_build_filename (g_get_home_dir (), text + 1, NULL) : g_strdup (text);

  return g_canonicalize_filename (path, base);
}

gboolean
cs_record_plan_set_directory (CsRecordPlan *self, const char *text, GError **error)
{
  self->directory = dup_path (text, NULL);
  return g_file_test (self->directory, G_FILE_TEST_IS_DIR)
         || cs_fail_in_file (error, CS_ERROR_USAGE, self->directory, _ ("there is no such folder"));
}

gboolean
cs_record_plan_set_events (CsRecordPlan *self, const char *text, int frequency, GError **error)
{
  g_auto (GStrv) words = g_strsplit_set (text, " \t,", -1);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GArray) parsed = NULL;

  for (char **word = words; *word != NULL; word++)
    {
      g_autofree char *with_frequency = g_strdup_printf ("%s@f%d", *word, frequency);

      if (**word != '\0')
        g_strv_builder_add (builder, strchr (*word, '@') != NULL ? *word : with_frequency);
    }

  self->events = g_strv_builder_end (builder);
  if (self->events[0] == NULL)
    return cs_fail (error, CS_ERROR_USAGE, _ ("Choose CPU time, real time or a PAPI event."));

  parsed = cs_sampled_events_parse ((const char *const *) self->events, error);
  return parsed != NULL;
}

static gboolean
is_taken (const char *path)
{
  return g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

gboolean
cs_record_plan_set_folder (CsRecordPlan *self, const char *parent, const char *name, GError **error)
{
  g_autofree char *place = dup_path (parent, self->directory);

  self->folder =
    *name != '\0'
      ? dup_path (name, place)
      : cs_recorded_run_suggest_folder (
        place, cs_command_find_program ((const char *const *) self->command, self->directory));
  return !is_taken (self->folder)
         || cs_fail_in_file (error, CS_ERROR_USAGE, self->folder,
                             _ ("it exists already; choose another name"));
}
