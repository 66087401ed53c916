#include <fcntl.h>
#include <sys/stat.h>

#include "damage/harm.h"
#include "model/cs-error.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test-trace.h"
#include "support/cs-test-view.h"
#include "support/cs-test-xml.h"
#include "support/cs-test.h"

#define TRACE_0 "app-000000-000-a8c00270-76-0.hpctrace"
#define TRACE_1 "app-000001-000-a8c00270-77-0.hpctrace"
#define TRACE_2 "app-000002-000-a8c00270-78-0.hpctrace"
#define SUM "TIME (us):Sum (I)"

#define SKETCH(costs_of_f, costs_of_g)                                                             \
  "thread rank=0\nthread rank=1\n1 entry main\n"                                                   \
  "  2 function f = " costs_of_f "\n  3 function g = " costs_of_g "\n"

/* @row is the start of a row of the output, as in "files\tfail". */
static void
assert_check (const char *profile, const char *row, const char *detail)
{
  g_autofree char *output =
    cs_test_run_cli (profile, "check --format tsv", g_str_has_suffix (row, "fail") ? 3 : 0, NULL);

  cs_assert_contains (output, row);
  cs_assert_contains (strstr (output, row), detail);
}

static void
cut (const char *folder, const char *name, gsize n_lost)
{
  g_autoptr (GBytes) bytes = cs_test_read (folder, name);

  cs_test_write_data (folder, name, g_bytes_get_data (bytes, NULL),
                      g_bytes_get_size (bytes) - n_lost);
}

static void
write_trace (const char *folder, const char *name, const char *records)
{
  g_autoptr (GByteArray) bytes = cs_test_encode_hpctrace (CS_TEST_TRACE_01_00, records);

  cs_test_write_data (folder, name, bytes->data, bytes->len);
}

static char *
write_traced_xml (void)
{
  char *profile = write_balanced ();

  write_trace (profile, TRACE_0, "0=1 6=2 10=2");
  write_trace (profile, TRACE_1, "0=1 6=2 10=2");
  return profile;
}

static void
test_check_contexts (void)
{
  g_autofree char *profile = cs_sketch_write (SKETCH ("1 2", "3 4"), CS_SKETCH_PLAIN);
  g_autofree char *longer = cs_sketch_write (SKETCH ("1 2", "3 5"), CS_SKETCH_PLAIN);
  g_autofree char *mirrored = cs_sketch_write (SKETCH ("2 1", "4 3"), CS_SKETCH_PLAIN);

  assert_check (profile, "files\tpass", "No file is damaged");
  cut (profile, "cct.db", 20);
  assert_check (profile, "files\tfail", "cct.db: the file is cut short");
  copy_file (longer, profile, "cct.db");
  assert_check (profile, "files\tfail", "from another run");

  /* Every sum is the same in this one. */
  copy_file (mirrored, profile, "cct.db");
  assert_check (profile, "files\tfail", "values for rank 0 are not those in profile.db");

  cs_test_remove (profile, "cct.db");
  assert_check (profile, "files\tnote", "cct.db");
}

static void
test_check_other_parts (void)
{
  g_autofree char *v4 = cs_sketch_write (SKETCH ("1 2", "3 4"), CS_SKETCH_PLAIN);
  g_autofree char *xml = write_balanced ();

  cs_test_write (v4, "metrics/default.yaml", "roots: [");
  assert_check (v4, "files\tfail", "default.yaml");

  cut (xml, RANK_1, 8);
  assert_check (xml, "files\tfail", RANK_1);
}

static void
test_check_trace (void)
{
  static const char *const faults[][2] = {
    { "0=2 3=3 1=2 4=0; 0=2 4=0", "time runs backwards" },
    { "0=2 1=99 2=3 4=0; 0=2 4=0", "contexts that the call tree lacks" },
  };
  g_autofree char *untraced = cs_sketch_write (SKETCH ("1 2", "3 4"), CS_SKETCH_PLAIN);
  g_autofree char *v4 = cs_test_write_traced (SKETCH ("1 2", "3 4"), "0=2 1=3 4=0; 0=2 4=0");
  g_autofree char *xml = write_traced_xml ();

  assert_check (untraced, "trace\tskip", "no trace");
  assert_check (v4, "trace\tpass", "in order");
  cut (v4, "trace.db", 8);
  assert_check (v4, "trace\tfail", "cut short");
  cs_test_write (v4, "trace.db", "");
  assert_check (v4, "trace\tfail", "the file is empty");

  assert_check (xml, "trace\tpass", "in order");
  cut (xml, TRACE_1, 5);
  assert_check (xml, "trace\tfail", TRACE_1);

  for (gsize i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      g_autofree char *profile = cs_test_write_traced (SKETCH ("1 2", "3 4"), faults[i][0]);

      assert_check (profile, "trace\tfail", faults[i][1]);
    }
}

static void
assert_trace_warns (const char *profile, const char *warning)
{
  g_autofree char *messages = NULL;

  g_free (cs_test_run_cli (profile, "trace", 0, &messages));
  cs_assert_contains (messages, warning);
  assert_check (profile, "trace\tnote", warning);
}

static void
test_missing_trace_file (void)
{
  g_autofree char *profile = write_traced_xml ();

  /* A helper thread that was never sampled has no trace. */
  cs_test_write_metric_db (profile, "1.app-000000-001-a8c00270-76-0.metric-db",
                           "0 0, 0 0, 0 0, 0 0, 0 0, 0 0, 0 0, 0 0");
  g_free (cs_test_read_cli (profile, "trace"));

  cs_test_remove (profile, TRACE_1);
  assert_trace_warns (profile, "lacks its time: rank 1 thread 0");
}

