#include <signal.h>
#include <sys/resource.h>

#include "report/cs-table-export.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

static void
test_table (gconstpointer format)
{
  g_autofree char *profile = cs_test_find_profile ("heat-16x4");
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_strconcat (folder, "/table.", format, NULL);
  g_autofree char *arguments = g_strconcat ("tree --metric cputime --format ", format, NULL);
  g_autofree char *expected = cs_test_read_cli (profile, arguments);
  g_autoptr (CsExperiment) experiment = cs_test_open (profile);
  g_autoptr (CsView) view = cs_test_new_view (experiment, "cputime");
  GPtrArray *columns = cs_view_get_query (view)->metrics;
  CsTableExport export = {
    view, columns, { .order.metric = columns->pdata[0], .max_depth = G_MAXUINT }, path
  };
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (CsProgress) progress = cs_progress_new (cancellable);
  g_autoptr (GError) error = NULL;
  struct rlimit limit;
  char *written;

  g_assert_true (cs_table_export_save (&export, progress, NULL));
  g_assert_null (cs_table_export_dup_text (&export, 3, NULL, NULL));
  g_assert_false (cs_table_export_omits_rows (&export));

  /* A second export that fails leaves the first whole. A limit stands in for a full disk. */
  (void) signal (SIGXFSZ, SIG_IGN);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &limit));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 1000, limit.rlim_max }));
  cs_table_export_save (&export, progress, &error);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &limit));
  g_assert_nonnull (error);
  cs_assert_contains (error->message, g_strerror (EFBIG));
  g_assert_true (g_str_has_prefix (error->message, path));
  g_assert_true (g_str_has_prefix (error->message + strlen (path), ":"));

  export.walk.max_depth = 1;
  g_assert_true (cs_table_export_omits_rows (&export));
  g_cancellable_cancel (cancellable);
  g_assert_false (cs_table_export_save (&export, progress, NULL));
  g_assert_true (g_file_get_contents (path, &written, NULL, NULL));
  cs_assert_text (written, expected);
}

static void
test_compared_names (void)
{
  g_autofree char *ref_path = cs_test_find_profile ("heat-16x4");
  g_autofree char *dev_path = cs_test_find_profile ("heat-16x4-balanced");
  g_autoptr (CsExperiment) ref = cs_test_open (ref_path);
  g_autoptr (CsExperiment) dev = cs_test_open (dev_path);
  g_autoptr (CsComparison) comparison = NULL;
  g_autofree char *text = NULL;
  CsPairing pairing = { { ref, dev } };
  CsTableExport *export = g_new0 (CsTableExport, 1);

  g_assert_true (cs_pairing_choose_metrics (&pairing, NULL));
  comparison = cs_comparison_new (&pairing, FALSE, NULL, NULL);
  export->columns = cs_comparison_list_columns (comparison, CS_COST_EXCLUSIVE);
  export->view =
    cs_view_new (cs_comparison_get_experiment (comparison), export->columns, NULL, NULL);
  cs_table_export_name_compared_columns (export, comparison);
  text = cs_table_export_dup_text (export, G_MAXUINT, NULL, NULL);
  cs_table_export_free (export);

  cs_assert_contains (text, "\tref heat-16x4: CPU time (self) [s]"
                            "\tdev heat-16x4-balanced: CPU time (self) [s]"
                            "\tdiff: CPU time (self) [s]\tpercent: CPU time (self) [%]\n");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_data_func ("/export/csv", "csv", test_table);
  g_test_add_data_func ("/export/tsv", "tsv", test_table);
  g_test_add_data_func ("/export/json", "json", test_table);
  g_test_add_func ("/export/compared-names", test_compared_names);
  return g_test_run ();
}
