#include "describe.h"
#include "report/findings/cs-finding-words.h"
#include "support/cs-test-trace.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

#define TWO_RANKS "thread rank=0 thread=0\nthread rank=1 thread=0\n"

static void
test_blames_the_cause_once (void)
{
  const char *sketch = TWO_RANKS "1 entry main\n"
                                 "  2 function main main.c:1 = 1 1\n"
                                 "    3 function solve main.c:9\n"
                                 "      4 function refine main.c:20\n"
                                 "        5 function refine main.c:20\n"
                                 "          6 function exp in=/lib/libm.so = 9 1\n"
                                 "    7 function exchange main.c:30\n"
                                 "      8 function MPI_Barrier in=/lib/libmpi.so = 0 8\n";

  cs_assert_text (describe_sketch (sketch, CS_TOPIC_IMBALANCE), "refine 4 (40%)\n");
}

static void
test_waiting_hides_no_imbalance (void)
{
  const char *sketch = TWO_RANKS "1 entry main\n"
                                 "  2 function main main.c:1\n"
                                 "    3 function solve main.c:9 = 10 2\n"
                                 "      4 function MPI_Barrier in=/lib/libmpi.so = 0 8\n";

  cs_assert_text (describe_sketch (sketch, CS_TOPIC_IMBALANCE), "solve 4 (40%)\n");
}

static void
test_uneven_waiting_is_none (void)
{
  const char *sketch = TWO_RANKS "1 entry main\n"
                                 "  2 function main main.c:1 = 5 5\n"
                                 "    3 function exchange main.c:9\n"
                                 "      4 function MPI_Recv in=/lib/libmpi.so = 0 8\n";

  cs_assert_text (describe_sketch (sketch, CS_TOPIC_IMBALANCE), "");
}

static void
test_separate_causes (void)
{
  const char *sketch = TWO_RANKS "1 entry main\n"
                                 "  2 function main main.c:1\n"
                                 "    3 function ocean main.c:9 = 8 2\n"
                                 "    4 function ice main.c:20 = 2 6\n";

  cs_assert_text (describe_sketch (sketch, CS_TOPIC_IMBALANCE), "ocean 3 (30%)\nice 2 (20%)\n");
}

static void
test_parallel_region_is_not_serial (void)
{
  const char *sketch = "thread thread=0\n"
                       "thread thread=1\n"
                       "thread thread=2\n"
                       "1 entry main\n"
                       "  2 function main main.c:1\n"
                       "    3 function read_input main.c:20 = 2\n"
                       "    4 function main._omp_fn.0 main.c:5 = 8\n"
                       "5 entry thread\n"
                       "  6 function main._omp_fn.0 main.c:5 = 0 8\n"
                       "  7 function helper in=/lib/libx.so = 0 0 50\n";

  cs_assert_text (describe_sketch (sketch, CS_TOPIC_IMBALANCE), "read_input 1 (10%)\n");
}

static void
test_one_thread (void)
{
  const char *sketch = "1 entry main\n"
                       "  2 function main main.c:1 = 1\n";

  cs_assert_text (describe_sketch (sketch, CS_TOPIC_IMBALANCE),
                  "Only one rank or thread ran the program’s own code.");
}

static void
test_separate_processes (void)
{
  const char *sketch = "thread thread=0\n"
                       "thread thread=0\n"
                       "1 entry main\n"
                       "  2 function main main.c:1 = 9 1\n";

  cs_assert_text (describe_sketch (sketch, CS_TOPIC_IMBALANCE),
                  "The processes are not ranks of one job, so their work is not compared.");
}

#define TWO_THREADS "thread thread=0\nthread thread=1\n"

static void
test_recorded_programs (void)
{
  const char *sketch = TWO_THREADS "1 entry main\n"
                                   "  2 function '<unsampled>' in= = 0.1 0.1\n"
                                   "  3 function main s.c:1 in=/bin/pre = 9\n"
                                   "  4 function main s.c:1 in=/bin/post = 0 3\n";

  cs_assert_text (describe_sketch (sketch, CS_TOPIC_IMBALANCE),
                  "The processes are not ranks of one job, so their work is not compared.");
}

