#include "recordings.h"

#define SLEEPING "OMP_WAIT_POLICY=passive"

/* GCC's runtime would stop spinning early where there are more threads than cores. */
#define SPINNING "OMP_WAIT_POLICY=active GOMP_SPINCOUNT=infinite"

typedef void (*Check) (const char *program);

typedef struct
{
  Check check;
  const char *program;
} Case;

static char *
record_team (const char *options,
             const char *setting,
             const char *program,
             const char *mode,
             char **output)
{
  g_autofree char *rest = g_strdup_printf ("%s -- env %s %s %s", options, setting, program, mode);

  return record (rest, 0, output);
}

static void
check_one_subtree (const char *program)
{
  static const char *const modes[][2] = {
    { "uneven", "**;main;uneven;<omp parallel>;**;work" },
    { "loop", "**;main;share_loop;<omp parallel>;**;work" },
    { "sections", "**;main;share_sections;<omp parallel>;**;work" },
    { "nested", "**;main;outer;<omp parallel>;**;inner;<omp parallel>;**;work" },
    { "tasks", "**;main;spawn;<omp parallel>;**;<omp task>;**;work" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (modes); i++)
    {
      g_autofree char *output = NULL;
      g_autofree char *database = record_team ("", SLEEPING, program, modes[i][0], &output);

      assert_cpu_time (database, modes[i][1], output, "*/work");
      g_assert_cmpfloat (get_cost (database, CPU, "<thread root>;**;work"), ==, 0);
    }
}

static void
check_spinning_is_waiting (const char *program)
{
  g_autofree char *output = NULL;
  g_autofree char *database = record_team ("", SPINNING, program, "uneven", &output);
  g_autofree char *findings = cs_test_read_cli_columns (database, "overview", "finding;name");
  const double spun =
    add_up (database, "threads --threads 0", "value") - get_reported (output, "main/work");

  g_assert_cmpfloat_with_epsilon (add_up (database, "threads --threads 1 --function work", "value"),
                                  get_reported (output, "other/work"), SLACK);
  g_assert_cmpfloat_with_epsilon (
    get_cost (database, CPU, "**;uneven;<omp parallel>;<omp barrier>"), spun, SLACK + spun / 4);
  cs_assert_contains (findings, "imbalance|burn\n");
}

static void
check_barrier_inside (const char *program)
{
  g_autofree char *database = record_team ("-e REALTIME", SLEEPING, program, "barrier", NULL);

  g_assert_cmpfloat (get_cost (database, REAL, "**;meet_inside;<omp parallel>;**;<omp wait>")
                       + get_cost (database, REAL, "**;meet_inside;**;<omp barrier>"),
                     >, 0.15);
}

static void
check_idleness (const char *program)
{
  g_autofree char *database = record_team ("-e REALTIME", SLEEPING, program, "serial", NULL);

  g_assert_cmpfloat (get_cost (database, REAL, "**;<thread root>;<omp idle>"), >, 0.4 - SLACK);
}

static void
check_idle_members_count (const char *program)
{
  g_autofree char *database = record_team ("", SLEEPING, program, "idle", NULL);
  g_autofree char *findings = cs_test_read_cli_columns (database, "overview", "finding;name");

  cs_assert_text (cs_test_read_cli_columns (database, "threads --function work", "thread"),
                  "0\n1\n2\n3\n4\n5\n6\n7\n");
  g_assert_cmpfloat_with_epsilon (add_up (database, "hotspots --spread --name burn", "imbalance"),
                                  8, 1e-6);
  cs_assert_contains (findings, "imbalance|burn\n");
}

static void
check_brief_regions (const char *program)
{
  g_autofree char *database =
    record_team ("-e CPUTIME@f5000", SLEEPING, program, "alternate", NULL);

  g_assert_cmpfloat (get_cost (database, CPU, "**;left;**;left_work"), >, 0);
  g_assert_cmpfloat (get_cost (database, CPU, "**;right;**;right_work"), >, 0);
  g_assert_cmpfloat (get_cost (database, CPU, "**;left;**;right_work"), ==, 0);
  g_assert_cmpfloat (get_cost (database, CPU, "**;right;**;left_work"), ==, 0);
  g_assert_cmpfloat (get_cost (database, CPU, "<thread root>;**;*_work"), ==, 0);
}

/* The runtime comes with the plugin, unknown to the program and the sampler. */
static void
test_plugin (void)
{
  g_autofree char *plugin = find_subject ("libteam.so");
  g_autofree char *mode = g_strdup_printf ("team \"%s\"", plugin);
  g_autofree char *output = NULL;
  g_autofree char *database =
    record_team ("", SLEEPING " TEAM_STARTS_EARLY=1", "awkward", mode, &output);

  assert_cpu_time (database, "**;main;**;team_plugin;uneven;<omp parallel>;**;work", output,
                   "*/work");
}

static void
run_case (gconstpointer data)
{
  const Case *self = data;
  g_autofree char *path = find_subject (self->program);

  if (g_file_test (path, G_FILE_TEST_IS_EXECUTABLE))
    {
      self->check (self->program);
      return;
    }

  g_assert_null (g_getenv ("CALLSCOPE_REQUIRE_TOOLCHAINS"));
  g_test_skip ("Clang with OpenMP was not found");
}

static void
add_cases (const char *name, Check check)
{
  static const char *const programs[] = { "team", "team-llvm" };

  for (gsize i = 0; i < G_N_ELEMENTS (programs); i++)
    {
      g_autofree char *path = g_strdup_printf ("/recording/openmp/%s/%s", name, programs[i]);

      g_test_add_data_func_full (path, g_memdup2 (&(Case){ check, programs[i] }, sizeof (Case)),
                                 run_case, g_free);
    }
}

int
main (int argc, char **argv)
{
  init_recording_tests (&argc, &argv);
  add_cases ("one-subtree", check_one_subtree);
  add_cases ("spinning-is-waiting", check_spinning_is_waiting);
  add_cases ("barrier-inside", check_barrier_inside);
  add_cases ("idleness", check_idleness);
  add_cases ("idle-members-count", check_idle_members_count);
  add_cases ("brief-regions", check_brief_regions);
  g_test_add_func ("/recording/openmp/plugin", test_plugin);
  return g_test_run ();
}
