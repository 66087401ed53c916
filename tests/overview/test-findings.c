#include "describe.h"
#include "report/findings/cs-kernel-words.h"
#include "support/cs-test-files.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

static void
test_hot_path_names_own_code (void)
{
  const char *sketch = "1 entry main\n"
                       "  2 function main main.c:1 = 2\n"
                       "    3 function copy main.c:9 = 1\n"
                       "      4 function memcpy in=/lib/libc.so = 7\n";

  cs_assert_text (describe_sketch (sketch, CS_TOPIC_HOT_PATH), "copy 8 (80%)\n");
}

static void
test_waiting_counts_once (void)
{
  const char *sketch = "1 entry main\n"
                       "  2 function main main.c:1 = 4\n"
                       "    3 function mpi_allreduce_\n"
                       "      4 function PMPI_Allreduce = 1\n"
                       "        5 function sched_yield = 2\n"
                       "    6 function '<omp barrier wait>' in=\n"
                       "      7 function futex_wait = 2\n"
                       "    8 function sched_yield = 1\n";

  cs_assert_text (describe_sketch (sketch, CS_TOPIC_WAITING),
                  "In MPI 3 (30%)\nIn OpenMP 2 (20%)\nIn the system or a runtime 1 (10%)\n");
  cs_assert_text (describe_sketch (sketch, CS_TOPIC_FUNCTIONS), "main 4 (40%)\n");
}

static void
test_own_mpi_names_are_work (void)
{
  const char *sketch = "1 entry main\n"
                       "  2 function mpi_setup_mesh_ mesh.f90:1 = 9\n"
                       "    3 function mpi_waitall_ = 1\n";

  cs_assert_text (describe_sketch (sketch, CS_TOPIC_WAITING), "In MPI 1 (10%)\n");
}

static void
test_tasks_in_a_barrier_are_work (void)
{
  const char *sketch = "1 entry main\n"
                       "  2 function main main.c:1\n"
                       "    3 function GOMP_barrier in=/lib/libgomp.so = 2\n"
                       "      4 function main._omp_fn.1 main.c:7 = 7\n"
                       "        5 function GOMP_taskwait in=/lib/libgomp.so = 1\n";

  cs_assert_text (describe_sketch (sketch, CS_TOPIC_WAITING), "In OpenMP 3 (30%)\n");
  cs_assert_text (describe_sketch (sketch, CS_TOPIC_FUNCTIONS), "main._omp_fn.1 7 (70%)\n");
}

static void
test_functions_and_loops_merge_contexts (void)
{
  const char *sketch = "1 entry main\n"
                       "  2 function main main.c:1\n"
                       "    3 loop main.c:2 = 1\n"
                       "      4 loop main.c:3 = 3\n"
                       "      5 function step main.c:9\n"
                       "        6 loop main.c:10 = 2\n"
                       "          7 function step main.c:9\n"
                       "            8 loop main.c:10 = 4\n";

  cs_assert_text (describe_sketch (sketch, CS_TOPIC_FUNCTIONS), "step 6 (60%)\nmain 4 (40%)\n");
  cs_assert_text (
    describe_sketch (sketch, CS_TOPIC_LOOPS),
    "loop at main.c: 10 6 (60%)\nloop at main.c: 3 3 (30%)\nloop at main.c: 2 1 (10%)\n");
}

static void
test_idleness_is_no_failed_unwind (void)
{
  const char *sketch = "1 entry main = 3\n"
                       "2 entry unknown\n"
                       "  3 function '<omp idle>' in= = 5\n"
                       "  4 function lost = 1\n"
                       "  5 function sched_yield = 1\n";

  cs_assert_text (describe_sketch (sketch, CS_TOPIC_UNWINDS), "Failed unwinds 2 (20%)\n");
}

