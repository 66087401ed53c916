#include "analysis/cs-default-metrics.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-view.h"
#include "support/cs-test-xml.h"
#include "support/cs-test.h"

#define ALL_COSTS "time (I); time (E); data-centric time (I); data-centric time (E)"

/* main spends 2 itself and 8 in f. Of those, f's 6 go to what main allocated, and the other 4 to
 * the variable “grid”. */
#define TREE                                                                                       \
  "<PF i='2' n={<program root>}1>[2=10]"                                                           \
  " <PF i='3' n={main} f={a.c} lm={app}>[2=10 3=2]"                                                \
  "  <PF i='4' n={f} f={a.c} lm={app}>[2=8 3=8]</PF>"                                              \
  "</PF></PF>"                                                                                     \
  "<PF i='5' n={<datacentric>}2>[2=10]"                                                            \
  " <PF i='6' n={<heap allocation>}1>[2=6]"                                                        \
  "  <PF i='7' n={main} f={a.c} lm={app}>[2=6]"                                                    \
  "   <PF i='8' n={main} f={a.c} lm={app}>[2=6]"                                                   \
  "    <PF i='9' n={f} f={a.c} lm={app}>[2=6 3=6]</PF>"                                            \
  " </PF></PF></PF>"                                                                               \
  " <PF i='10' n={grid}>[2=4]"                                                                     \
  "  <PF i='11' n={main} f={a.c} lm={app}>[2=4 3=2]"                                               \
  "   <PF i='12' n={f} f={a.c} lm={app}>[2=2 3=2]</PF>"                                            \
  "</PF></PF></PF>"

/* Below the root. The first thread has all of f's accesses to the heap, and the second the rest. */
#define FIRST ", 6 0, 6 0, 6 6, 6 0, 6 0, 6 0, 6 0, 6 6, 0 0, 0 0, 0 0"
#define SECOND ", 4 0, 4 2, 2 2, 4 0, 0 0, 0 0, 0 0, 0 0, 4 0, 4 2, 2 2"

#define LISTED CS_TEST_XML_SUMS CS_TEST_XML_METRIC_DB

typedef struct
{
  const char *header;
  const char *tree;
  const char *threads[2];
} Database;

static const Database counted_once = { LISTED, "[2=10]" TREE, { "6 0" FIRST, "4 0" SECOND } };
static const Database counted_twice = { LISTED, "[2=20]" TREE, { "12 0" FIRST, "8 0" SECOND } };
static const Database unlisted = { CS_TEST_XML_SUMS,
                                   "[2=20]" TREE,
                                   { "12 0" FIRST, "8 0" SECOND } };

static char *
write_database (const Database *database)
{
  char *folder = cs_test_write_xml (database->header, database->tree);

  cs_test_write_metric_db (folder, "1.app-000000-000-a8c00270-76-0.metric-db",
                           database->threads[0]);
  cs_test_write_metric_db (folder, "1.app-000001-000-a8c00270-77-0.metric-db",
                           database->threads[1]);
  return folder;
}

static char *
print_scope (CsExperiment *experiment, CsViewKind kind, guint32 context_id)
{
  const CsRow context = cs_tree_find_id (cs_experiment_get_tree (experiment), context_id);
  g_autoptr (CsView) top_down = cs_test_new_view (experiment, ALL_COSTS);
  g_autoptr (CsQuery) query = cs_query_copy (cs_view_get_query (top_down));
  g_autoptr (CsView) view = NULL;
  GString *text = g_string_new (NULL);

  query->kind = kind;
  view = cs_view_new_for_query (experiment, query, NULL, NULL, NULL);
  for (guint i = 0; i < cs_view_get_metrics (view)->len; i++)
    g_string_append_printf (text, "%s%g", i > 0 ? " " : "",
                            cs_view_get_value (view, cs_view_find_context (view, context),
                                               cs_view_get_metrics (view)->pdata[i]));
  return g_string_free (text, FALSE);
}

