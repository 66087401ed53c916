#include "config.h"

#include <glib/gi18n.h>
#include <mpi.h>

#include "cli/commands/cs-commands.h"
#include "cli/cs-exit-status.h"
#include "cli/mpi/cs-mpi-team.h"
#include "report/cs-locale.h"

#define NAME "callscope-analyze-mpi"

static void
print_nothing (const char *text)
{
}

static void
leave_mpi (void)
{
  MPI_Finalize ();
}

int
main (int argc, char **argv)
{
  g_autoptr (CsInvocation) invocation = NULL;
  g_autoptr (GError) error = NULL;
  CsTeam team;
  int threading;

  cs_locale_init ();
  g_set_prgname (NAME);
  if (argc == 2 && g_str_equal (argv[1], "--version"))
    {
      g_print (NAME " %s\n", PACKAGE_VERSION);
      return EXIT_SUCCESS;
    }

  MPI_Init_thread (&argc, &argv, MPI_THREAD_FUNNELED, &threading);
  team = cs_mpi_team_join ();
  if (!cs_team_is_leader (&team))
    g_set_print_handler (print_nothing);

  /* GOption itself exits after --help. */
  (void) atexit (leave_mpi);
  invocation = cs_invocation_new (
    (const char *const *) argv, _ ("DIR [-o OUT]"),
    _ ("Make a database from the samples of record or hpcrun, on all processes of an MPI job"));
  cs_analyze_command_in_team (invocation, &team, &error);
  if (cs_invocation_finish (invocation, &error))
    return EXIT_SUCCESS;

  if (cs_team_is_leader (&team))
    cs_terminal_print_error (error->message);
  return cs_get_exit_status (error);
}