static void
test_kernels (void)
{
  const char *sketch = "metric REALTIME (sec)\n"
                       "metric GKER (sec)\n"
                       "metric GXCOPY (sec)\n"
                       "1 entry main\n"
                       "  2 function main main.c:1 = 1\n"
                       "    3 function first main.c:9\n"
                       "      4 function __device_stub__Z1k stub.c:1\n"
                       "        5 function '<gpu kernel>' in= = 0 / 4\n"
                       "      6 function launch in=/lib/libgpu.so\n"
                       "        7 function '<gpu kernel>' in=\n"
                       "          8 instruction 16 in=/a.gpubin = 0 / 1\n"
                       "    9 function second main.c:20\n"
                       "      10 function '<gpu kernel>' in=\n"
                       "        11 function saxpy k.cu:1 in=/a.gpubin = 0 / 3\n"
                       "      12 function '<gpu copyin>' in= = 0 / 0 / 2\n"
                       "    13 function cudaDeviceSynchronize in=/lib/libgpu.so = 9\n";

  cs_assert_text (describe_sketch (sketch, CS_TOPIC_GPU),
                  "Kernel time 8 (80%)\nGPU copy time 2 (20%)\n");
  cs_assert_text (describe_sketch (sketch, CS_TOPIC_KERNELS), "first 5 (62%)\nsaxpy 3 (38%)\n");
  cs_assert_text (describe_sketch (sketch, CS_TOPIC_HOT_PATH), "first 5 (62%)\n");
}

static CsFindings *
examine_sketch (const char *sketch)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (sketch);

  return examine (experiment);
}

/* Each cost is another power of two, so a sum tells what is in it. */
static void
test_activities (void)
{
  g_autoptr (CsFindings) findings =
    examine_sketch ("1 entry main = 1\n"
                    "  2 function main main.c:1 = 2\n"
                    "    3 function qsort in=/lib/libc.so = 4\n"
                    "      4 function compare main.c:9 = 8\n"
                    "    5 function MPI_Wait in=/lib/libmpi.so\n"
                    "      6 function sched_yield in=/lib/libc.so = 16\n"
                    "    7 function GOMP_parallel in=/lib/libgomp.so = 32\n"
                    "      8 function main._omp_fn.0 = 64\n"
                    "        9 function GOMP_barrier in=/lib/libgomp.so = 128\n"
                    "    10 function cudaMemcpy in=/lib/libcudart.so\n"
                    "      11 function sched_yield in=/lib/libc.so = 256\n"
                    "    12 function nanosleep in=/lib/libc.so = 512\n"
                    "    13 function without_source = 1024\n"
                    "14 entry thread\n"
                    "  15 function helper in=/lib/libcuda.so = 2048\n"
                    "    16 function poll in=/lib/libc.so = 4096\n");
  const double expected[CS_N_ACTIVITIES] = {
    [CS_ACTIVITY_OWN_CODE] = 2 + 8 + 64,
    [CS_ACTIVITY_LIBRARIES] = 4,
    [CS_ACTIVITY_MPI] = 16,
    [CS_ACTIVITY_OPENMP] = 32 + 128,
    [CS_ACTIVITY_GPU] = 256 + 2048,
    [CS_ACTIVITY_IDLE] = 512 + 4096,
    [CS_ACTIVITY_OTHER] = 1 + 1024,
  };

  for (CsActivity activity = 0; activity < CS_N_ACTIVITIES; activity++)
    g_assert_cmpfloat (findings->activities[activity], ==, expected[activity]);
}

static void
test_parts_of_hours (void)
{
  g_autoptr (CsFindings) findings =
    examine_sketch ("1 entry main\n"
                    "  2 function main main.c:1 = 180000\n"
                    "    3 function MPI_Wait in=/lib/libmpi.so = 36000\n");

  cs_assert_text (cs_findings_dup_activity_value (findings, CS_ACTIVITY_MPI), "10.0 h");
  cs_assert_text (cs_finding_dup_value (
                    &g_array_index (findings->sections[CS_TOPIC_WAITING].findings, CsFinding, 0)),
                  "10.0 h");
}

static void
test_activities_ignore_filters (void)
{
  g_autoptr (CsExperiment) experiment =
    cs_test_open_sketch ("1 entry main\n"
                         "  2 function main main.c:1 = 1\n"
                         "    3 function MPI_Wait in=/lib/libmpi.so = 2\n");
  g_autoptr (CsQuery) query = cs_query_new ();
  g_autoptr (CsView) view = NULL;
  g_autoptr (CsFindings) findings = NULL;

  g_ptr_array_add (query->filters, cs_filter_new (CS_HIDE_SELF, "MPI_*", NULL));
  view = cs_view_new_for_query (experiment, query, NULL, NULL, NULL);
  findings = cs_findings_new (view, NULL, NULL, NULL);
  g_assert_cmpfloat (findings->activities[CS_ACTIVITY_OWN_CODE], ==, 1);
  g_assert_cmpfloat (findings->activities[CS_ACTIVITY_MPI], ==, 2);
}

