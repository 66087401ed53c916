#include <sys/resource.h>

#include "model/cs-error.h"
#include "support/cs-test-files.h"
#include "support/cs-test-view.h"
#include "support/cs-test-xml.h"
#include "support/cs-test.h"

/* Three threads spend 1, 2 and 3 in main itself, and 10, 0 and 20 in f. */
#define TREE                                                                                       \
  "[2=36]<PF i='2' n={main}>[2=36 3=6]"                                                            \
  " <C i='3' l='5'>[2=30]<PF i='4' n={f}>[2=30 3=30]</PF></C>"                                     \
  "</PF>"
#define FIRST "11 0, 11 1, 10 0, 10 10"
#define SECOND "2 0, 2 2, 0 0, 0 0"
#define THIRD "23 0, 23 3, 20 0, 20 20"

static char *
write_database (void)
{
  return cs_test_write_xml (CS_TEST_XML_SUMS CS_TEST_XML_METRIC_DB, TREE);
}

static void
assert_three_threads (const char *folder)
{
  g_autofree char *before = cs_test_describe_folder (folder);
  g_autoptr (CsExperiment) experiment = cs_test_open (folder);

  cs_assert_text (cs_test_print_warnings (experiment), "");
  g_assert_cmpuint (cs_experiment_get_info (experiment)->n_threads, ==, 3);
  cs_assert_text (cs_test_print_labelled (experiment, 4, "time", NULL),
                  "rank 0 thread 0 = 10, rank 0 thread 3 = 0, rank 10 thread 0 = 20");
  cs_assert_text (cs_test_print_threads (experiment, 2, "time (I)"), "11 2 23");
  cs_assert_text (cs_test_print_threads (experiment, 2, "time (E)"), "1 2 3");
  cs_assert_text (cs_test_print_threads (experiment, 1, "time (E)"), "11 2 23");
  cs_assert_text (cs_test_describe_folder (folder), before);
}

static void
test_metric_db (void)
{
  g_autofree char *folder = write_database ();

  cs_test_write_metric_db (folder, "1.my-app.2-x-000010-000-a8c00270-77-0.metric-db", THIRD);
  cs_test_write_metric_db (folder, "1.my-app.2-x-000000-000-a8c00270-76-0.metric-db", FIRST);
  cs_test_write_metric_db (folder, "1.my-app.2-x-000000-003-a8c00270-76-0.metric-db", SECOND);
  assert_three_threads (folder);
}

static void
test_merged (void)
{
  static const CsTestMember members[] = { { 0, 0, FIRST }, { 10, 0, THIRD }, { 0, 3, SECOND } };
  static const char *const names[] = { "experiment-1.mdb", "experiment.mdb" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *folder = write_database ();

      cs_test_write_merged (folder, names[i], members, G_N_ELEMENTS (members));
      assert_three_threads (folder);
    }
}

static void
test_merged_beside_its_members (void)
{
  static const CsTestMember members[] = { { 0, 0, FIRST }, { 0, 3, SECOND }, { 10, 0, THIRD } };
  g_autofree char *folder = write_database ();

  cs_test_write_merged (folder, "experiment-1.mdb", members, G_N_ELEMENTS (members));
  cs_test_write_metric_db (folder, "1.app-000010-000-a8c00270-77-0.metric-db", THIRD);
  assert_three_threads (folder);
}

static void
test_headerless (void)
{
  g_autofree char *folder = cs_test_write_xml (CS_TEST_XML_SUMS, TREE);

  cs_test_write_headerless (folder, "1.app-000000-000-a8c00270-76.hpcrun.hpcprof-metrics", FIRST);
  cs_test_write_headerless (folder, "1.app-000000-003-a8c00270-76.hpcrun.hpcprof-metrics", SECOND);
  cs_test_write_headerless (folder, "1.app-000010-000-a8c00270-77.hpcrun.hpcprof-metrics", THIRD);
  assert_three_threads (folder);
}

