#include "config.h"

#include <glib/gi18n.h>

#include "cli/commands/cs-commands.h"
#include "cli/cs-exit-status.h"
#include "model/cs-error.h"
#include "report/cs-locale.h"

typedef struct
{
  const char *name;
  const char *summary;
  gboolean (*run) (CsInvocation *invocation, GError **error);
  const char *operands; /* NULL for a profile */
} Command;

static const Command commands[] = {
  { "info", N_ ("Say what a profile is and what it holds"), cs_info_command },
  { "overview", N_ ("List the most important findings about a run"), cs_overview_command },
  { "metrics", N_ ("List the columns of a profile"), cs_metrics_command },
  { "tree", N_ ("Print the call tree"), cs_tree_command },
  { "hotspots", N_ ("Rank functions, lines or loops by their own cost"), cs_hotspots_command },
  { "calls", N_ ("Show who calls a function, and what it calls"), cs_calls_command },
  { "threads", N_ ("Show how one row's cost is spread over threads"), cs_threads_command },
  { "groups", N_ ("Sort ranks or threads into groups that spend their time alike"),
    cs_groups_command },
  { "flame", N_ ("Draw a flame graph"), cs_flame_command },
  { "trace", N_ ("Add up a trace's time by procedure, or draw it"), cs_trace_command },
  { "compare", N_ ("Show what changed between two runs"), cs_compare_command, N_ ("REF DEV") },
  { "study", N_ ("Show how a series of runs scales"), cs_study_command, N_ ("PROFILE…") },
  { "check", N_ ("Test whether the profile's own numbers add up"), cs_check_command },
  { "serve", N_ ("Serve profiles to another machine through ssh"), cs_serve_command, " " },
#if HAVE_MEASURE
  { "record", N_ ("Sample a program, and make a database"), cs_record_command,
    N_ ("[-o DIR] -- COMMAND…") },
  { "analyze", N_ ("Make a database from the samples of record or hpcrun"), cs_analyze_command,
    N_ ("DIR [-o OUT]") },
  { "link", N_ ("Link a static program so that it can be recorded"), cs_link_command,
    N_ ("-- COMPILER ARGUMENT…") },
  { "machine", N_ ("Describe the processor, its caches and PAPI"), cs_machine_command, " " },
  { "events", N_ ("List PAPI's events, and whether each can be counted"), cs_events_command,
    N_ ("[GLOB]") },
  { "stat", N_ ("Run a command, and count its time, memory and events"), cs_stat_command,
    N_ ("-- COMMAND…") },
#endif
};

static char *
dup_help (void)
{
  GString *help =
    g_string_new (_ ("Usage: callscope-cli COMMAND [PROFILE...] [OPTION...]\n\n"
                     "Shows where a parallel program spent its time, and on which threads.\n\n"
                     "Commands:\n"));

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    g_string_append_printf (help, "  %-10s %s\n", commands[i].name, _ (commands[i].summary));
  g_string_append (
    help, _ ("\nPROFILE is the output of HPCToolkit, Score-P, TAU, perf, VTune or PAPI,\n"
             "folded stacks, a tar or zip archive of one of these, or - for standard input.\n"
             "ssh://[USER@]HOST[:PORT]/PATH names one on another machine.\n"
             "\"callscope-cli COMMAND --help\" lists a command's options.\n"));
  return g_string_free (help, FALSE);
}

static const Command *
find_command (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      if (g_str_equal (commands[i].name, name))
        return &commands[i];
      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", commands[i].name);
    }

  cs_fail (error, CS_ERROR_USAGE, _ ("there is no command “%s”; choose from %s"), name, names->str);
  return NULL;
}

static gboolean
run (const char *const *arguments, int *exit_status, GError **error)
{
  const Command *command = find_command (arguments[0], error);
  g_autoptr (CsInvocation) invocation = NULL;
  g_autofree char *name = NULL;

  if (command == NULL)
    return FALSE;

  name = g_strconcat ("callscope-cli ", command->name, NULL);
  g_set_prgname (name);
  invocation =
    cs_invocation_new (arguments, command->operands != NULL ? _ (command->operands) : _ ("PROFILE"),
                       _ (command->summary));
  command->run (invocation, error);
  *exit_status = invocation->exit_status;
  return cs_invocation_finish (invocation, error);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *help = NULL;
  int exit_status = EXIT_SUCCESS;

  cs_locale_init ();
  g_set_application_name ("callscope-cli");

  help = dup_help ();
  if (argc < 2)
    {
      g_printerr ("%s", help);
      return CS_EXIT_BAD_USAGE;
    }

  if (g_strv_contains ((const char *const[]){ "--help", "-h", "help", NULL }, argv[1]))
    g_print ("%s", help);
  else if (g_str_equal (argv[1], "--version"))
    g_print ("callscope-cli %s\n", PACKAGE_VERSION);
  else if (!run ((const char *const *) argv + 1, &exit_status, &error)
           && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE))
    {
      cs_terminal_print_error (error->message);
      return exit_status != EXIT_SUCCESS ? exit_status : cs_get_exit_status (error);
    }
  return exit_status;
}