static void
test_sums (gconstpointer database)
{
  g_autofree char *folder = write_database (database);
  g_autoptr (CsExperiment) experiment = cs_test_open (folder);

  cs_assert_text (cs_test_print_warnings (experiment), "");
  cs_assert_text (cs_test_print_tree (experiment, ALL_COSTS),
                  "= 10 10 10 10\n"
                  "2 function <program root> = 10 0 0 0\n"
                  "  3 function main = 10 2 0 0\n"
                  "    4 function f = 8 8 0 0\n"
                  "5 entry <datacentric> = 0 0 10 0\n"
                  "  6 function <heap allocation> = 0 0 6 0\n"
                  "    7 function main = 0 0 6 0\n"
                  "      8 function main = 0 0 6 0\n"
                  "        9 function f = 0 0 6 6\n"
                  "  10 function grid = 0 0 4 0\n"
                  "    11 function main = 0 0 4 2\n"
                  "      12 function f = 0 0 2 2\n");
  for (CsViewKind kind = CS_VIEW_BOTTOM_UP; kind <= CS_VIEW_FLAT; kind++)
    {
      cs_assert_text (print_scope (experiment, kind, 3), "10 2 10 2");
      cs_assert_text (print_scope (experiment, kind, 4), "8 8 8 8");
      cs_assert_text (print_scope (experiment, kind, 10), "0 0 4 0");
    }
  g_free (cs_test_read_cli (folder, "check"));
}

static void
test_threads (gconstpointer database)
{
  g_autofree char *folder = write_database (database);
  g_autoptr (CsExperiment) experiment = cs_test_open (folder);

  cs_assert_text (cs_test_print_threads (experiment, 1, "time (I)"), "6 4");
  cs_assert_text (cs_test_print_threads (experiment, 1, "time (E)"), "6 4");
  cs_assert_text (cs_test_print_threads (experiment, 4, "time"), "6 2");
  cs_assert_text (cs_test_print_threads (experiment, 10, "time"), "0 0");
  cs_assert_text (cs_test_print_threads (experiment, 1, "data-centric time"), "6 4");
  cs_assert_text (cs_test_print_threads (experiment, 4, "data-centric time"), "0 0");
  cs_assert_text (cs_test_print_threads (experiment, 10, "data-centric time"), "0 4");
}

static void
test_default_columns (void)
{
  g_autofree char *folder = write_database (&counted_twice);
  g_autoptr (CsExperiment) experiment = cs_test_open (folder);
  g_autoptr (GPtrArray) metrics = cs_list_default_metrics (experiment);

  cs_assert_text (cs_test_print_metrics (metrics), "TIME (us):Sum (I)\n"
                                                   "TIME (us):Sum (E)\n"
                                                   "Data-centric TIME (us):Sum (I)\n"
                                                   "Data-centric TIME (us):Sum (E)\n");
}

static void
test_raw (void)
{
  g_autofree char *folder = cs_test_write_xml (
    "<MetricTable><Metric i='0' n='TIME' v='raw' t='nil' show='1'/></MetricTable>",
    "<PF i='2' n={main}><S i='3' l='2'>[0=5]</S></PF>"
    "<PF i='4' n={<datacentric>}2>"
    " <PF i='5' n={main}><S i='6' l='2'>[0=3]</S></PF>"
    "</PF>");
  g_autoptr (CsExperiment) experiment = cs_test_open (folder);

  cs_assert_text (cs_test_print_row (experiment, 1, ALL_COSTS), "5 5 3 3");
  cs_assert_text (print_scope (experiment, CS_VIEW_BOTTOM_UP, 2), "5 5 3 3");
}

