#include "formats/cs-open.h"
#include "support/cs-test-files.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

#define BOTH_COSTS "cputime (I); cputime (E)"

static char *
print_sketch (const char *sketch)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (sketch);

  return cs_test_print_tree (experiment, BOTH_COSTS);
}

static void
test_entries (void)
{
  cs_assert_text (print_sketch ("4 entry thread = 1\n"
                                "3 entry unknown\n"
                                "2 entry 'GPU monitor'\n"
                                "1 entry main\n"
                                "  5 function main = 2\n"),
                  "= 3 3\n"
                  "1 entry <program root> = 2 0\n"
                  "  5 function main = 2 2\n"
                  "2 entry GPU monitor = 0 0\n"
                  "3 entry <partial unwind> = 0 0\n"
                  "4 entry <thread root> = 1 1\n");
}

static void
test_lines_give_up_calls (void)
{
  g_autoptr (CsExperiment) experiment =
    cs_test_open_sketch ("thread thread=0\n"
                         "thread thread=1\n"
                         "1 entry main\n"
                         "  2 function main /a/main.c:10\n"
                         "    3 line /a/main.c:12 = 1 2\n"
                         "      4 function solve /a/solver.c:70 = 10 0\n"
                         "      5 instruction 0x4f in=/lib/libc.so.6 = 0 4\n"
                         "      6 function solve /a/solver.c:70 = 0 20\n"
                         "      7 inlined norm /a/norm.h:3 = 30 30\n");

  cs_assert_text (cs_test_print_tree (experiment, BOTH_COSTS),
                  "= 97 97\n"
                  "1 entry <program root> = 97 0\n"
                  "  2 function main = 97 3\n"
                  "    3 line main.c: 12 = 7 3\n"
                  "      5 instruction libc.so.6@0x4f from main.c:12 = 4 4\n"
                  "    4 function solve from main.c:12 = 10 10\n"
                  "    6 function solve from main.c:12 = 20 20\n"
                  "    7 inlined norm from main.c:12 = 60 60\n");
  cs_assert_text (cs_test_print_threads (experiment, 3, "cputime (I)"), "1 6");
  cs_assert_text (cs_test_print_threads (experiment, 3, "cputime (E)"), "1 2");
  cs_assert_text (cs_test_print_threads (experiment, 0, "cputime (E)"), "41 56");
}

static void
test_empty_lines_vanish (void)
{
  cs_assert_text (print_sketch ("metric CPUTIME (sec)\n"
                                "metric cycles\n"
                                "1 entry main\n"
                                "  2 function main a.c:1\n"
                                "    3 line a.c:2\n"
                                "      4 function f a.c:10 = 5\n"
                                "    5 line a.c:3\n"
                                "    6 line a.c:4 = 0 / 9\n"
                                "    7 line a.c:5\n"
                                "      8 instruction 0x10\n"
                                "    9 loop a.c:6\n"
                                "    10 line a.c:7 = 5e-324\n"),
                  "= 5 5\n"
                  "1 entry <program root> = 5 0\n"
                  "  2 function main = 5 0\n"
                  "    4 function f from a.c:2 = 5 5\n"
                  "    6 line a.c: 4 = 0 0\n"
                  "    8 instruction app@0x10 from a.c:5 = 0 0\n"
                  "    9 loop at a.c: 6 = 0 0\n");
}

static void
test_lines_keep_their_precision (void)
{
  cs_assert_text (print_sketch ("1 entry main\n"
                                "  2 line a.c:2 = 1\n"
                                "    3 function huge = 1e18\n"
                                "  4 line a.c:3\n"
                                "    5 function f = 0.1\n"
                                "    6 function g = 0.2\n"
                                "    7 function h = 0.3\n"),
                  "= 1e+18 1e+18\n"
                  "1 entry <program root> = 1e+18 1\n"
                  "  2 line a.c: 2 = 1 1\n"
                  "  3 function huge from a.c:2 = 1e+18 1e+18\n"
                  "  5 function f from a.c:3 = 0.1 0.1\n"
                  "  6 function g from a.c:3 = 0.2 0.2\n"
                  "  7 function h from a.c:3 = 0.3 0.3\n");
}