static void
test_unsampled_cost_is_no_work (void)
{
  const char *sketch = TWO_THREADS "1 entry main\n"
                                   "  2 function main main.c:1\n"
                                   "    3 function main._omp_fn.0 main.c:9 = 5\n"
                                   "4 entry thread\n"
                                   "  5 function '<unsampled>' in= = 0 5\n"
                                   "  6 function main._omp_fn.0 main.c:9 = 0 5\n";

  cs_assert_text (describe_sketch (sketch, CS_TOPIC_IMBALANCE), "");
}

static void
test_only_roles (void)
{
  const char *sketch = TWO_THREADS "1 entry main\n"
                                   "  2 function main main.c:1 = 9\n"
                                   "3 entry thread\n"
                                   "  4 function write_log main.c:9 = 0 1\n";

  cs_assert_text (describe_sketch (sketch, CS_TOPIC_IMBALANCE),
                  "No two ranks or threads start in the same code, so their work is not compared.");
}

static void
test_inlined_thread_start (void)
{
  const char *sketch = TWO_THREADS "1 entry main\n"
                                   "  2 function main main.c:1\n"
                                   "    3 inlined f main.c:9 = 8\n"
                                   "4 entry thread\n"
                                   "  5 function f main.c:9 = 0 2\n";

  cs_assert_text (describe_sketch (sketch, CS_TOPIC_IMBALANCE), "f 3 (38%)\n");
}

/* Four threads that were started with f, with their @costs and the @tracks (optional) of a trace.
 */
static char *
describe_workers (const char *costs, const char *tracks)
{
  g_autofree char *sketch = g_strconcat (TWO_THREADS "thread thread=2\nthread thread=3\n"
                                                     "1 entry thread\n"
                                                     "  2 function f main.c:9 = ",
                                         costs, "\n", NULL);
  g_autofree char *folder = tracks != NULL ? cs_test_write_traced (sketch, tracks) : NULL;
  g_autoptr (CsExperiment) experiment =
    folder != NULL ? cs_test_open (folder) : cs_test_open_sketch (sketch);
  g_autoptr (CsFindings) findings = examine (experiment);
  const CsSection *section = &findings->sections[CS_TOPIC_IMBALANCE];

  if (section->findings->len == 0)
    return g_strdup (section->unavailable != NULL ? section->unavailable : "");
  return cs_findings_dup_detail (findings, &g_array_index (section->findings, CsFinding, 0));
}

static void
test_successive_teams (void)
{
  cs_assert_text (describe_workers ("1 1 7 7", "0=2 1=0; 0=2 1=0; 2=2 9=0; 2=2 9=0"), "");
  cs_assert_text (describe_workers ("1 1 7 3", "0=2 1=0; 0=2 1=0; 2=2 9=0; 2=2 5=0"),
                  "7.00 s of work on thread 2 against a mean of 5.00 s; 2 of 2 threads active");
  cs_assert_text (describe_workers ("1 1 7 7", "0=2 1=0; 0=2 1=0; 0=2 7=0; 0=2 7=0"),
                  "7.00 s of work on thread 2 against a mean of 4.00 s; 4 of 4 threads active");
}

static void
test_successive_threads (void)
{
  const char *reason =
    "The threads did not all run at the same time, so their work is not compared.";

  cs_assert_text (describe_workers ("1 1 1 7", "0=2 1=0; 2=2 3=0; 4=2 5=0; 6=2 13=0"), reason);
  cs_assert_text (describe_workers ("6 2 2 2", "0=2 8=0; 0=2 2=0; 3=2 5=0; 6=2 8=0"), reason);
}

static void
test_unknown_overlap (void)
{
  cs_assert_text (describe_workers ("1 1 7 7", NULL),
                  "7.00 s of work on thread 2 against a mean of 4.00 s; 4 of 4 threads active; "
                  "lost only if they ran at the same time, which a trace would show");
}

