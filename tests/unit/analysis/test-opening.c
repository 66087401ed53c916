#include "analysis/cs-default-metrics.h"
#include "analysis/cs-opening.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

/* The id of the selected row, and the quantity to sort by. */
static char *
describe_opening (const char *sketch)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (sketch);
  g_autoptr (CsOpening) opening = cs_opening_new (experiment, NULL, NULL);

  return g_strdup_printf ("%u %s", (guint) cs_view_get_id (opening->view, opening->row),
                          cs_metric_get_info (opening->metric)->quantity);
}

static void
test_heat (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_profile ("heat-16x4");
  g_autoptr (CsOpening) opening = cs_opening_new (experiment, NULL, NULL);
  g_autoptr (CsThreadValues) ranks =
    cs_test_query_threads (experiment, 0, "cputime", &(CsThreadOptions){ CS_GROUPING_RANK });

  g_assert_cmpuint (cs_view_get_id (opening->view, opening->row), ==, 1036);
  g_assert_cmpstr (cs_view_get_scope (opening->view, opening->row).procedure, ==, "refine_cell");
  cs_assert_text (cs_test_print_metrics (cs_view_get_metrics (opening->view)),
                  "CPUTIME (sec): Sum (I)\nCPUTIME (sec): Sum (E)\n");
  g_assert_cmpfloat_with_epsilon (cs_metric_get_total (opening->metric), 61.779094, 1e-9);
  g_assert_cmpuint (cs_experiment_get_info (experiment)->n_threads, ==, 64);
  g_assert_cmpuint (cs_thread_values_get_length (ranks), ==, 16);
  g_assert_cmpfloat_with_epsilon (cs_thread_values_get_spread (ranks)->mean, 61.779094 / 16, 1e-9);
}

static void
test_stops_above_libraries (void)
{
  cs_assert_text (describe_opening ("1 entry main\n"
                                    "  2 function main main.c:1\n"
                                    "    3 function copy main.c:9\n"
                                    "      4 loop main.c:10\n"
                                    "        5 line main.c:11\n"
                                    "          6 function memcpy memcpy.S:1 in=/lib/libc.so = 9\n"),
                  "3 CPUTIME (sec)");
}

static void
test_static_executable (void)
{
  cs_assert_text (describe_opening ("1 entry main\n"
                                    "  2 function main src/home/main.c:1\n"
                                    "    3 inlined sort src/usr/include/c++/12/algo.h:7\n"
                                    "      4 function dgemm /build/blas/dgemm.f:1 = 9\n"),
                  "2 CPUTIME (sec)");
}

static void
test_needs_a_third (void)
{
  cs_assert_text (describe_opening ("1 entry main\n"
                                    "  2 function main main.c:1 = 45\n"
                                    "    3 function outer main.c:9 = 25\n"
                                    "      4 function inner main.c:20 = 30\n"),
                  "3 CPUTIME (sec)");
}

static void
test_without_own_code (void)
{
  cs_assert_text (describe_opening ("1 entry thread\n"
                                    "  2 function worker in=/lib/libx.so\n"
                                    "    3 function spin in=/lib/libx.so = 9\n"),
                  "3 CPUTIME (sec)");
}

static void
test_gpu_run (void)
{
#define GPU_RUN(busy, idle)                                                                        \
  "metric REALTIME (sec)\n"                                                                        \
  "metric GKER (sec)\n"                                                                            \
  "1 entry main\n"                                                                                 \
  "  2 function main main.c:1 = " busy "\n"                                                        \
  "    3 function cudaDeviceSynchronize in=/lib/libcudart.so = " idle "\n"                         \
  "    4 function launch main.c:9\n"                                                               \
  "      5 function '<gpu kernel>' in= = 0 / 7\n"

  cs_assert_text (describe_opening (GPU_RUN ("1", "9")), "4 GKER (sec)");
  cs_assert_text (describe_opening (GPU_RUN ("9", "1")), "2 REALTIME (sec)");
}

static void
test_no_samples (void)
{
  cs_assert_text (describe_opening (""), "0 CPUTIME (sec)");
}

static void
test_default_metrics (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch ("metric empty\n"
                                                             "metric first\n"
                                                             "metric second\n"
                                                             "metric third\n"
                                                             "1 entry main = 0 / 1 / 2 / 3\n");
  g_autoptr (GPtrArray) metrics = cs_list_default_metrics (experiment);

  cs_assert_text (cs_test_print_metrics (metrics),
                  "first: Sum (I)\nfirst: Sum (E)\nsecond: Sum (I)\nsecond: Sum (E)\n");
}