static const char nested_loops[] = "thread thread=0\n"
                                   "thread thread=1\n"
                                   "1 entry main\n"
                                   "  2 function main a.c:1\n"
                                   "    3 loop a.c:2\n"
                                   "      4 line a.c:2 = 1 2\n"
                                   "      5 loop a.c:3\n"
                                   "        6 line a.c:3 = 10 0\n"
                                   "          7 function f = 0 40\n"
                                   "        8 loop a.c:4\n"
                                   "          9 line a.c:4 = 100 200\n";

static void
test_loops (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (nested_loops);

  cs_assert_text (cs_test_print_row (experiment, 2, BOTH_COSTS), "353 313");
  cs_assert_text (cs_test_print_row (experiment, 3, BOTH_COSTS), "353 3");
  cs_assert_text (cs_test_print_row (experiment, 5, BOTH_COSTS), "350 10");
  cs_assert_text (cs_test_print_row (experiment, 8, BOTH_COSTS), "300 300");
  cs_assert_text (cs_test_print_threads (experiment, 3, "cputime (E)"), "1 2");
  cs_assert_text (cs_test_print_threads (experiment, 5, "cputime (E)"), "10 0");
}

static void
test_loops_without_lex_aware (void)
{
  g_autofree char *folder = cs_sketch_write (nested_loops, CS_SKETCH_NO_LEX_AWARE);
  g_autoptr (CsExperiment) experiment = cs_test_open (folder);

  cs_assert_text (cs_test_print_row (experiment, 3, BOTH_COSTS), "353 3");
  cs_assert_text (cs_test_print_threads (experiment, 3, "cputime (E)"), "1 2");
}

static char *
print_places (const CsExperiment *experiment, guint32 id)
{
  const CsTree *tree = cs_experiment_get_tree (experiment);
  const CsScope scope = cs_tree_get_scope (tree, cs_tree_find_id (tree, id));

  return g_strdup_printf ("%s|%s|%s:%u|%s:%u", scope.procedure, scope.module, scope.file,
                          scope.line, scope.call_file, scope.call_line);
}

static void
test_names_and_places (void)
{
  g_autoptr (CsExperiment) experiment =
    cs_test_open_sketch ("1 entry main\n"
                         "  2 function main src/a/main.c:10\n"
                         "    3 line src/a/main.c:12 = 1\n"
                         "      4 function solve /b/solver.c:70 in=/lib/libs.so\n"
                         "        5 function '<gpu kernel>' in= = 1\n"
                         "        6 function ? = 1\n"
                         "        7 instruction 0xdeadbeef00 in=/lib/libs.so\n"
                         "          8 function caf\xe9 = 1\n");

  cs_assert_text (print_places (experiment, 3), "main|/bin/app|src/a/main.c:12|:0");
  cs_assert_text (print_places (experiment, 4),
                  "solve|/lib/libs.so|/b/solver.c:70|src/a/main.c:12");
  cs_assert_text (print_places (experiment, 5), "<gpu kernel>||:0|:0");
  cs_assert_text (print_places (experiment, 6), "<unknown>||:0|:0");
  cs_assert_text (print_places (experiment, 7), "libs.so@0xdeadbeef00|/lib/libs.so|:0|:0");
  cs_assert_text (print_places (experiment, 8), "caf\uFFFD|/bin/app|:0|:0");
}

