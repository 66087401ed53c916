#include "describe.h"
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
  g_test_add_func ("/imbalance/heat", test_heat);
  return g_test_run ();
}