static void
assert_no_threads (const char *folder, const char *explanation)
{
  g_autoptr (CsExperiment) experiment = cs_test_open (folder);
  g_autoptr (GError) error = cs_test_query_in_vain (experiment, "time");

  cs_assert_contains (error->message, explanation);
  cs_assert_text (cs_test_print_row (experiment, 2, "time"), "36");
}

static void
test_no_files (void)
{
  g_autofree char *declared = write_database ();
  g_autofree char *undeclared = cs_test_write_xml (CS_TEST_XML_SUMS, TREE);

  assert_no_threads (declared, "--metric-db yes");
  assert_no_threads (undeclared, "--metric-db yes");
}

static void
test_files_of_another_tree (void)
{
  g_autofree char *headerless = cs_test_write_xml (CS_TEST_XML_SUMS, TREE);
  g_autofree char *with_header = write_database ();

  cs_test_write_headerless (headerless, "1.app-0-0-a8-76.hpcrun.hpcprof-metrics", "1 0, 1 1, 1 1");
  cs_test_write_metric_db (with_header, "1.app-0-0-a8-76-0.metric-db", "1 0, 1 1, 1 1");
  assert_no_threads (headerless, "1.app-0-0-a8-76.hpcrun.hpcprof-metrics");
  assert_no_threads (with_header, "1.app-0-0-a8-76-0.metric-db");

  cs_test_write_metric_db (with_header, "1.app-0-0-a8-76-0.metric-db", FIRST ", 1 1");
  assert_no_threads (with_header, "1.app-0-0-a8-76-0.metric-db");
}

static void
test_duplicates_and_streams (void)
{
  g_autofree char *folder = write_database ();
  g_autoptr (CsExperiment) experiment = NULL;

  cs_test_write_metric_db (folder, "1.app-000000-000-0000000a-900-0.metric-db", FIRST);
  cs_test_write_metric_db (folder, "1.app-000000-000-0000000b-1000-0.metric-db", SECOND);
  cs_test_write_metric_db (folder, "1.app-000000-500-0000000b-1000-0.metric-db", THIRD);
  experiment = cs_test_open (folder);

  cs_assert_text (
    cs_test_print_labelled (experiment, 1, "time", NULL),
    "rank 0 thread 0 pid 900 = 11, rank 0 thread 0 pid 1000 = 2, rank 0 stream 500 = 23");
  cs_assert_text (
    cs_test_print_labelled (experiment, 1, "time", &(CsThreadOptions){ CS_GROUPING_NODE }),
    "node 10 = 11, node 11 = 25");
}

static void
test_experiment_groups (void)
{
  g_autofree char *folder = write_database ();
  g_autoptr (CsExperiment) experiment = NULL;
  g_autoptr (CsView) view = NULL;
  g_autoptr (GError) error = NULL;

  cs_test_write_metric_db (folder, "10.app-000001-000-a8c00270-77-0.metric-db", THIRD);
  cs_test_write_merged (folder, "experiment-2.mdb", &(CsTestMember){ 1, 0, SECOND }, 1);
  cs_test_write_metric_db (folder, "1.app-000001-000-a8c00270-76-0.metric-db", FIRST);
  experiment = cs_test_open (folder);
  view = cs_test_new_view (experiment, "");

  cs_assert_text (cs_test_print_threads (experiment, 1, "time"), "11");
  cs_assert_text (
    cs_test_print_labelled (experiment, 1, "time", &(CsThreadOptions){ .experiment_group = 2 }),
    "rank 1 thread 0 = 2");
  cs_assert_text (
    cs_test_print_labelled (experiment, 1, "time", &(CsThreadOptions){ .experiment_group = 10 }),
    "rank 1 thread 0 = 23");

  g_assert_null (
    cs_query_threads_of_row (view, CS_ROOT_ROW, cs_test_find_metric (experiment, "time"),
                             &(CsThreadOptions){ .experiment_group = 3 }, NULL, &error));
  g_assert_error (error, CS_ERROR, CS_ERROR_USAGE);
  cs_assert_contains (error->message, "1, 2, 10");
}