static char *
describe_kernel (const CsFindings *findings, guint position)
{
  GString *text = g_string_new (NULL);

  for (CsKernelColumn column = 0; column < CS_N_KERNEL_COLUMNS; column++)
    {
      g_autofree char *cell =
        cs_kernel_dup_cell (&g_array_index (findings->kernels, CsKernel, position), column, NULL);

      g_string_append_printf (text, "%s|", cell);
    }
  return g_string_free (text, FALSE);
}

static void
test_kernels_under_own_code (void)
{
  g_autoptr (CsExperiment) experiment =
    cs_test_open_sketch ("metric GKER (sec)\n"
                         "1 entry main\n"
                         "  2 function main main.cu:1\n"
                         "    3 function launch in=/lib/libgpu.so\n"
                         "      4 function '<gpu kernel>' in=\n"
                         "        5 function saxpy main.cu:9 in=/a.gpubin = 3\n");
  g_autoptr (CsQuery) query = cs_query_new ();
  g_autoptr (CsView) view = NULL;
  g_autoptr (CsFindings) findings = NULL;

  g_ptr_array_add (query->filters, cs_filter_new_switch (CS_FILTER_OWN_CODE));
  view = cs_view_new_for_query (experiment, query, NULL, NULL, NULL);
  findings = cs_findings_new (view, NULL, NULL, NULL);
  g_assert_cmpuint (findings->kernels->len, ==, 1);
  cs_assert_text (describe_kernel (findings, 0), "saxpy||3.00 s|100.0%||||");
}

/* Line 5 is the worst only in both launches together, and occupancy is a ratio of sums. */
static void
test_kernel_table (void)
{
  g_autoptr (CsFindings) findings =
    examine_sketch ("metric GKER (sec)\nmetric GKER:COUNT\n"
                    "metric GKER:FGP_ACT_ACUMU\nmetric GKER:FGP_MAX_ACUMU\n"
                    "metric GINS:STL_ANY\nmetric GINS:STL_IDEP\nmetric GINS:STL_GMEM\n"
                    "metric GINS:STL_NONE\n"
                    "1 entry main\n"
                    "  2 function main main.c:1\n"
                    "    3 function '<gpu kernel>' in= = 2 / 7\n"
                    "      4 function saxpy k.cu:1 in=/a.gpubin = 5 / 1 / 64 / 64\n"
                    "        5 line k.cu:4 = 0 / 0 / 0 / 0 / 10 / 6 / 4 / 99\n"
                    "        6 line k.cu:5 = 0 / 0 / 0 / 0 / 3 / 0 / 3\n"
                    "    7 function again main.c:9\n"
                    "      8 function '<gpu kernel>' in=\n"
                    "        9 function saxpy k.cu:1 in=/a.gpubin = 3 / 3 / 32 / 192\n"
                    "          10 line k.cu:5 = 0 / 0 / 0 / 0 / 3 / 0 / 3\n");

  g_assert_cmpuint (findings->kernels->len, ==, 2);
  cs_assert_text (describe_kernel (findings, 0),
                  "saxpy|4|8.00 s|80.0%|37.5%|Global memory stalls (62.5%)|k.cu:5 (60.0%)|");
  cs_assert_text (describe_kernel (findings, 1), "Launched by main|7|2.00 s|20.0%||||");
  g_assert_null (cs_findings_get_breakdown_title (findings));
}

