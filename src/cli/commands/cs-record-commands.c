#include <glib/gi18n.h>

#include "cli/commands/cs-commands.h"
#include "measure/analysis/cs-analysis.h"
#include "measure/recording/cs-recorder.h"
#include "measure/symbols/cs-downloads.h"
#include "model/cs-error.h"
#include "rpc/cs-address.h"

#define MAX_DELAY_SECONDS 1e8

#define ALL_PROCESSES_OPTION(target)                                                               \
  CS_FLAG_OPTION (                                                                                 \
    "all-processes", target,                                                                       \
    N_ ("Also keep processes with negligible cost, such as mpirun, as well as the ranks"))

#define DEBUGINFOD_OPTION(target)                                                                  \
  CS_FLAG_OPTION ("debuginfod", target,                                                            \
                  N_ ("Download missing debug symbols from the servers in DEBUGINFOD_URLS"))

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
  cs_terminal_print_error (line);
}

static void
waiting_cb (void)
{
  say ("%s", _ ("Waiting for the processes that the command left running. Ctrl+C ends the wait."));
}

static char *
dup_analyze_command (const char *folder, gboolean may_download)
{
  return cs_command_dup_quoted ((const char *const[]){
    "callscope-cli", "analyze", folder, may_download ? "--debuginfod" : NULL, NULL });
}

static char *
dup_outcome (const char *output, const CsAnalysis *analysis)
{
  g_autofree char *name = g_filename_display_name (output);
  g_autofree char *samples =
    g_strdup_printf (ngettext ("%llu sample", "%llu samples", analysis->n_samples),
                     (unsigned long long) analysis->n_samples);
  g_autofree char *threads = g_strdup_printf (
    ngettext ("%u thread", "%u threads", analysis->n_threads), analysis->n_threads);

  if (!analysis->has_counted_samples)
    /* Translators: a folder, then "4 threads". */
    return g_strdup_printf (_ ("%s is now a database of %s."), name, threads);

  /* Translators: a folder, then "120 samples" and "4 threads". */
  return g_strdup_printf (_ ("%s is now a database, with %s of %s."), name, samples, threads);
}

static gboolean
is_leader (const CsTeam *team)
{
  return team == NULL || cs_team_is_leader (team);
}

static gboolean
analyze (CsInvocation *invocation,
         const CsAnalysisRequest *request,
         const CsTeam *team,
         GError **error)
{
  g_auto (CsAnalysis) analysis = { 0 };
  g_autofree char *outcome = NULL;

  if (is_leader (team))
    cs_invocation_show_progress (invocation);
  if (!cs_analyze (request, team, &analysis, invocation->progress, error))
    return FALSE;
  if (!is_leader (team))
    return TRUE;

  g_clear_pointer (&invocation->progress_line, cs_progress_line_free);
  for (guint i = 0; i < analysis.warnings->len; i++)
    say (_ ("warning: %s"), (const char *) analysis.warnings->pdata[i]);
  outcome = dup_outcome (request->output, &analysis);
  say ("%s", outcome);
  return TRUE;
}

static gboolean
parse_delay (const char *text, gboolean is_paused, gint64 *delay, GError **error)
{
  char *end = NULL;
  const double seconds = text != NULL ? g_ascii_strtod (text, &end) : 0;

  if (text != NULL && is_paused)
    return cs_fail (error, CS_ERROR_USAGE, _ ("give either %s or %s, not both"), "--delay",
                    "--paused");
  if (text != NULL
      && (end == text || *end != '\0' || !(seconds >= 0 && seconds <= MAX_DELAY_SECONDS)))
    return cs_fail (error, CS_ERROR_USAGE, _ ("--delay takes seconds, such as 2.5, not “%s”"),
                    text);

  *delay = is_paused ? CS_RAW_PAUSED : (gint64) (seconds * CS_NANOSECONDS);
  return TRUE;
}

static gboolean
check_output (const char *folder, GError **error)
{
  return folder == NULL || *folder != '\0'
         || cs_fail (error, CS_ERROR_USAGE, _ ("-o needs the name of a folder"));
}

