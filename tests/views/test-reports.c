/* Faults that users have reported of other viewers. */

#include "support/cs-test-files.h"
#include "support/cs-test-view.h"
#include "support/cs-test-xml.h"
#include "views/commands.h"
#include "views/scenario.h"

/* From HPCToolkit's manual: g is called twice, and calls itself. */
static void
test_recursion (void)
{
  g_autofree char *profile = cs_sketch_write ("1 entry main\n"
                                              "  2 function m a.c:1 = 1\n"
                                              "    3 function f a.c:2 = 1\n"
                                              "      4 function g b.c:1 = 1\n"
                                              "        5 function g b.c:1 = 1\n"
                                              "          6 function h b.c:2 = 4\n"
                                              "    7 function g b.c:1 = 3\n",
                                              CS_SKETCH_PLAIN);

  assert_columns (profile, "tree --view bottom-up", "name;" COSTS,
                  "Total|11|11\nm|11|1\ng|9|5\nf|7|1\nh|4|4\n");
  assert_columns (profile, "tree --view bottom-up --depth 2 --path 'g;*'", "name;" COSTS,
                  "f|6|1\ng|5|1\nm|3|3\n");
  assert_columns (profile, "tree --view flat --depth 3", "name;" COSTS,
                  "Total|11|11\n/bin/app|11|11\n"
                  "a.c|11|2\nm|11|1\nf|7|1\n"
                  "b.c|9|9\ng|9|5\nh|4|4\n");
}

static char *
write_inlined_twice (void)
{
  return cs_sketch_write ("1 entry main\n"
                          "  2 function small a.c:1 = 7\n"
                          "    3 line a.c:2\n"
                          "      4 inlined body b.h:1\n"
                          "        5 line b.h:2 = 20\n"
                          "  6 function large a.c:5 = 53\n"
                          "    7 line a.c:6\n"
                          "      8 inlined body b.h:1\n"
                          "        9 line b.h:2 = 15\n"
                          "    10 line a.c:7\n"
                          "      11 inlined body b.h:1\n"
                          "        12 line b.h:2 = 5\n",
                          CS_SKETCH_PLAIN);
}

static void
test_inlined_within_host (void)
{
  g_autofree char *profile = write_inlined_twice ();

  assert_columns (profile, "tree --view flat --path '*;*;**'",
                  "depth;kind;name;call_line;" INCLUSIVE,
                  "2|file|a.c||100\n"
                  "3|function|large||73\n4|call|body|6|15\n4|call|body|7|5\n"
                  "3|function|small||27\n4|call|body|2|20\n"
                  "2|file|b.h||40\n3|inlined|body||40\n4|line|b.h: 2||40\n");
}

static void
test_line_under_two_parents (void)
{
  g_autofree char *profile = cs_sketch_write ("1 entry main\n"
                                              "  2 function f a.c:1\n"
                                              "    3 line a.c:9 = 8\n"
                                              "    4 loop a.c:8\n"
                                              "      5 line a.c:9 = 4\n"
                                              "  6 function g a.c:2\n"
                                              "    7 line a.c:9 = 1\n",
                                              CS_SKETCH_PLAIN);

  assert_columns (profile, "tree --view flat --flatten 2", "depth;name;" COSTS,
                  "0|Total|13|13\n"
                  "1|f|12|12\n2|a.c: 9|8|8\n2|loop at a.c: 8|4|4\n3|a.c: 9|4|4\n"
                  "1|g|1|1\n2|a.c: 9|1|1\n");
}

static void
test_placeholders (void)
{
  g_autofree char *profile = cs_sketch_write ("1 entry main\n"
                                              "  2 function main a.c:1 = 1\n"
                                              "    3 function '<omp barrier>' in= = 9\n"
                                              "4 entry thread\n"
                                              "  5 function '<omp idle>' in= = 90\n",
                                              CS_SKETCH_PLAIN);

  assert_columns (profile, "tree --view flat --depth 3", "name;" EXCLUSIVE,
                  "Total|100\n<unknown module>|99\n<unknown file>|99\n"
                  "<omp idle>|90\n<omp barrier>|9\n"
                  "/bin/app|1\na.c|1\nmain|1\n");
}