static void
test_only_some_threads (void)
{
  g_autofree char *folder = cs_test_write_xml (
    "<MetricTable>"
    "<Metric i='2' n='TIME (us):Sum (I)' v='derived-incr' t='inclusive' show='1'/>"
    "<Metric i='3' n='TIME (us):Sum (E)' v='derived-incr' t='exclusive' show='1'/>"
    "<Metric i='4' n='TIME (us):Mean:num-src (I)' v='derived-incr' t='inclusive' show='0'/>"
    "</MetricTable>" CS_TEST_XML_METRIC_DB,
    "[4=3]" TREE);
  g_autoptr (CsExperiment) experiment = NULL;
  g_autofree char *warnings = NULL;

  cs_test_write_metric_db (folder, "1.app-000000-000-a8c00270-76-0.metric-db", FIRST);
  cs_test_write_metric_db (folder, "1.app-000000-003-a8c00270-76-0.metric-db", SECOND);
  experiment = cs_test_open (folder);
  warnings = cs_test_print_warnings (experiment);

  cs_assert_contains (warnings, "2 of 3");
  cs_assert_text (cs_test_print_threads (experiment, 1, "time"), "11 2");
}

static void
test_more_files_than_may_be_open (void)
{
  const guint n_threads = 20000;
  g_autofree char *folder = write_database ();
  g_autoptr (CsExperiment) experiment = NULL;
  g_autoptr (CsThreadValues) values = NULL;
  struct rlimit limit;

  for (guint i = 0; i < n_threads; i++)
    {
      g_autofree char *name = g_strdup_printf ("1.app-%06u-000-a8c00270-76-0.metric-db", i);

      cs_test_write_metric_db (folder, name, FIRST);
    }

  g_assert_no_errno (getrlimit (RLIMIT_NOFILE, &limit));
  g_assert_no_errno (setrlimit (RLIMIT_NOFILE, &(struct rlimit){ 256, limit.rlim_max }));
  experiment = cs_test_open (folder);
  values = cs_test_query_threads (experiment, 4, "time", NULL);
  g_assert_no_errno (setrlimit (RLIMIT_NOFILE, &limit));

  g_assert_cmpuint (cs_thread_values_get_length (values), ==, n_threads);
  cs_assert_number (cs_thread_values_get_spread (values)->min, "10");
}

static void
test_file_changes_while_open (void)
{
  const char *name = "1.app-000000-000-a8c00270-76-0.metric-db";
  g_autofree char *folder = write_database ();
  g_autoptr (CsExperiment) experiment = NULL;
  g_autoptr (GError) truncated = NULL;
  g_autoptr (GError) piped = NULL;

  cs_test_write_metric_db (folder, name, FIRST);
  experiment = cs_test_open (folder);

  cs_test_write (folder, name, "HPCPROF");
  truncated = cs_test_query_in_vain (experiment, "time");
  cs_assert_contains (truncated->message, name);

  cs_test_make_pipe (folder, name);
  piped = cs_test_query_in_vain (experiment, "time");
  cs_assert_contains (piped->message, name);
}

#define TWO_GROUPS(first, second)                                                                  \
  "<MetricTable>"                                                                                  \
  "<Metric i='2' n='" first ":Sum (I)' v='final' t='inclusive' partner='3'/>"                      \
  "<Metric i='3' n='" first ":Sum (E)' v='final' t='exclusive' partner='2'/>"                      \
  "<Metric i='4' n='" second ":Sum (I)' v='final' t='inclusive' partner='5'/>"                     \
  "<Metric i='5' n='" second ":Sum (E)' v='final' t='exclusive' partner='4'/>"                     \
  "</MetricTable>"