static void
test_thread_identities (void)
{
  g_autoptr (CsExperiment) experiment =
    cs_test_open_sketch ("thread node=8 rank=1 thread=0\n"
                         "thread node=7 rank=0 context=1 stream=2\n"
                         "thread node=7 rank=0 thread=5\n"
                         "thread node=8 rank=1 thread=0\n"
                         "thread node=7 rank=0 thread=0\n"
                         "1 entry main = 1 0 2 3 4\n");
  const CsThreadOptions all = { .coverage = CS_COVERAGE_ALL };
  const CsThreadOptions nodes = { .grouping = CS_GROUPING_NODE };

  cs_assert_text (cs_test_print_labelled (experiment, 1, "cputime", &all),
                  "rank 0 thread 0 = 4, rank 0 thread 5 = 2, rank 0 GPU context 1 stream 2 = 0, "
                  "rank 1 thread 0 #1 = 1, rank 1 thread 0 #2 = 3");
  cs_assert_text (cs_test_print_labelled (experiment, 1, "cputime", &nodes),
                  "node 7 = 6, node 8 = 4");
}

static void
test_any_main_file_opens (void)
{
  static const char *const names[] = { "meta.db", "profile.db", "cct.db", "." };
  g_autofree char *folder = cs_sketch_write (nested_loops, CS_SKETCH_PLAIN);
  g_autofree char *meta = g_build_filename (folder, "meta.db", NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = g_build_filename (folder, names[i], NULL);
      g_autoptr (CsExperiment) experiment = cs_test_open (path);
      const CsExperimentInfo *info = cs_experiment_get_info (experiment);

      g_assert_cmpstr (info->path, ==, meta);
      g_assert_cmpstr (info->title, ==, "app");
      g_assert_cmpuint (info->n_threads, ==, 2);
      g_assert_false (info->has_trace);
      cs_assert_text (cs_test_print_warnings (experiment), "");
    }
}

static void
test_no_samples (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch ("");

  cs_assert_text (cs_test_print_tree (experiment, BOTH_COSTS), "= 0 0\n");
  cs_assert_text (cs_test_print_labelled (experiment, 0, "cputime", NULL), "");
  g_assert_false (cs_metric_has_values (cs_test_find_metric (experiment, "cputime")));
}

/* What the row of a sketch's context must show. */
static double
expect_value (const CsSketch *sketch, guint position, CsCost cost, guint metric, guint thread)
{
  const CsKind kind = cs_sketch_get_context (sketch, position)->kind;
  double value = cs_sketch_get_cost (sketch, position, CS_SKETCH_EXECUTION, metric, thread);

  if (cost == CS_COST_EXCLUSIVE && kind != CS_KIND_ROOT)
    return cs_sketch_get_cost (sketch, position, CS_SKETCH_LEX_AWARE, metric, thread);

  for (guint i = position + 1; kind == CS_KIND_LINE && i < sketch->contexts->len; i++)
    {
      const CsSketchContext *child = cs_sketch_get_context (sketch, i);

      if (child->parent == position && child->kind != CS_KIND_INSTRUCTION)
        value -= cs_sketch_get_cost (sketch, i, CS_SKETCH_EXECUTION, metric, thread);
    }
  return value;
}

static void
check_row (const CsSketch *sketch, guint position, const CsView *view, CsRow row)
{
  const GPtrArray *metrics = cs_view_get_metrics (view);

  for (guint i = 0; i < metrics->len; i++)
    {
      CsMetric *metric = g_ptr_array_index (metrics, i);
      const CsCost cost = cs_metric_get_info (metric)->cost;
      g_autoptr (CsThreadValues) values = cs_query_threads_of_row (
        view, row, metric, &(CsThreadOptions){ .coverage = CS_COVERAGE_ALL }, NULL, NULL);

      g_assert_cmpfloat (cs_view_get_value (view, row, metric), ==,
                         expect_value (sketch, position, cost, i / 2, CS_SKETCH_ALL_THREADS));
      for (guint thread = 0; thread < sketch->threads->len; thread++)
        g_assert_cmpfloat (cs_thread_values_get_values (values)[thread], ==,
                           expect_value (sketch, position, cost, i / 2, thread));
    }
}