static void
test_stripped_runtime (void)
{
  const char *sketch = TWO_THREADS "1 entry main\n"
                                   "  2 function main main.c:1\n"
                                   "    3 function libgomp.so.1@0x20 in=/lib/libgomp.so.1 = 7\n"
                                   "      4 function syscall in=/lib/libc.so.6 = 1\n"
                                   "    5 function GOMP_parallel in=/lib/libgomp.so.1\n"
                                   "      6 function work main.c:9 = 2\n"
                                   "7 entry thread\n"
                                   "  8 function libgomp.so.1@0x10 in=/lib/libgomp.so.1\n"
                                   "    9 function work main.c:9 = 0 10\n";

  cs_assert_text (describe_sketch (sketch, CS_TOPIC_IMBALANCE), "work 4 (40%)\n");
  cs_assert_text (describe_sketch (sketch, CS_TOPIC_WAITING), "In OpenMP 8 (40%)\n");
}

/* Both threads have the same work, and they sleep at the barriers. */
static void
test_opposite_regions (void)
{
  const char *sketch = TWO_THREADS "1 entry main\n"
                                   "  2 function main main.c:1\n"
                                   "    3 function GOMP_parallel in=/lib/libgomp.so.1\n"
                                   "      4 function up._omp_fn.0 main.c:9 = 8\n"
                                   "      5 function down._omp_fn.0 main.c:20 = 2\n"
                                   "6 entry thread\n"
                                   "  7 function up._omp_fn.0 main.c:9 = 0 2\n"
                                   "  8 function down._omp_fn.0 main.c:20 = 0 8\n";

  cs_assert_text (describe_sketch (sketch, CS_TOPIC_IMBALANCE),
                  "up._omp_fn.0 3 (30%)\ndown._omp_fn.0 3 (30%)\n");
}

static void
test_barriers_tell_phases_from_shared_work (void)
{
  const char *sketch = TWO_THREADS "1 entry thread\n"
                                   "  2 function worker main.c:1\n"
                                   "    3 function up main.c:9 = 8 2\n"
                                   "    4 function down main.c:20 = 2 8\n";
  g_autofree char *with_barriers =
    g_strconcat (sketch, "    6 function pthread_barrier_wait in=/lib/libc.so.6 = 6 6\n", NULL);

  cs_assert_text (describe_sketch (sketch, CS_TOPIC_IMBALANCE), "");
  cs_assert_text (describe_sketch (with_barriers, CS_TOPIC_IMBALANCE),
                  "up 3 (19%)\ndown 3 (19%)\n");
}

static void
test_uneven_tasks (void)
{
  const char *sketch = TWO_THREADS "1 entry main\n"
                                   "  2 function main main.c:1\n"
                                   "    3 function GOMP_taskwait in=/lib/libgomp.so.1\n"
                                   "      4 function a._omp_fn.0 main.c:9 = 5\n"
                                   "      5 function b._omp_fn.0 main.c:20 = 5\n"
                                   "6 entry thread\n"
                                   "  7 function GOMP_taskwait in=/lib/libgomp.so.1\n"
                                   "    8 function c._omp_fn.0 main.c:30 = 0 6\n";

  cs_assert_text (describe_sketch (sketch, CS_TOPIC_IMBALANCE), "a._omp_fn.0 2 (20%)\n");
}

static void
test_thread_without_work (void)
{
  const char *sketch = TWO_THREADS "thread thread=2\n"
                                   "1 entry main\n"
                                   "  2 function main main.c:1\n"
                                   "    3 function main._omp_fn.0 main.c:9 = 9 9\n"
                                   "4 entry thread\n"
                                   "  5 function '<omp idle>' in= = 0 0 9\n";

  cs_assert_text (describe_sketch (sketch, CS_TOPIC_IMBALANCE), "main._omp_fn.0 3 (33%)\n");
}

static void
test_many_small_losses (void)
{
  g_autoptr (GString) sketch =
    g_string_new (TWO_THREADS "1 entry main\n  2 function main main.c:1\n");

  for (int i = 10; i < 30; i++)
    g_string_append_printf (sketch, "    %d function f._omp_fn.%d main.c:%d = 5\n", i, i, i);
  g_string_append (sketch, "3 entry thread\n");
  for (int i = 10; i < 30; i++)
    g_string_append_printf (sketch, "  1%d function f._omp_fn.%d main.c:%d = 0 1\n", i, i, i);

  cs_assert_text (describe_sketch (sketch->str, CS_TOPIC_IMBALANCE),
                  "Many functions together 40 (40%)\n");
}