/* Two threads spend 1 and 3 in main, and 2 and 0 in work. */
static char *
print_statistics (const char *root)
{
  g_autofree char *tree = g_strconcat (root,
                                       "<PF i='2' n={main}>[0=4 1=2 2=3]</PF>"
                                       "<PF i='3' n={work}>[0=2 1=2 2=2]</PF>"
                                       "<PF i='4' n={<datacentric>}2>[0=6 1=2 2=3]</PF>",
                                       NULL);
  g_autofree char *folder = cs_test_write_xml (
    "<MetricTable>"
    "<Metric i='0' n='TIME:Mean (I)' v='derived-incr' t='inclusive' show='1'>"
    "<MetricFormula t='combine' frm='sum($0, $0)'/><MetricFormula t='finalize' frm='$0 / $1'/>"
    "</Metric>"
    "<Metric i='1' n='TIME:num-src (I)' v='derived-incr' t='inclusive' show='0'/>"
    "<Metric i='2' n='TIME:Max (I)' v='derived-incr' t='inclusive' show='1'>"
    "<MetricFormula t='combine' frm='max($2, $2)'/></Metric>"
    "</MetricTable>",
    tree);
  g_autoptr (CsExperiment) experiment = cs_test_open (folder);

  g_assert_cmpuint (cs_experiment_get_info (experiment)->n_threads, ==, 2);
  cs_assert_text (cs_test_print_row (experiment, 4, "data-centric time:mean"), "3");
  return cs_test_print_row (experiment, 1,
                            "time:mean; time:max; data-centric time:mean; data-centric time:max");
}

static void
test_statistics (void)
{
  cs_assert_text (print_statistics ("[0=6 1=2 2=3]"), "3 3 3 3");
  cs_assert_text (print_statistics ("[0=12 1=2 2=6]"), "3 - 3 3");
}

/* The stored total of time counts twice; @metric has the number 1. */
static char *
print_total (const char *names, const char *metric, const char *tree)
{
  g_autofree char *header =
    g_strconcat ("<MetricTable><Metric i='0' n='TIME (I)' v='final' t='inclusive' show='1'/>",
                 metric, "</MetricTable>", NULL);
  g_autofree char *folder = cs_test_write_xml (header, tree);
  g_autoptr (CsExperiment) experiment = cs_test_open (folder);

  return cs_test_print_row (experiment, 1, names);
}

static void
test_totals_that_do_not_add_up (void)
{
  cs_assert_text (
    print_total ("time; time:min",
                 "<Metric i='1' n='TIME:Min (I)' v='derived-incr' t='inclusive' show='1'>"
                 "<MetricFormula t='combine' frm='min($1, $1)'/></Metric>",
                 "[0=20 1=8]<PF i='2' n={main}>[0=7 1=1]</PF><PF i='3' n={work}>[0=3]</PF>"
                 "<PF i='4' n={<datacentric>}2>[0=10 1=4]</PF>"),
    "10 -");
  cs_assert_text (
    print_total (
      "time; miss ratio", "<Metric i='1' n='Miss ratio (I)' v='final' t='inclusive' show='1'/>",
      "[0=20 1=0.5]<PF i='2' n={main}>[0=5 1=0.5]</PF><PF i='3' n={work}>[0=5 1=0.5]</PF>"
      "<PF i='4' n={<datacentric>}2>[0=10 1=0.5]</PF>"),
    "10 -");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_data_func ("/xml-data-centric/sums/counted-once", &counted_once, test_sums);
  g_test_add_data_func ("/xml-data-centric/sums/counted-twice", &counted_twice, test_sums);
  g_test_add_data_func ("/xml-data-centric/threads/counted-once", &counted_once, test_threads);
  g_test_add_data_func ("/xml-data-centric/threads/counted-twice", &counted_twice, test_threads);
  g_test_add_func ("/xml-data-centric/default-columns", test_default_columns);
  g_test_add_func ("/xml-data-centric/raw", test_raw);
  g_test_add_func ("/xml-data-centric/statistics", test_statistics);
  g_test_add_data_func ("/xml-data-centric/threads/unlisted", &unlisted, test_threads);
  g_test_add_func ("/xml-data-centric/totals-that-do-not-add-up", test_totals_that_do_not_add_up);
  return g_test_run ();
}