static void
test_random_profiles (void)
{
  for (guint32 seed = 0; seed < 40; seed++)
    {
      g_autofree char *text = cs_sketch_generate (seed);
      g_autoptr (CsSketch) sketch = cs_sketch_parse (text);
      g_autofree char *folder =
        cs_sketch_write (text, seed & (CS_SKETCH_NO_YAML | CS_SKETCH_LONG_RECORDS));
      g_autoptr (CsExperiment) experiment = cs_test_open (folder);
      g_autoptr (CsView) view = cs_test_new_view (experiment, BOTH_COSTS "; cycles; cycles (E)");
      guint n_rows = 0;

      g_test_message ("seed %u", seed);
      for (guint i = 0; i < sketch->contexts->len; i++)
        {
          const CsSketchContext *context = cs_sketch_get_context (sketch, i);

          if (context->kind != CS_KIND_LINE
              || expect_value (sketch, i, CS_COST_INCLUSIVE, 0, CS_SKETCH_ALL_THREADS) != 0
              || expect_value (sketch, i, CS_COST_INCLUSIVE, 1, CS_SKETCH_ALL_THREADS) != 0)
            {
              check_row (sketch, i, view, cs_test_find_row (view, context->id));
              n_rows++;
            }
        }
      g_assert_cmpuint (cs_experiment_get_tree (experiment)->n_rows, ==, n_rows);
    }
}

/* So many rows are read by several threads. A line's id is far from those of its children, so
 * that they fall to different ones. Each context's own cost is its id. */
static void
test_large (void)
{
  const guint n = 70000;
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (CsExperiment) experiment = NULL;
  g_autoptr (CsView) view = NULL;

  g_string_append_printf (text, "%u entry main\n", 3 * n + 1);
  for (guint id = 1; id <= n; id++)
    g_string_append_printf (text,
                            "  %u line a.c:1 = %u\n"
                            "    %u function ? = %u\n"
                            "    %u instruction 0x10 = %u\n",
                            id, id, n + id, n + id, 2 * n + id, 2 * n + id);
  experiment = cs_test_open_sketch (text->str);
  view = cs_test_new_view (experiment, BOTH_COSTS);

  g_assert_cmpuint (cs_experiment_get_tree (experiment)->n_rows, ==, 3 * n + 2);
  for (CsRow row = 2; row < 3 * n + 2; row++)
    {
      const GPtrArray *metrics = cs_view_get_metrics (view);
      const guint32 id = cs_view_get_id (view, row);
      const guint32 below = id <= n ? 2 * n + id : 0;

      g_assert_cmpfloat (cs_view_get_value (view, row, metrics->pdata[0]), ==, id + below);
      g_assert_cmpfloat (cs_view_get_value (view, row, metrics->pdata[1]), ==, id);
    }
}

static void
test_cancelled (void)
{
  g_autofree char *folder = cs_test_find_profile ("heat-16x4");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (CsProgress) progress = cs_progress_new (cancellable);
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (cs_open_experiment (folder, progress, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/v4/entries", test_entries);
  g_test_add_func ("/v4/lines-give-up-calls", test_lines_give_up_calls);
  g_test_add_func ("/v4/empty-lines-vanish", test_empty_lines_vanish);
  g_test_add_func ("/v4/lines-keep-their-precision", test_lines_keep_their_precision);
  g_test_add_func ("/v4/loops", test_loops);
  g_test_add_func ("/v4/loops-without-lex-aware", test_loops_without_lex_aware);
  g_test_add_func ("/v4/names-and-places", test_names_and_places);
  g_test_add_func ("/v4/thread-identities", test_thread_identities);
  g_test_add_func ("/v4/any-main-file-opens", test_any_main_file_opens);
  g_test_add_func ("/v4/no-samples", test_no_samples);
  g_test_add_func ("/v4/random-profiles", test_random_profiles);
  g_test_add_func ("/v4/large", test_large);
  g_test_add_func ("/v4/cancelled", test_cancelled);
  return g_test_run ();
}