#define TWO_GROUPS_TREE "[2=3 4=70]<PF i='2' n={main}>[2=3 3=3 4=70 5=70]</PF>"

static void
test_groups_with_one_metric_name (void)
{
  g_autofree char *folder = cs_test_write_xml (
    TWO_GROUPS ("A", "A") "<MetricDBTable>"
                          "<MetricDB n='A (I)' db-glob='1.*.metric-db' db-id='0'/>"
                          "<MetricDB n='A (I)' db-glob='2.*.metric-db' db-id='0'/>"
                          "</MetricDBTable>",
    TWO_GROUPS_TREE);
  g_autoptr (CsExperiment) experiment = NULL;

  cs_test_write_metric_db (folder, "1.app-000000-000-ffffffffa8c00270-76-0.metric-db", "3, 3");
  cs_test_write_metric_db (folder, "2.app-000000-000-ffffffffa8c00270-77-0.metric-db", "70, 70");
  experiment = cs_test_open (folder);

  cs_assert_text (cs_test_print_warnings (experiment), "");
  cs_assert_text (cs_test_print_threads (experiment, 2, "A"), "3");
  cs_assert_text (cs_test_print_threads (experiment, 2, "2.A"), "70");
}

static void
test_headerless_groups_lack_a_file (void)
{
  g_autofree char *folder = cs_test_write_xml (TWO_GROUPS ("1.A", "2.B"), TWO_GROUPS_TREE);
  g_autoptr (CsExperiment) experiment = NULL;
  g_autofree char *warnings = NULL;

  cs_test_write_headerless (folder, "1.app-000000-000-aa-76.hpcrun.hpcprof-metrics", "3 0, 3 3");
  cs_test_write_headerless (folder, "2.app-000000-000-aa-77.hpcrun.hpcprof-metrics", "35 0, 35 35");
  experiment = cs_test_open (folder);
  warnings = cs_test_print_warnings (experiment);

  cs_assert_text (cs_test_print_threads (experiment, 2, "1.A (E)"), "3");
  cs_assert_text (cs_test_print_threads (experiment, 2, "2.B (E)"), "35");
  cs_assert_contains (warnings, "50.0% of “2.B:Sum (I)”");
}

static void
test_file_with_a_strange_name (void)
{
  g_autofree char *folder = write_database ();
  g_autoptr (CsExperiment) experiment = NULL;

  cs_test_write_metric_db (folder, "renamed.metric-db", FIRST);
  experiment = cs_test_open (folder);
  cs_assert_contains (cs_experiment_explain_missing_threads (experiment), "renamed.metric-db");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/xml-threads/metric-db", test_metric_db);
  g_test_add_func ("/xml-threads/merged", test_merged);
  g_test_add_func ("/xml-threads/merged-beside-its-members", test_merged_beside_its_members);
  g_test_add_func ("/xml-threads/headerless", test_headerless);
  g_test_add_func ("/xml-threads/no-files", test_no_files);
  g_test_add_func ("/xml-threads/files-of-another-tree", test_files_of_another_tree);
  g_test_add_func ("/xml-threads/duplicates-and-streams", test_duplicates_and_streams);
  g_test_add_func ("/xml-threads/experiment-groups", test_experiment_groups);
  g_test_add_func ("/xml-threads/only-some-threads", test_only_some_threads);
  g_test_add_func ("/xml-threads/more-files-than-may-be-open", test_more_files_than_may_be_open);
  g_test_add_func ("/xml-threads/file-changes-while-open", test_file_changes_while_open);
  g_test_add_func ("/xml-threads/groups-with-one-metric-name", test_groups_with_one_metric_name);
  g_test_add_func ("/xml-threads/headerless-groups-lack-a-file",
                   test_headerless_groups_lack_a_file);
  g_test_add_func ("/xml-threads/file-with-a-strange-name", test_file_with_a_strange_name);
  return g_test_run ();
}