static void
test_contexts_of_merged_row (void)
{
  g_autofree char *profile = write_inlined_twice ();
  g_autoptr (CsExperiment) experiment = cs_test_open (profile);
  g_autoptr (CsView) top_down = cs_test_new_view (experiment, "cputime");
  g_autoptr (CsQuery) query = cs_query_copy (cs_view_get_query (top_down));

  for (query->kind = CS_VIEW_BOTTOM_UP; query->kind <= CS_VIEW_FLAT; query->kind++)
    {
      g_autoptr (CsView) view = answer_query (experiment, query);
      const CsRow row = cs_view_find_context (view, cs_test_find_row (top_down, 8));
      g_autoptr (CsContextSet) contexts = cs_view_list_contexts (view, row);

      g_assert_cmpfloat (get_value (view, row, 0), ==, 20 + 15 + 5);
      cs_assert_text (
        cs_test_print_ids (top_down, cs_context_set_get_rows (contexts, CS_COST_INCLUSIVE)),
        "4 8 11");
    }
  assert_columns (profile, "tree --view bottom-up --depth 2 --path 'body;*'",
                  "name;call_line;" INCLUSIVE, "small|2|20\nlarge|6|15\nlarge|7|5\n");
}

static void
test_no_rounding_remainder (void)
{
  g_autofree char *profile = cs_sketch_write ("1 entry main\n"
                                              "  2 function main a.c:1\n"
                                              "    3 line a.c:2\n"
                                              "      4 function f a.c:5 = 0.1\n"
                                              "      5 function g a.c:6 = 0.2\n",
                                              CS_SKETCH_PLAIN);
  const char *const rows = "<program root>|0\nmain|0\ng|0.2\nf|0.1\n";

  assert_columns (profile, "tree --where depth", "name;" EXCLUSIVE, rows);
  assert_columns (profile, "tree --where depth --threads 0", "name;" EXCLUSIVE, rows);
  assert_columns (profile, "tree --view flat --path '**;main;**'", "name;" EXCLUSIVE,
                  "main|0\ng|0.2\nf|0.1\n");
  assert_columns (profile, "tree --hide-subtree g --path '*;**'", "name;" EXCLUSIVE,
                  "<program root>|0\nmain|0.2\nf|0.1\n");
}

static void
test_all_threads_make_summary (void)
{
  static const char *const views[] = { "top-down", "bottom-up", "flat" };
  g_autofree char *profile = cs_sketch_write ("thread thread=0\n"
                                              "thread thread=1\n"
                                              "1 entry main\n"
                                              "  2 function main a.c:1\n"
                                              "    3 line a.c:2 = 1 2\n"
                                              "      4 function f a.c:5 = 10 20\n",
                                              CS_SKETCH_PLAIN);

  assert_columns (profile, "tree --threads 0-1 --root 3", COSTS, "3|3\n");
  assert_columns (profile, "threads --context 3", "value", "1\n2\n");
  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    {
      g_autofree char *whole = g_strconcat ("tree --depth 9 --format csv --view ", views[i], NULL);
      g_autofree char *chosen = g_strconcat (whole, " --threads 0-1", NULL);
      g_autofree char *summary = cs_test_read_cli (profile, whole);

      cs_assert_text (cs_test_read_cli (profile, chosen), summary);
    }
}

static void
test_brackets_in_filters (void)
{
  g_autofree char *profile = cs_sketch_write ("1 entry main\n"
                                              "  2 function 'run x' = 1\n"
                                              "    3 function 'read [vmlinux]' = 2\n"
                                              "      4 function copy = 4\n",
                                              CS_SKETCH_PLAIN);

  assert_columns (profile, "tree --hide '* [vmlinux]'", "id;" COSTS,
                  "0|7|7\n1|7|0\n2|7|3\n4|4|4\n");
  assert_columns (profile, "tree --hide-below '* [vmlinux]'", "id;" COSTS,
                  "0|7|7\n1|7|0\n2|7|1\n3|6|6\n");
  assert_columns (profile, "tree --hide-subtree '* [vmlinux]'", "id;" COSTS,
                  "0|7|7\n1|7|0\n2|7|7\n");
}

