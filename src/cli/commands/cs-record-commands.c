#include <glib/gi18n.h>

#include "cli/commands/cs-commands.h"
#include "measure/recording/cs-analysis.h"
#include "measure/recording/cs-recorder.h"
#include "model/cs-error.h"

#define ALL_PROCESSES_OPTION(target)                                                               \
  CS_FLAG_OPTION ("all-processes", target,                                                         \
                  N_ ("Keep processes without a rank, such as mpirun, beside the ranks"))

#define DEBUGINFOD_OPTION(target)                                                                  \
  CS_FLAG_OPTION ("debuginfod", target,                                                            \
                  N_ ("Download missing debug symbols from the servers in DEBUGINFOD_URLS"))

/* libdw asks these servers whenever the variable is set, and some systems set it for everyone. */
static void
forbid_downloads (void)
{
  g_unsetenv ("DEBUGINFOD_URLS");
}

/* On standard error, since standard output is the recorded program's. */
G_GNUC_PRINTF (1, 2)
static void
say (const char *format, ...)
{
  g_autofree char *line = NULL;
  va_list arguments;

  va_start (arguments, format);
  line = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  cs_terminal_complain (line);
}

static char *
dup_analyze_command (const char *folder, gboolean may_download)
{
  return cs_command_dup_quoted ((const char *const[]){
    "callscope-cli", "analyze", folder, may_download ? "--debuginfod" : NULL, NULL });
}

static gboolean
analyze (CsInvocation *invocation, const char *folder, gboolean keeps_all, GError **error)
{
  g_autofree char *name = g_filename_display_name (folder);
  g_autofree char *samples = NULL;
  g_autofree char *threads = NULL;
  g_auto (CsAnalysis) analysis = { 0 };

  cs_invocation_show_progress (invocation);
  if (!cs_analyze (folder, keeps_all, &analysis, invocation->progress, error))
    return FALSE;

  g_clear_pointer (&invocation->progress_line, cs_progress_line_free);
  for (guint i = 0; i < analysis.warnings->len; i++)
    say (_ ("warning: %s"), (const char *) analysis.warnings->pdata[i]);
  samples = g_strdup_printf (ngettext ("%llu sample", "%llu samples", analysis.n_samples),
                             (unsigned long long) analysis.n_samples);
  threads =
    g_strdup_printf (ngettext ("%u thread", "%u threads", analysis.n_threads), analysis.n_threads);
  /* Translators: a folder, then "120 samples" and "4 threads". */
  say (_ ("%s is now a database, with %s of %s."), name, samples, threads);
  return TRUE;
}

gboolean
cs_record_command (CsInvocation *invocation, GError **error)
{
  g_auto (GStrv) events = NULL;
  g_autofree char *folder = NULL;
  gboolean has_trace = FALSE;
  gboolean keeps_all = FALSE;
  gboolean may_download = FALSE;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &folder, N_ ("The folder to record into"),
      N_ ("DIR") },
    { "event", 'e', 0, G_OPTION_ARG_FILENAME_ARRAY, &events,
      N_ ("CPUTIME (default), REALTIME or a PAPI event; PERIOD is microseconds or events, or f200 "
          "for 200 samples a second"),
      N_ ("EVENT[@PERIOD]") },
    CS_FLAG_OPTION ("trace", &has_trace, N_ ("Keep when each sample was taken, for the timeline")),
    ALL_PROCESSES_OPTION (&keeps_all),
    DEBUGINFOD_OPTION (&may_download),
    G_OPTION_ENTRY_NULL,
  };
  g_autofree char *next_step = NULL;
  CsChildOutcome outcome;
  gboolean has_recorded;

  invocation->operands = CS_OPERANDS_COMMAND;
  if (!cs_invocation_parse (invocation, entries, error))
    return FALSE;
  if (folder == NULL || *folder == '\0')
    return cs_fail (error, CS_ERROR_USAGE, _ ("record needs a folder to record into, after -o"));

  has_recorded =
    cs_record (&(CsRecording){ invocation->words, (const char *const *) events, has_trace, folder },
               &outcome, error);
  invocation->exit_status = outcome.status;
  if (!has_recorded)
    return FALSE;

  if (!may_download)
    forbid_downloads ();
  next_step = dup_analyze_command (folder, may_download);
  if (cs_get_own_rank () == 0)
    say (_ ("When all ranks have ended, make the database with: %s"), next_step);
  if (cs_get_own_rank () >= 0 || analyze (invocation, folder, keeps_all, error))
    return TRUE;

  g_prefix_error (error, _ ("the samples are kept for “%s”, but there is no database yet: "),
                  next_step);
  return FALSE;
}

gboolean
cs_analyze_command (CsInvocation *invocation, GError **error)
{
  gboolean keeps_all = FALSE;
  gboolean may_download = FALSE;
  gboolean is_forced = FALSE;
  const GOptionEntry entries[] = {
    ALL_PROCESSES_OPTION (&keeps_all),
    DEBUGINFOD_OPTION (&may_download),
    CS_FLAG_OPTION ("again", &is_forced, N_ ("Replace the database that the samples gave before")),
    G_OPTION_ENTRY_NULL,
  };
  g_autofree char *name = NULL;

  invocation->operands = CS_OPERANDS_WORDS;
  if (!cs_invocation_parse (invocation, entries, error))
    return FALSE;
  if (g_strv_length ((char **) invocation->words) != 1)
    return cs_fail (error, CS_ERROR_USAGE, _ ("analyze takes one folder, which record has filled"));
  if (!may_download)
    forbid_downloads ();
  if (is_forced || !cs_is_analyzed (invocation->words[0]))
    return analyze (invocation, invocation->words[0], keeps_all, error);

  name = g_filename_display_name (invocation->words[0]);
  say (_ ("%s is a database already. Use --again to make it anew."), name);
  return TRUE;
}