static char *
print_first_columns (const char *sketch)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (sketch);
  g_autoptr (CsOpening) opening = cs_opening_new (experiment, NULL, NULL);
  g_autofree char *names = cs_test_print_metrics (cs_view_get_metrics (opening->view));
  GString *text = g_string_new (names);

  g_string_replace (text, ": Sum", "", 0);
  return g_strdelimit (g_string_free (text, FALSE), "\n", ';');
}

#define TWO_ROWS(first, second)                                                                    \
  "1 entry main\n  2 function f a.c:1 = " first "\n    3 function g a.c:5 = " second "\n"

static void
test_first_columns (void)
{
  cs_assert_text (
    print_first_columns (
      "metric GINS\nmetric GINS:STL_ANY\nmetric GKER (sec)\n" TWO_ROWS ("9 / 5 / 1", "9 / 6 / 2")),
    "GINS:STL_ANY (I);GINS:STL_ANY (E);GKER (sec) (I);GKER (sec) (E);");
  cs_assert_text (
    print_first_columns ("metric GPUOP (sec)\nmetric GKER (sec)\n" TWO_ROWS ("1 / 1", "2 / 2")),
    "GKER (sec) (I);GKER (sec) (E);");
  cs_assert_text (
    print_first_columns ("metric CPUTIME (sec)\nmetric GKER (sec)\nmetric GPUOP (sec)\n" TWO_ROWS (
      "9 / 1 / 4", "9 / 2 / 5")),
    "CPUTIME (sec) (I);CPUTIME (sec) (E);GPUOP (sec) (I);GPUOP (sec) (E);");
  cs_assert_text (
    print_first_columns (
      "metric real_time_nsec\nmetric cycles\nmetric region_count\nmetric PAPI_L2_DCM\n" TWO_ROWS (
        "1 / 2 / 3 / 4", "1 / 2 / 3 / 4")),
    "real_time_nsec (I);real_time_nsec (E);PAPI_L2_DCM (I);PAPI_L2_DCM (E);");

  /* Equal totals alone do not make columns the same. */
  cs_assert_text (
    print_first_columns ("metric a\nmetric twin\nmetric b\n" TWO_ROWS ("1 / 1 / 2", "2 / 2 / 1")),
    "a (I);a (E);b (I);b (E);");
}

static void
test_programs_keep_their_columns (void)
{
  g_autofree char *folder = cs_sketch_write (
    "metric GINS\nmetric GINS:STL_ANY\nmetric GKER (sec)\n" TWO_ROWS ("9 / 5 / 1", "9 / 6 / 2"),
    CS_SKETCH_PLAIN);
  g_autofree char *table = cs_test_read_cli (folder, "tree --format csv");
  g_autofree char *text = cs_test_read_cli (folder, "tree");

  cs_assert_contains (table,
                      ",GINS: Sum (I),GINS: Sum (E),GKER (sec): Sum (I),GKER (sec): Sum (E)\n");
  cs_assert_contains (text, "GPU stalls");
}

static void
test_sampled_kernel (void)
{
  cs_assert_text (describe_opening ("metric GINS\nmetric GINS:STL_ANY\n"
                                    "1 entry main\n"
                                    "  2 function main main.c:1\n"
                                    "    3 function '<gpu kernel>' in=\n"
                                    "      4 function step k.cu:1 in=/k.cubin\n"
                                    "        5 loop k.cu:2 in=/k.cubin = 9 / 5\n"),
                  "4 GINS:STL_ANY");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/opening/heat", test_heat);
  g_test_add_func ("/opening/stops-above-libraries", test_stops_above_libraries);
  g_test_add_func ("/opening/static-executable", test_static_executable);
  g_test_add_func ("/opening/needs-a-third", test_needs_a_third);
  g_test_add_func ("/opening/without-own-code", test_without_own_code);
  g_test_add_func ("/opening/gpu-run", test_gpu_run);
  g_test_add_func ("/opening/no-samples", test_no_samples);
  g_test_add_func ("/opening/default-metrics", test_default_metrics);
  g_test_add_func ("/opening/first-columns", test_first_columns);
  g_test_add_func ("/opening/programs-keep-their-columns", test_programs_keep_their_columns);
  g_test_add_func ("/opening/sampled-kernel", test_sampled_kernel);
  return g_test_run ();
}
