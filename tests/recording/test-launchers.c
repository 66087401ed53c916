#include "scripts.h"

#define THREE_RANKS "0|worker\n1|worker\n2|worker\n"
#define OPEN_MPI                                                                                   \
  "mpirun.openmpi --allow-run-as-root --oversubscribe --bind-to none --mca oob_tcp_if_include lo"
#define MPICH "mpirun.mpich -launcher fork -localhost 127.0.0.1"

static void
assert_ranks (const char *database, const char *expected)
{
  g_autofree char *listed = cs_test_read_cli_columns (database, "threads", "rank;program");
  g_autoptr (GRegex) without_rank = g_regex_new ("^\\|.*\n", G_REGEX_MULTILINE, 0, NULL);

  cs_assert_text (g_regex_replace_literal (without_rank, listed, -1, 0, "", 0, NULL), expected);
}

static gboolean
is_installed (const char *launcher)
{
  g_autofree char *name = g_strndup (launcher, strcspn (launcher, " "));
  g_autofree char *path = g_find_program_in_path (name);

  if (path == NULL)
    g_test_skip_printf ("%s is not installed", name);
  return path != NULL;
}

/* The shell has a rank of the same kind as the launcher's, and others that come before and after.
 */
static void
test_inherited_around (gconstpointer launcher)
{
  g_autofree char *script = g_strdup_printf (
    "export PMI_RANK=0 PMI_SIZE=3 PMIX_RANK=0 SLURM_PROCID=0 SLURM_JOB_ID=7 SLURM_STEP_ID=0;"
    "callscope record -o run -- %s -n 3 worker heavy",
    (const char *) launcher);
  g_autofree char *database = is_installed (launcher) ? record_by_script (script, NULL) : NULL;

  if (database != NULL)
    assert_ranks (database, THREE_RANKS);
}

static void
test_inherited_under (gconstpointer launcher)
{
  g_autofree char *script = g_strdup_printf (
    "export PMI_RANK=0 PMIX_RANK=0;"
    "for n in 3 2; do %s -n $n \"$CALLSCOPE_CLI\" record -- worker heavy; done;"
    " set -- job-*; test $# = 2;"
    "for job; do if test -d $job/samples/rank-2; then mv $job run; fi; done; callscope analyze run",
    (const char *) launcher);
  g_autofree char *database = is_installed (launcher) ? record_by_script (script, NULL) : NULL;

  if (database != NULL)
    assert_ranks (database, THREE_RANKS);
}

static void
test_every_launcher (void)
{
  g_autofree char *database = record_by_script (
    "export OMPI_COMM_WORLD_RANK=0 SLURM_PROCID=0; callscope record -o run -- sh -c 'rank=1;"
    "for name in OMPI_COMM_WORLD_RANK MV2_COMM_WORLD_RANK PMIX_RANK PMI_RANK JSM_NAMESPACE_RANK"
    "  PALS_RANKID ALPS_APP_PE FLUX_TASK_RANK SLURM_PROCID; do"
    "  env $name=$rank worker heavy; rank=$((rank + 1)); done'",
    NULL);

  assert_ranks (database, "1|worker\n2|worker\n3|worker\n4|worker\n5|worker\n6|worker\n7|worker\n"
                          "8|worker\n9|worker\n");
}

static void
test_serial_step (void)
{
  static const char *const steps[] = { "SLURM_NTASKS=1 SLURM_STEP_ID=0", "SLURM_NTASKS=4",
                                       "SLURM_NTASKS=4 SLURM_STEP_ID=4294967290" };

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_autofree char *script = g_strdup_printf (
        "export SLURM_PROCID=0 SLURM_JOB_ID=7 %s; callscope record -o run -- worker heavy",
        steps[i]);
      g_autofree char *database = record_by_script (script, NULL);

      cs_assert_text (cs_test_read_cli_columns (database, "threads", "label"), "thread 0\n");
    }
}

static void
test_open_mpi_under_sbatch (void)
{
  g_autofree char *database = record_by_script (
    "export SLURM_JOB_ID=7 SLURM_PROCID=0 PMIX_NAMESPACE=99 OMPI_COMM_WORLD_SIZE=3;"
    "for rank in 0 1 2; do OMPI_COMM_WORLD_RANK=$rank callscope record -o run -- worker heavy;"
    "  export SLURM_STEP_ID=0 SLURM_PROCID=$rank; done; callscope analyze run",
    NULL);

  assert_ranks (database, THREE_RANKS);
}

static void
assert_missed (const char *script, const char *warning)
{
  g_autofree char *output = NULL;
  g_autofree char *database = record_by_script (script, &output);
  g_autofree char *overview = cs_test_read_cli (database, "overview");

  cs_assert_contains (output, warning);
  cs_assert_contains (overview, warning);
}