/* The figures are those of "threads --ranks 6 --function refine_cell". */
static void
test_heat_threads (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_profile ("heat-16x4");
  g_autoptr (CsFindings) findings = examine (experiment);
  const GArray *found = findings->sections[CS_TOPIC_IMBALANCE].findings;
  const CsFinding *finding;

  g_assert_cmpuint (found->len, ==, 2);
  finding = &g_array_index (found, CsFinding, 1);
  g_assert_cmpstr (finding->scope.procedure, ==, "refine_cell");
  g_assert_cmpstr (finding->worst_label, ==, "rank 6 thread 0");
  g_assert_cmpfloat_with_epsilon (finding->value,
                                  1.798964 - (1.798964 + 0.781437 + 0.42868 + 0.183389) / 4, 1e-6);
}

static double
check_first_cause (const char *profile, const char *name)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_profile (profile);
  g_autoptr (CsFindings) findings = examine (experiment);
  const GArray *found = findings->sections[CS_TOPIC_IMBALANCE].findings;

  g_assert_cmpuint (found->len, >, 0);
  g_assert_cmpstr (g_array_index (found, CsFinding, 0).scope.procedure, ==, name);
  g_assert_cmpstr (g_array_index (found, CsFinding, 0).worst_label, ==, "rank 4");
  return g_array_index (found, CsFinding, 0).value;
}

static void
test_heat (void)
{
  g_assert_cmpfloat_with_epsilon (check_first_cause ("heat-16x4", "refine_cell"), 7.656, 0.001);
  g_assert_cmpfloat_with_epsilon (check_first_cause ("heat-16x4-realtime", "refine_cell"), 7.778,
                                  0.001);
  g_assert_cmpfloat_with_epsilon (check_first_cause ("heat-16x4-faults", "refine_cell"), 2.405,
                                  0.001);
  g_assert_cmpfloat_with_epsilon (check_first_cause ("heat-16x4-balanced", "torch_flux"), 0.640,
                                  0.001);
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/imbalance/blames-the-cause-once", test_blames_the_cause_once);
  g_test_add_func ("/imbalance/waiting-hides-no-imbalance", test_waiting_hides_no_imbalance);
  g_test_add_func ("/imbalance/uneven-waiting-is-none", test_uneven_waiting_is_none);
  g_test_add_func ("/imbalance/separate-causes", test_separate_causes);
  g_test_add_func ("/imbalance/parallel-region-is-not-serial", test_parallel_region_is_not_serial);
  g_test_add_func ("/imbalance/one-thread", test_one_thread);
  g_test_add_func ("/imbalance/separate-processes", test_separate_processes);
  g_test_add_func ("/imbalance/recorded-programs", test_recorded_programs);
  g_test_add_func ("/imbalance/unsampled-cost-is-no-work", test_unsampled_cost_is_no_work);
  g_test_add_func ("/imbalance/only-roles", test_only_roles);
  g_test_add_func ("/imbalance/inlined-thread-start", test_inlined_thread_start);
  g_test_add_func ("/imbalance/successive-teams", test_successive_teams);
  g_test_add_func ("/imbalance/successive-threads", test_successive_threads);
  g_test_add_func ("/imbalance/unknown-overlap", test_unknown_overlap);
  g_test_add_func ("/imbalance/stripped-runtime", test_stripped_runtime);
  g_test_add_func ("/imbalance/opposite-regions", test_opposite_regions);
  g_test_add_func ("/imbalance/barriers-tell-phases-from-shared-work",
                   test_barriers_tell_phases_from_shared_work);
  g_test_add_func ("/imbalance/uneven-tasks", test_uneven_tasks);
  g_test_add_func ("/imbalance/thread-without-work", test_thread_without_work);
  g_test_add_func ("/imbalance/many-small-losses", test_many_small_losses);
  g_test_add_func ("/imbalance/heat-threads", test_heat_threads);
  g_test_add_func ("/imbalance/heat", test_heat);
  return g_test_run ();
}