gboolean
cs_record_command (CsInvocation *invocation, GError **error)
{
  g_auto (GStrv) events = NULL;
  g_autofree char *folder = NULL;
  g_autofree char *delay = NULL;
  CsRecording recording = { .waiting_func = waiting_cb };
  gboolean is_paused = FALSE;
  gboolean keeps_all = FALSE;
  gboolean may_download = FALSE;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &folder,
      N_ ("The folder to record into (default: a new one, here)"), N_ ("DIR") },
    { "event", 'e', 0, G_OPTION_ARG_FILENAME_ARRAY, &events,
      N_ ("CPUTIME (default), REALTIME or a PAPI event; PERIOD is microseconds or events, or f200 "
          "for 200 samples a second"),
      N_ ("EVENT[@PERIOD]") },
    { "trace", 't', 0, G_OPTION_ARG_NONE, &recording.has_trace,
      N_ ("Keep the time of each sample, for the timeline"), NULL },
    CS_TEXT_OPTION ("delay", &delay, N_ ("SECONDS"), N_ ("Begin sampling after this time")),
    CS_FLAG_OPTION ("paused", &is_paused,
                    N_ ("Begin sampling when the program calls callscope_sampling_start() or "
                        "hpctoolkit_sampling_start()")),
    ALL_PROCESSES_OPTION (&keeps_all),
    DEBUGINFOD_OPTION (&may_download),
    G_OPTION_ENTRY_NULL,
  };
  g_autofree char *next_step = NULL;
  g_auto (CsRecordingOutcome) outcome = { 0 };
  gboolean has_recorded;

  invocation->operands = CS_OPERANDS_COMMAND;
  if (!cs_invocation_parse (invocation, entries, error) || !check_output (folder, error)
      || !parse_delay (delay, is_paused, &recording.delay, error))
    return FALSE;

  recording.command = invocation->words;
  recording.events = (const char *const *) events;
  recording.folder = folder;
  has_recorded = cs_record (&recording, &outcome, error);
  invocation->exit_status = outcome.child.status;
  if (!has_recorded)
    return FALSE;

  if (!may_download)
    cs_forbid_downloads ();
  if (outcome.warning != NULL)
    say (_ ("warning: %s"), outcome.warning);
  next_step = dup_analyze_command (outcome.folder, may_download);
  if (outcome.child.has_leftovers && outcome.rank < 0)
    say (_ ("Some processes are still running. Add their later samples with: %s --again"),
         next_step);
  if (outcome.rank == 0)
    say (_ ("When all ranks have ended, make the database with: %s"), next_step);
  if (outcome.rank >= 0
      || analyze (
        invocation,
        &(CsAnalysisRequest){ outcome.folder, outcome.folder, .keeps_all_processes = keeps_all },
        NULL, error))
    return TRUE;

  g_prefix_error (error, _ ("the samples are kept for “%s”, but there is no database yet: "),
                  next_step);
  return FALSE;
}

/* The processes of a team may see a shared disk differently, so the leader looks for all. */
static gboolean
is_analyzed (const char *folder, const CsTeam *team)
{
  guint64 count = is_leader (team) && cs_is_analyzed (folder);

  if (team != NULL)
    cs_team_add_up (team, &count, 1);
  return count > 0;
}

gboolean
cs_analyze_command_in_team (CsInvocation *invocation, const CsTeam *team, GError **error)
{
  CsAnalysisRequest request = { 0 };
  gboolean may_download = FALSE;
  gboolean is_forced = FALSE;
  g_autofree char *output = NULL;
  g_autofree char *jobs = NULL;
  g_auto (GStrv) binaries = NULL;
  g_auto (GStrv) structures = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      N_ ("Write the database to this folder, and leave DIR unchanged"), N_ ("OUT") },
    ALL_PROCESSES_OPTION (&request.keeps_all_processes),
    DEBUGINFOD_OPTION (&may_download),
    CS_FLAG_OPTION ("again", &is_forced,
                    N_ ("Replace an earlier database made from these samples")),
    { "binary", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &binaries,
      N_ ("For hpcrun’s measurements: a binary as it ran, or a folder of them"), N_ ("PATH") },
    { "structure", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &structures,
      N_ ("For hpcrun’s measurements: a file from hpcstruct, or a folder of them"), N_ ("PATH") },
    { "jobs", 0, team != NULL ? G_OPTION_FLAG_HIDDEN : 0, G_OPTION_ARG_STRING, &jobs,
      N_ ("Use this many threads (default: one for each core)"), N_ ("N") },
    G_OPTION_ENTRY_NULL,
  };
  g_autofree char *name = NULL;
  guint64 n_threads = 0;

  invocation->operands = CS_OPERANDS_WORDS;
  if (!cs_invocation_parse (invocation, entries, error) || !check_output (output, error))
    return FALSE;
  if (g_strv_length ((char **) invocation->words) != 1)
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("analyze takes one folder, which record or hpcrun has filled"));
  if (jobs != NULL && team != NULL)
    return cs_fail (
      error, CS_ERROR_USAGE,
      _ ("each process has one thread; start more processes instead of using --jobs"));
  if (jobs != NULL && !g_ascii_string_to_unsigned (jobs, 10, 1, G_MAXINT, &n_threads, NULL))
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("--jobs takes a number of threads, such as 8, not “%s”"), jobs);

  if (cs_is_address (invocation->words[0]))
    return cs_fail (error, CS_ERROR_USAGE, _ ("analyze reads local folders; run it on that host"));

  request.folder = invocation->words[0];
  request.output = output != NULL ? output : request.folder;
  request.n_threads = n_threads;
  request.binaries = (const char *const *) binaries;
  request.structures = (const char *const *) structures;
  if (!may_download)
    cs_forbid_downloads ();
  if (is_forced || !is_analyzed (request.output, team))
    return analyze (invocation, &request, team, error);
  if (output != NULL)
    return cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, output,
                            _ ("the folder is a database already; name a new one, or use --again"));

  name = g_filename_display_name (request.folder);
  if (is_leader (team))
    say (_ ("%s is a database already. Use --again to rebuild it."), name);
  return TRUE;
}

gboolean
cs_analyze_command (CsInvocation *invocation, GError **error)
{
  return cs_analyze_command_in_team (invocation, NULL, error);
}
