#include <errno.h>
#include <fcntl.h>
#include <gio/gunixoutputstream.h>
#include <glib/gi18n.h>
#include <math.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/commands/cs-commands.h"
#include "cli/cs-text-table.h"
#include "measure/counters/cs-counting.h"
#include "model/cs-error.h"
#include "report/cs-numbers.h"

/* Standard output is the command's. GFile could start threads, which would take its signals. */
static GOutputStream *
open_output (const char *path, gboolean *is_new, GError **error)
{
  const int flags = O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC;
  int descriptor = STDERR_FILENO;

  *is_new = FALSE;
  if (path != NULL)
    {
      descriptor = open (path, flags | O_EXCL, 0666);
      *is_new = descriptor >= 0;
      if (!*is_new)
        descriptor = open (path, flags, 0666);
    }
  if (descriptor >= 0)
    return g_unix_output_stream_new (descriptor, path != NULL);

  cs_fail_with_errno (error, path, errno);
  return NULL;
}

static gboolean
is_same_file (const struct stat *file, int descriptor)
{
  struct stat other;

  return fstat (descriptor, &other) == 0 && other.st_dev == file->st_dev
         && other.st_ino == file->st_ino;
}

/* A file that also takes the command's output, as /dev/stdout may, is only added to. */
static gboolean
empty_output (GOutputStream *output, const char *path, GError **error)
{
  const int descriptor = g_unix_output_stream_get_fd (G_UNIX_OUTPUT_STREAM (output));
  struct stat file;

  if (fstat (descriptor, &file) != 0 || !S_ISREG (file.st_mode)
      || is_same_file (&file, STDOUT_FILENO) || is_same_file (&file, STDERR_FILENO))
    return TRUE;
  return ftruncate (descriptor, 0) == 0 || cs_fail_with_errno (error, path, errno);
}

static gboolean
print_text (CsTerminal *terminal,
            const char *const *command,
            const GArray *measurements,
            GError **error)
{
  g_autoptr (CsTextTable) table = cs_text_table_new ("lrl");
  g_autofree char *typed = cs_command_dup_quoted (command);

  for (guint i = 0; i < measurements->len; i++)
    {
      const CsMeasurement *measurement = &g_array_index (measurements, CsMeasurement, i);

      cs_text_table_add (table, CS_STYLE_PLAIN, _ (measurement->name));
      cs_text_table_take (table, CS_STYLE_PLAIN,
                          isnan (measurement->value)
                            ? g_strdup (_ ("unavailable"))
                            : cs_format_value (measurement->value, measurement->unit));
      cs_text_table_add (table, CS_STYLE_DIM, measurement->note != NULL ? measurement->note : "");
    }
  return cs_terminal_print (terminal, CS_STYLE_BOLD, error, _ ("Counts for %s"), typed)
         && cs_text_table_print (table, terminal, error);
}

static gboolean
print_table (CsTerminal *terminal, CsTableFormat format, const GArray *measurements, GError **error)
{
  static const char *const columns[] = { "name", "value", "unit", "note", NULL };
  g_autoptr (CsTableWriter) writer = cs_table_writer_new (terminal->stream, format, columns, FALSE);

  for (guint i = 0; i < measurements->len; i++)
    {
      const CsMeasurement *measurement = &g_array_index (measurements, CsMeasurement, i);
      g_autofree char *unit = cs_measurement_dup_unit (measurement);

      cs_table_writer_add_text (writer, measurement->name);
      cs_table_writer_add_number (writer, measurement->value);
      cs_table_writer_add_text (writer, unit);
      cs_table_writer_add_text (writer, measurement->note != NULL ? measurement->note : "");
      if (!cs_table_writer_end_row (writer, error))
        return FALSE;
    }
  return cs_table_writer_finish (writer, error);
}

static gboolean
report (const CsInvocation *invocation,
        GOutputStream *output,
        const GArray *measurements,
        GError **error)
{
  g_autoptr (CsTerminal) terminal = cs_terminal_new_plain (output);

  (void) signal (SIGPIPE, SIG_IGN);
  return (invocation->is_for_people
            ? print_text (terminal, invocation->words, measurements, error)
            : print_table (terminal, invocation->format, measurements, error))
         && g_output_stream_close (terminal->stream, NULL, error);
}

/* Otherwise standard error may be a table for a program. */
static void
waiting_cb (void)
{
  if (isatty (STDERR_FILENO))
    cs_terminal_print_error (
      _ ("Waiting for the processes that the command left running. Ctrl+C ends the wait."));
}

gboolean
cs_stat_command (CsInvocation *invocation, GError **error)
{
  g_auto (GStrv) events = NULL;
  g_autofree char *path = NULL;
  const GOptionEntry entries[] = {
    { "event", 'e', 0, G_OPTION_ARG_FILENAME_ARRAY, &events,
      N_ ("Count this PAPI event instead of the default ones; may be repeated"), N_ ("EVENT") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &path,
      N_ ("Write to this file instead of standard error"), N_ ("FILE") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (CsCounting) counting = NULL;
  g_autoptr (GOutputStream) output = NULL;
  g_autoptr (GOutputStream) final = NULL;
  g_autoptr (GArray) measurements = NULL;
  CsChildOutcome outcome;
  gboolean is_new;
  gboolean has_run;

  /* All that can be wrong is found before the command has spent its hours. */
  invocation->operands = CS_OPERANDS_COMMAND;
  if (!cs_invocation_parse (invocation, entries, error)
      || (counting = cs_counting_new ((const char *const *) events, error)) == NULL
      || (output = open_output (path, &is_new, error)) == NULL)
    return FALSE;

  has_run = cs_child_run_all (invocation->words, NULL, waiting_cb, &outcome, error);
  invocation->exit_status = outcome.status;
  if (!has_run && is_new)
    unlink (path);
  if (!has_run)
    return FALSE;

  /* The command may have removed the file, as “make clean” does. */
  if (path != NULL
      && ((final = open_output (path, &is_new, error)) == NULL
          || !empty_output (final, path, error)))
    return FALSE;

  measurements = cs_counting_read (counting, &outcome);
  if (report (invocation, path != NULL ? final : output, measurements, error))
    return TRUE;
  if (path != NULL)
    g_prefix_error (error, "%s: ", path);
  return FALSE;
}