static void
test_bars_keep_the_busiest (void)
{
  g_autoptr (GString) sketch = g_string_new (NULL);
  g_autoptr (CsFindings) findings = NULL;
  const GArray *bars;

  for (guint rank = 0; rank < 64; rank++)
    g_string_append_printf (sketch, "thread rank=%u thread=0\n", rank);
  g_string_append (sketch, "1 entry main\n  2 function main main.c:1 =");
  for (guint rank = 0; rank < 64; rank++)
    g_string_append (sketch, rank == 20 ? " 9" : " 1");
  findings = examine_sketch (sketch->str);

  bars = g_array_index (findings->sections[CS_TOPIC_IMBALANCE].findings, CsFinding, 0).bars;
  g_assert_cmpuint (bars->len, ==, 32);
  for (guint i = 0; i < bars->len; i++)
    g_assert_cmpfloat (g_array_index (bars, double, i), ==, i == 10 ? 9 : 1);
}

static void
test_self_costs_can_be_examined (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "report.csv", NULL);
  g_autoptr (CsExperiment) experiment = NULL;
  g_autoptr (GPtrArray) metrics = NULL;

  cs_test_write (folder, "report.csv",
                 "Function,CPU Time,Loads,Stores,Module\nf,1,8,0,a\ng,2,4,0,a\n");
  experiment = cs_test_open (path);
  metrics = cs_list_examinable_metrics (experiment);
  g_assert_cmpuint (metrics->len, ==, 2);
}

static void
test_cancellation (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_profile ("heat-16x4");
  g_autoptr (CsView) view = cs_test_new_view (experiment, "cputime;cputime (E)");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (CsProgress) progress = cs_progress_new (cancellable);
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (cs_findings_new (view, NULL, progress, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* With f hidden, its loop lies in that of main, whose own cost must not take it in. */
static void
test_loop_of_a_hidden_function_counts_once (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch ("1 entry main\n"
                                                             "  2 function main main.c:1\n"
                                                             "    3 loop main.c:2\n"
                                                             "      4 line main.c:3 = 1\n"
                                                             "        5 function f f.c:1\n"
                                                             "          6 loop f.c:2\n"
                                                             "            7 line f.c:3 = 9\n");
  g_autoptr (CsQuery) query = cs_query_new ();
  g_autoptr (CsView) view = NULL;
  g_autoptr (CsFindings) findings = NULL;
  const GArray *loops;

  g_ptr_array_add (query->filters, cs_filter_new (CS_HIDE_SELF, "f", NULL));
  view = cs_view_new_for_query (experiment, query, NULL, NULL, NULL);
  findings = examine (cs_view_get_experiment (view));
  loops = findings->sections[CS_TOPIC_LOOPS].findings;

  g_assert_cmpuint (loops->len, ==, 2);
  g_assert_cmpfloat (g_array_index (loops, CsFinding, 0).value, ==, 9);
  g_assert_cmpfloat (g_array_index (loops, CsFinding, 1).value, ==, 1);
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/findings/hot-path-names-own-code", test_hot_path_names_own_code);
  g_test_add_func ("/findings/waiting-counts-once", test_waiting_counts_once);
  g_test_add_func ("/findings/own-mpi-names-are-work", test_own_mpi_names_are_work);
  g_test_add_func ("/findings/tasks-in-a-barrier-are-work", test_tasks_in_a_barrier_are_work);
  g_test_add_func ("/findings/functions-and-loops-merge-contexts",
                   test_functions_and_loops_merge_contexts);
  g_test_add_func ("/findings/idleness-is-no-failed-unwind", test_idleness_is_no_failed_unwind);
  g_test_add_func ("/findings/kernels", test_kernels);
  g_test_add_func ("/findings/activities", test_activities);
  g_test_add_func ("/findings/parts-of-hours", test_parts_of_hours);
  g_test_add_func ("/findings/kernels-under-own-code", test_kernels_under_own_code);
  g_test_add_func ("/findings/activities-ignore-filters", test_activities_ignore_filters);
  g_test_add_func ("/findings/kernel-table", test_kernel_table);
  g_test_add_func ("/findings/bars-keep-the-busiest", test_bars_keep_the_busiest);
  g_test_add_func ("/findings/self-costs-can-be-examined", test_self_costs_can_be_examined);
  g_test_add_func ("/findings/cancellation", test_cancellation);
  g_test_add_func ("/findings/loop-of-a-hidden-function-counts-once",
                   test_loop_of_a_hidden_function_counts_once);
  return g_test_run ();
}