static void
test_gap_in_traced_ranks (void)
{
  g_autofree char *profile = write_traced_xml ();

  cs_test_remove (profile, RANK_0);
  cs_test_remove (profile, RANK_1);
  write_trace (profile, TRACE_2, "0=1 10=2");
  g_free (cs_test_read_cli (profile, "trace"));

  cs_test_remove (profile, TRACE_1);
  assert_trace_warns (profile, "Rank 1 has no *.hpctrace file");
}

static void
test_macos_companions (void)
{
  g_autofree char *profile = write_traced_xml ();

  cs_test_write (profile, "._" RANK_0, "Mac OS X");
  cs_test_write (profile, "._" TRACE_0, "Mac OS X");
  cs_assert_text (cs_test_read_cli_columns (profile, "threads", "value"), "10\n10\n");
  cs_assert_text (cs_test_read_cli_columns (profile, "trace", "name;seconds"), "f|12\ng|8\n");
  assert_check (profile, "files\tpass", "trace\tpass");
}

/* Writes a file again as "cp -p" does: in place, and with its old time of modification. The clock
 * of file systems is coarse, so it may take a few tries to leave any mark. */
static void
rewrite (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  struct stat old, now;

  g_assert_no_errno (stat (path, &old));
  do
    {
      copy_file (folder, folder, name);
      g_assert_no_errno (
        utimensat (AT_FDCWD, path, (const struct timespec[]){ old.st_atim, old.st_mtim }, 0));
      g_assert_no_errno (stat (path, &now));
    }
  while (now.st_ctim.tv_sec == old.st_ctim.tv_sec && now.st_ctim.tv_nsec == old.st_ctim.tv_nsec);
}

static void
assert_changed (const GError *error, const char *name)
{
  g_assert_error (error, CS_ERROR, CS_ERROR_DAMAGED);
  cs_assert_contains (error->message, name);
  cs_assert_contains (error->message, "has changed since it was opened");
}

static void
assert_rewriting_is_noticed (const char *profile, const char *name, const char *column)
{
  g_autoptr (CsExperiment) experiment = cs_test_open (profile);
  g_autoptr (GError) error = NULL;

  rewrite (profile, name);
  error = cs_test_query_in_vain (experiment, column);
  assert_changed (error, name);
}

static void
test_rewritten_values (void)
{
  g_autofree char *xml = write_balanced ();
  g_autofree char *v4 = cs_sketch_write (SKETCH ("1 2", "3 4"), CS_SKETCH_PLAIN);

  assert_rewriting_is_noticed (xml, RANK_1, SUM);
  assert_rewriting_is_noticed (v4, "cct.db", "cputime");
}

static void
test_new_permissions (void)
{
  g_autofree char *profile = write_balanced ();
  g_autofree char *path = g_build_filename (profile, RANK_1, NULL);
  g_autoptr (CsExperiment) experiment = cs_test_open (profile);

  g_assert_no_errno (chmod (path, 0400));
  cs_assert_text (cs_test_print_threads (experiment, 7, SUM), "4 4");
}

static void
test_rewritten_trace (void)
{
  g_autofree char *profile = write_traced_xml ();
  g_autoptr (CsExperiment) experiment = cs_test_open (profile);
  g_autoptr (CsTrace) trace = cs_experiment_load_trace (experiment, NULL, NULL);
  g_autoptr (GError) error = NULL;
  CsTraceRecord record;

  rewrite (profile, TRACE_1);
  g_assert_true (cs_trace_read (trace, 0, 0, 1, &record, NULL));
  g_assert_false (cs_trace_read (trace, 1, 0, 1, &record, &error));
  assert_changed (error, TRACE_1);
}

static void
assert_trace_is_refused (const char *profile, const char *rewritten)
{
  g_autoptr (CsExperiment) experiment = cs_test_open (profile);
  g_autoptr (GError) error = NULL;

  rewrite (profile, rewritten);
  g_assert_null (cs_experiment_load_trace (experiment, NULL, &error));
  assert_changed (error, rewritten);
}

static void
test_trace_of_later_run (void)
{
  g_autofree char *xml = write_traced_xml ();
  g_autofree char *v4 = cs_test_write_traced (SKETCH ("1 2", "3 4"), "0=2 4=0; 0=2 4=0");

  assert_trace_is_refused (xml, "experiment.xml");
  assert_trace_is_refused (v4, "profile.db");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/damage/files/check-contexts", test_check_contexts);
  g_test_add_func ("/damage/files/check-other-parts", test_check_other_parts);
  g_test_add_func ("/damage/files/check-trace", test_check_trace);
  g_test_add_func ("/damage/files/missing-trace-file", test_missing_trace_file);
  g_test_add_func ("/damage/files/gap-in-traced-ranks", test_gap_in_traced_ranks);
  g_test_add_func ("/damage/files/macos-companions", test_macos_companions);
  g_test_add_func ("/damage/files/rewritten-values", test_rewritten_values);
  g_test_add_func ("/damage/files/new-permissions", test_new_permissions);
  g_test_add_func ("/damage/files/rewritten-trace", test_rewritten_trace);
  g_test_add_func ("/damage/files/trace-of-later-run", test_trace_of_later_run);
  return g_test_run ();
}