static void
test_ratio_of_launches (void)
{
  g_autofree char *profile = cs_test_write_xml (
    "<MetricTable>"
    "<Metric i='2' o='1' n='acc:Sum (I)' v='derived-incr' t='inclusive' partner='3' show='4'/>"
    "<Metric i='3' o='-1' n='acc:Sum (E)' v='derived-incr' t='exclusive' partner='2' show='4'/>"
    "<Metric i='4' o='2' n='count:Sum (I)' v='derived-incr' t='inclusive' partner='5' show='1'/>"
    "<Metric i='5' o='-1' n='count:Sum (E)' v='derived-incr' t='exclusive' partner='4' show='1'/>"
    "<Metric i='6' o='3' n='regs:Sum (I)' v='derived-incr' t='inclusive' partner='7' show='3'>"
    "<MetricFormula t='view' frm='#1/#2'/></Metric>"
    "<Metric i='7' o='-1' n='regs:Sum (E)' v='derived-incr' t='exclusive' partner='6' show='3'>"
    "<MetricFormula t='view' frm='#1/#2'/></Metric>"
    "</MetricTable>",
    "[2=64 4=2]<PF i='2' n={main}>[2=64 4=2]"
    " <C i='3' l='5'><PF i='4' n={kernel}>[2=32 3=32 4=1 5=1]</PF></C>"
    " <C i='5' l='6'><PF i='6' n={kernel}>[2=32 3=32 4=1 5=1]</PF></C>"
    "</PF>");

  assert_columns (profile, "tree --view bottom-up --path kernel --metric 'regs (E)'",
                  "regs:Sum (E)", "32\n");
  assert_columns (profile, "tree --view flat --path '*;*;kernel' --metric 'regs (E)'",
                  "regs:Sum (E)", "32\n");
  assert_columns (
    profile, "metrics", "name;shown",
    "acc:Sum (I)|false\nacc:Sum (E)|false\n"
    "count:Sum (I)|true\ncount:Sum (E)|true\nregs:Sum (I)|false\nregs:Sum (E)|true\n");
}

static void
test_gpu_columns (void)
{
  g_autofree char *profile = cs_sketch_write ("metric CPUTIME (sec)\n"
                                              "metric GMEM:DEV (B)\n"
                                              "metric GKER (sec)\n"
                                              "metric GCYCLES\n"
                                              "1 entry main\n"
                                              "  2 function main a.c:1 = 1 / 2 / 3 / 4\n",
                                              CS_SKETCH_PLAIN);

  cs_assert_text (cs_test_read_cli (profile, "tree --depth 0 --format csv"),
                  "id,parent,depth,kind,name,file,line,module,call_file,call_line," INCLUSIVE
                  "," EXCLUSIVE ",GKER (sec): Sum (I),GKER (sec): Sum (E)\n"
                  "0,,0,root,Total,,,,,,1,1,3,3\n");
  assert_columns (profile, "metrics", "total;shown",
                  "1|true\n1|true\n2|true\n2|true\n3|true\n3|true\n4|true\n4|true\n");
  assert_columns (profile, "tree --view bottom-up --path main --metric gmem:dev --metric gcycles",
                  "GMEM:DEV (B): Sum (I);GCYCLES: Sum (I)", "2|4\n");
}

static void
test_sparse_metrics (void)
{
  g_autofree char *profile = cs_sketch_write ("metric a\nmetric b\nmetric c\n"
                                              "thread thread=0\nthread thread=1\n"
                                              "1 entry main\n"
                                              "  2 function f = 1 0 / / 0 400\n"
                                              "    3 function g = / 0 10\n"
                                              "      4 function f = 0 2 / 20 0\n"
                                              "  5 function h = / / 100 0\n",
                                              CS_SKETCH_PLAIN);
  const char *const columns = "name;a: Sum (I);b: Sum (E);c: Sum (I)";

  assert_columns (profile, "tree --metric a --metric 'b (E)' --metric c --path '*;*;**'", columns,
                  "f|3|0|400\ng|2|10|0\nf|2|20|0\nh|0|0|100\n");
  assert_columns (profile, "tree --metric a --metric 'b (E)' --metric c --view bottom-up", columns,
                  "Total|3|30|500\nf|3|20|400\ng|2|10|0\nh|0|0|100\n");
  assert_columns (profile,
                  "tree --metric a --metric 'b (E)' --metric c --view bottom-up --threads 1",
                  columns, "Total|2|10|400\nf|2|0|400\ng|2|10|0\nh|0|0|0\n");
}

static void
test_empty_thread (void)
{
  g_autofree char *profile = cs_sketch_write ("thread thread=0\n"
                                              "thread thread=1\n"
                                              "1 entry main\n"
                                              "  2 function main a.c:1 = 5 0\n",
                                              CS_SKETCH_PLAIN);
  g_autofree char *text = cs_test_read_cli (profile, "tree --threads 1 --spread");

  cs_assert_contains (text, "Only thread 1.");
  assert_columns (profile, "tree --threads 1", "id;" COSTS, "0|0|0\n1|0|0\n2|0|0\n");
  assert_columns (profile, "tree --threads 1 --view bottom-up --spread",
                  "name;" INCLUSIVE ";" INCLUSIVE " max;" INCLUSIVE " worst",
                  "Total|0||\nmain|0||\n");
  assert_columns (profile, "tree --threads 1 --view flat --hot-path", "name", "Total\n");
  assert_columns (profile, "threads --threads 1", "label", "");
  assert_columns (profile, "hotspots --threads 1", "name", "");
}

