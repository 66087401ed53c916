#include "recordings.h"

#define N_RANKS 2
#define N_THREADS 2

/* The launcher and the program for the MPI called @name, quoted. FALSE if the test is over. */
static gboolean
find_mpi (const char *name, char **launcher, char **program)
{
  g_autofree char *launcher_name = g_strconcat ("mpirun.", name, NULL);
  g_autofree char *launcher_path = g_find_program_in_path (launcher_name);
  g_autofree char *program_name = g_strconcat ("hybrid-", name, NULL);
  const char *program_path =
    g_test_get_filename (G_TEST_BUILT, "recording", "mpi", program_name, NULL);

  if (launcher_path == NULL || !g_file_test (program_path, G_FILE_TEST_EXISTS))
    {
      if (g_getenv ("CALLSCOPE_REQUIRE_TOOLCHAINS") != NULL)
        g_test_fail_printf ("%s is not installed with its headers", name);
      else
        g_test_skip_printf ("%s is not installed with its headers", name);
      return FALSE;
    }

  *launcher = g_strdup_printf ("%s -n %d", launcher_name, N_RANKS);
  *program = g_shell_quote (program_path);
  return TRUE;
}

static void
assert_costs (const char *database, const char *output)
{
  cs_assert_text (
    cs_test_read_cli_columns (database, "threads --function compute --threads 0-1", "rank;thread"),
    "0|0\n0|1\n1|0\n1|1\n");

  for (guint rank = 0; rank < N_RANKS; rank++)
    for (guint thread = 0; thread < N_THREADS; thread++)
      {
        g_autofree char *arguments =
          g_strdup_printf ("threads --function compute --ranks %u --threads %u", rank, thread);
        g_autofree char *name = g_strdup_printf ("*/rank%u-thread%u", rank, thread);

        g_assert_cmpfloat_with_epsilon (add_up (database, arguments, "value"),
                                        get_reported (output, name), SLACK);
      }

  g_assert_cmpfloat_with_epsilon (get_cost (database, CPU, "<program root>;main;solve;**;compute"),
                                  get_reported (output, "*/rank*"), N_RANKS * SLACK);
}

static void
test_around_the_launcher (gconstpointer mpi)
{
  g_autofree char *launcher = NULL;
  g_autofree char *program = NULL;
  g_autofree char *rest = NULL;
  g_autofree char *database = NULL;
  g_autofree char *output = NULL;

  if (!find_mpi (mpi, &launcher, &program))
    return;

  rest = g_strjoin (" ", "--", launcher, program, NULL);
  database = record (rest, 0, &output);
  assert_costs (database, output);
}

static void
test_for_each_rank (gconstpointer mpi)
{
  g_autofree char *database = cs_test_new_folder ();
  g_autofree char *cli = g_shell_quote (g_getenv ("CALLSCOPE_CLI"));
  g_autofree char *arguments = dup_record_arguments (database, "--");
  g_autofree char *launcher = NULL;
  g_autofree char *program = NULL;
  g_autofree char *command = NULL;
  g_autofree char *output = NULL;
  g_autoptr (GError) error = NULL;
  int status = -1;

  if (!find_mpi (mpi, &launcher, &program))
    return;

  command = g_strjoin (" ", launcher, cli, arguments, program, NULL);
  g_spawn_command_line_sync (command, &output, NULL, &status, &error);
  g_assert_no_error (error);
  g_assert_cmpint (status, ==, 0);

  g_free (cs_test_run_cli (database, "analyze", 0, NULL));
  assert_sound (database);
  assert_costs (database, output);
}

int
main (int argc, char **argv)
{
  /* Open MPI would refuse to run in a container, or on one core. */
  g_setenv ("OMPI_ALLOW_RUN_AS_ROOT", "1", TRUE);
  g_setenv ("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1", TRUE);
  g_setenv ("OMPI_MCA_rmaps_base_oversubscribe", "1", TRUE);

  init_recording_tests (&argc, &argv);
  g_test_add_data_func ("/recording/mpi/mpich/around", "mpich", test_around_the_launcher);
  g_test_add_data_func ("/recording/mpi/mpich/each-rank", "mpich", test_for_each_rank);
  g_test_add_data_func ("/recording/mpi/openmpi/around", "openmpi", test_around_the_launcher);
  g_test_add_data_func ("/recording/mpi/openmpi/each-rank", "openmpi", test_for_each_rank);
  return g_test_run ();
}