static void
test_missing_ranks (void)
{
  assert_missed ("for rank in 0 1 3; do PMI_RANK=$rank callscope record -o run -- true; done;"
                 "for rank in 2 4; do PMI_RANK=$rank callscope record -o run -- ./absent || true;"
                 "done; callscope analyze run",
                 "lack them: ranks 2, 4.");
  assert_missed ("PMI_SIZE=2 PMI_RANK=0 callscope record -o run -- true; callscope analyze run",
                 "lack it: rank 1.");
  assert_missed ("callscope record -o run -- env PMI_SIZE=5 PMI_RANK=1 true",
                 "of 4 ranks, so totals and means lack them: ranks 0, 2-4.");
}

/* Rank 1 has a process whose samples are gone. */
static void
test_missing_time (void)
{
  g_autofree char *output = NULL;
  const char *warning;

  g_free (record_by_script (
    "export PMI_SIZE=2; for rank in 0 1; do"
    "  PMI_RANK=$rank callscope record -o run -- sh -c 'worker & echo $! >pid; wait'; done;"
    "callscope analyze run -o whole; echo END; rm run/samples/rank-1/*-$(cat pid)-*.samples;"
    "callscope analyze run",
    &output));
  warning = strstr (output, "The kernel counted");
  g_assert_true (warning != NULL && warning > strstr (output, "END"));
  cs_assert_contains (warning, "rank 1, on");
  g_assert_null (strstr (warning, "rank 0, on"));
}

static void
test_folder_behind_launcher (void)
{
  g_autofree char *folder = cs_test_new_folder ();

  g_free (run_job_script (folder, "printf '#!/bin/sh\\n' >mpirun; cp mpirun app; touch hosts;"
                                  "chmod +x mpirun app;"
                                  "callscope record -- ./mpirun -x env -f ./hosts -n 2 ./app;"
                                  "callscope record -- ./mpirun -n 2 true;"
                                  "callscope record -- ./mpirun --np=2 true ./app"));
  cs_assert_text (run_job_script (folder, "ls -d *-run-*"), "app-run-1\ntrue-run-1\ntrue-run-2\n");
}

static void
test_default_folder (void)
{
  g_autofree char *folder = cs_test_new_folder ();

  g_free (run_job_script (folder, "callscope record -- true; callscope record -t -- true;"
                                  "callscope record -- ./absent || true; export PMI_SIZE=2;"
                                  "for job in '' '' a/b; do export PMI_JOBID=$job;"
                                  "  PMI_RANK=1 callscope record -- true;"
                                  "  PMI_RANK=0 callscope record -- echo; done"));
  cs_assert_text (
    run_job_script (folder, "test ! -e absent-run-1; ls -d */samples/rank-* */meta.db */trace.db"),
    "job-a-b-run-1/samples/rank-0\njob-a-b-run-1/samples/rank-1\n"
    "job-run-1/samples/rank-0\njob-run-1/samples/rank-1\n"
    "job-run-2/samples/rank-0\njob-run-2/samples/rank-1\n"
    "true-run-1/meta.db\ntrue-run-2/meta.db\ntrue-run-2/trace.db\n");
}

static void
test_flushing (void)
{
  g_autofree char *folder = cs_test_new_folder ();

  cs_assert_text (
    run_job_script (folder,
                    "cp \"$CALLSCOPE_SUBJECTS/../jobs/libfile-system.so\" .;"
                    "flush () { env LD_PRELOAD=./libfile-system.so"
                    "  ASAN_OPTIONS=verify_asan_link_order=0 \"$2\" \"$CALLSCOPE_CLI\" record -o $1"
                    "  -- true 2>/dev/null | sed 's,[^/]*$,,'; echo $1; };"
                    "flush local FILE_SYSTEM=ext4; flush shared FILE_SYSTEM=nfs;"
                    "flush ranks PMI_RANK=0; flush ranks PMI_RANK=1"),
    "local\nflushed /samples/\nshared\nflushed /samples/rank-0/\nranks\n"
    "flushed /samples/rank-1/\nranks\n");
}

int
main (int argc, char **argv)
{
  init_recording_tests (&argc, &argv);
  g_test_add_data_func ("/recording/launchers/around-open-mpi", OPEN_MPI, test_inherited_around);
  g_test_add_data_func ("/recording/launchers/around-mpich", MPICH, test_inherited_around);
  g_test_add_data_func ("/recording/launchers/under-open-mpi", OPEN_MPI, test_inherited_under);
  g_test_add_data_func ("/recording/launchers/under-mpich", MPICH, test_inherited_under);
  g_test_add_func ("/recording/launchers/every-launcher", test_every_launcher);
  g_test_add_func ("/recording/launchers/serial-step", test_serial_step);
  g_test_add_func ("/recording/launchers/open-mpi-under-sbatch", test_open_mpi_under_sbatch);
  g_test_add_func ("/recording/launchers/missing-ranks", test_missing_ranks);
  g_test_add_func ("/recording/launchers/missing-time", test_missing_time);
  g_test_add_func ("/recording/launchers/default-folder", test_default_folder);
  g_test_add_func ("/recording/launchers/folder-behind-launcher", test_folder_behind_launcher);
  g_test_add_func ("/recording/launchers/flushing", test_flushing);
  return g_test_run ();
}