static void
assert_export (const char *profile, const CsView *view, const char *view_name)
{
  g_autofree char *tree =
    g_strconcat ("tree --depth 999 --metric cputime --view ", view_name, NULL);
  g_autofree char *as_json = g_strconcat (tree, " --format json", NULL);
  g_autofree char *table = cs_test_read_cli_columns (profile, tree, "id;" INCLUSIVE);
  g_autofree char *json = cs_test_read_cli (profile, as_json);
  g_auto (GStrv) lines = g_strsplit (g_strchomp (table), "\n", -1);
  g_auto (GStrv) objects = g_strsplit (json, "\"" INCLUSIVE "\":", -1);
  g_autoptr (GArray) rows = list_rows (view);

  g_assert_cmpuint (g_strv_length (lines), ==, rows->len);
  g_assert_cmpuint (g_strv_length (objects), ==, rows->len + 1);
  for (guint i = 0; i < rows->len; i++)
    {
      char *end;
      const CsRow row = cs_view_find_id (view, g_ascii_strtoull (lines[i], &end, 10));

      g_assert_cmpfloat (g_ascii_strtod (end + 1, NULL), ==, get_value (view, row, 0));
      g_assert_cmpfloat (g_ascii_strtod (objects[i + 1], NULL), ==, get_value (view, row, 0));
    }
}

static void
test_export_without_display (void)
{
  static const char *const views[] = { "top-down", "bottom-up", "flat" };
  g_autofree char *profile = cs_test_find_profile ("heat-16x4");
  g_autoptr (CsExperiment) experiment = cs_test_open (profile);
  g_autoptr (CsQuery) query = cs_query_new ();

  g_unsetenv ("DISPLAY");
  g_unsetenv ("WAYLAND_DISPLAY");
  cs_query_add_metric (query, cs_test_find_metric (experiment, "cputime"));
  for (query->kind = 0; query->kind < N_VIEW_KINDS; query->kind++)
    {
      g_autoptr (CsView) view = answer_query (experiment, query);

      assert_export (profile, view, views[query->kind]);
    }
}

/* The work on thousands of threads tells its progress, and can be called off. */
static void
test_thousands_of_threads (void)
{
  g_autoptr (GString) sketch = g_string_new (NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (CsProgress) progress = cs_progress_new (cancellable);
  g_autoptr (CsQuery) query = cs_query_new ();
  g_autoptr (CsExperiment) experiment = NULL;
  g_autoptr (CsView) view = NULL;
  g_autoptr (GError) error = NULL;

  for (guint rank = 0; rank < 5000; rank++)
    g_string_append_printf (sketch, "thread rank=%u\n", rank);
  g_string_append (sketch, "1 entry main\n  2 function f =");
  for (guint rank = 0; rank < 5000; rank++)
    g_string_append (sketch, " 2");
  experiment = cs_test_open_sketch (g_string_append_c (sketch, '\n')->str);

  cs_query_add_metric (query, cs_test_find_metric (experiment, "cputime"));
  query->selection = cs_thread_selection_new_from_lists (experiment, 0, "0-4095", NULL, NULL);
  view = cs_view_new_for_query (experiment, query, NULL, progress, NULL);
  cs_assert_number (cs_view_get_value (view, CS_ROOT_ROW, query->metrics->pdata[0]), "8192");
  g_assert_nonnull (cs_progress_get_stage (progress));

  g_clear_object (&view);
  g_cancellable_cancel (cancellable);
  g_assert_null (cs_view_new_for_query (experiment, query, NULL, progress, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/reports/recursion-counts-once", test_recursion);
  g_test_add_func ("/reports/inlined-code-stays-within-its-host", test_inlined_within_host);
  g_test_add_func ("/reports/line-under-two-parents", test_line_under_two_parents);
  g_test_add_func ("/reports/flat-keeps-placeholders", test_placeholders);
  g_test_add_func ("/reports/merged-row-lists-its-contexts", test_contexts_of_merged_row);
  g_test_add_func ("/reports/no-rounding-remainder", test_no_rounding_remainder);
  g_test_add_func ("/reports/all-threads-make-the-summary", test_all_threads_make_summary);
  g_test_add_func ("/reports/brackets-in-filters", test_brackets_in_filters);
  g_test_add_func ("/reports/ratio-of-two-launches", test_ratio_of_launches);
  g_test_add_func ("/reports/gpu-columns-are-reachable", test_gpu_columns);
  g_test_add_func ("/reports/sparse-metrics", test_sparse_metrics);
  g_test_add_func ("/reports/empty-thread", test_empty_thread);
  g_test_add_func ("/reports/export-without-display", test_export_without_display);
  g_test_add_func ("/reports/thousands-of-threads", test_thousands_of_threads);
  return g_test_run ();
}
