#include <errno.h>
#include <glib/gstdio.h>
#include <linux/capability.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "formats/cs-open.h"
#include "model/cs-error.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

/* Where a file's header points to these sections. */
#define META_METRICS 0x38
#define META_CONTEXTS 0x48
#define META_MODULES 0x68
#define META_FILES 0x78
#define META_FUNCTIONS 0x88
#define FIRST_SECTION 0x18

static char *
write_v4 (void)
{
  return cs_sketch_write ("1 entry main\n"
                          "  2 function main a.c:1\n"
                          "    3 function f a.c:9 = 4\n",
                          CS_SKETCH_PLAIN);
}

static void
assert_refused (const char *path, CsError code, const char *file, const char *cause)
{
  g_autofree char *message = cs_test_open_in_vain (path, CS_ERROR, code);

  cs_assert_contains (message, file);
  cs_assert_contains (message, cause);
}

/* For failures that the system reports, in its own words. */
static void
assert_fails (const char *path, const char *file, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (cs_open_experiment (path, NULL, &error));
  cs_assert_contains (error->message, file);
  cs_assert_contains (error->message, cause);
}

static void
assert_only_threads_are_lost (const char *folder)
{
  g_autoptr (CsExperiment) experiment = cs_test_open (folder);
  g_autoptr (GError) error = cs_test_query_in_vain (experiment, "cputime");

  cs_assert_contains (error->message, "cct.db");
  cs_assert_text (cs_test_print_row (experiment, 3, "cputime"), "4");
}

static void
test_missing (void)
{
  g_autofree char *folder = write_v4 ();
  g_autofree char *absent = g_build_filename (folder, "absent", NULL);

  assert_fails (absent, absent, g_strerror (ENOENT));
  cs_test_remove (folder, "cct.db");
  assert_only_threads_are_lost (folder);
  cs_test_remove (folder, "profile.db");
  assert_fails (folder, "profile.db", g_strerror (ENOENT));
}

static void
test_no_profile (void)
{
  static const char *const texts[] = { "", "hello", "SQLite format 3",
                                       "<?xml version='1.0'?><a/>" };
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "notes", NULL);

  assert_refused (folder, CS_ERROR_FORMAT, folder, "");
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      cs_test_write (folder, "notes", texts[i]);
      assert_refused (path, CS_ERROR_FORMAT, path, "");
    }
}

/* Root reads any file, unless this thread puts its capabilities aside. */
static void
use_capabilities (gboolean in_use)
{
  struct __user_cap_header_struct header = { _LINUX_CAPABILITY_VERSION_3, 0 };
  struct __user_cap_data_struct data[_LINUX_CAPABILITY_U32S_3] = { 0 };

  g_assert_cmpint (syscall (SYS_capget, &header, data), ==, 0);
  data[0].effective = in_use ? data[0].permitted : 0;
  g_assert_cmpint (syscall (SYS_capset, &header, data), ==, 0);
}

static void
test_unreadable (void)
{
  g_autofree char *folder = write_v4 ();
  g_autofree char *meta = g_build_filename (folder, "meta.db", NULL);

  use_capabilities (FALSE);
  g_assert_no_errno (g_chmod (meta, 0));
  assert_fails (folder, meta, g_strerror (EACCES));
  g_assert_no_errno (g_chmod (folder, 0));
  assert_fails (folder, folder, g_strerror (EACCES));
  g_assert_no_errno (g_chmod (folder, 0700));
  use_capabilities (TRUE);
}

static void
test_pipes (void)
{
  g_autofree char *folder = write_v4 ();
  g_autofree char *meta = g_build_filename (folder, "meta.db", NULL);
  g_autofree char *xml = cs_test_new_folder ();

  cs_test_make_pipe (folder, "trace.db");
  cs_test_make_pipe (folder, "metrics/default.yaml");
  cs_test_make_pipe (folder, "cct.db");
  assert_only_threads_are_lost (folder);

  cs_test_make_pipe (folder, "profile.db");
  assert_fails (folder, "profile.db", "regular file");
  cs_test_make_pipe (folder, "meta.db");
  assert_fails (folder, "meta.db", "regular file");
  assert_fails (meta, "meta.db", "regular file");
  cs_test_make_pipe (xml, "experiment.xml");
  assert_fails (xml, "experiment.xml", "regular file");
}

static void
test_damaged_cct (void)
{
  g_autofree char *folder = write_v4 ();

  cs_test_poke (folder, "cct.db", cs_test_peek (folder, "cct.db", FIRST_SECTION, 8) + 8, 4,
                G_MAXUINT32);
  assert_only_threads_are_lost (folder);
  cs_test_write (folder, "cct.db", "HPCTOOLKITctxt");
  assert_only_threads_are_lost (folder);
}

static void
test_cycle (void)
{
  g_autofree char *folder = write_v4 ();
  const gsize section = cs_test_peek (folder, "meta.db", META_CONTEXTS, 8);
  const gsize entry = cs_test_peek (folder, "meta.db", section, 8);
  const gsize caller = cs_test_peek (folder, "meta.db", entry + 8, 8);
  const gsize callee = cs_test_peek (folder, "meta.db", caller + 8, 8);

  cs_test_poke (folder, "meta.db", callee, 8, cs_test_peek (folder, "meta.db", entry, 8));
  cs_test_poke (folder, "meta.db", callee + 8, 8, caller);
  assert_refused (folder, CS_ERROR_DAMAGED, "meta.db", "");
}

static void
test_huge_counts (void)
{
  static const struct
  {
    const char *file;
    gsize section;
    guint width;
  } counts[] = {
    { "meta.db", META_METRICS, 4 },   { "meta.db", META_CONTEXTS, 2 },
    { "meta.db", META_MODULES, 4 },   { "meta.db", META_FILES, 4 },
    { "meta.db", META_FUNCTIONS, 4 }, { "profile.db", FIRST_SECTION, 4 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (counts); i++)
    {
      g_autofree char *folder = write_v4 ();
      const gsize section = cs_test_peek (folder, counts[i].file, counts[i].section, 8);

      cs_test_poke (folder, counts[i].file, section + 8, counts[i].width, G_MAXUINT64);
      assert_refused (folder, CS_ERROR_DAMAGED, counts[i].file, "");
    }
}

static void
test_truncated_while_open (void)
{
  g_autofree char *folder = write_v4 ();
  g_autoptr (CsExperiment) experiment = cs_test_open (folder);
  g_autoptr (GError) summary_error = NULL;
  g_autoptr (GError) thread_error = NULL;

  cs_test_write (folder, "meta.db", "");
  cs_test_write (folder, "profile.db", "");
  cs_test_write (folder, "cct.db", "");

  cs_assert_text (cs_test_print_tree (experiment, ""), "=\n"
                                                       "1 entry <program root> =\n"
                                                       "  2 function main =\n"
                                                       "    3 function f =\n");
  g_assert_null (
    cs_view_new (experiment, cs_experiment_get_metrics (experiment), NULL, &summary_error));
  cs_assert_contains (summary_error->message, "profile.db");
  thread_error = cs_test_query_in_vain (experiment, "cputime");
  cs_assert_contains (thread_error->message, "cct.db");
}

/* What is open stays the run that was opened. */
static void
test_replaced_while_open (void)
{
  static const char *const names[] = { "meta.db", "profile.db", "cct.db" };
  g_autofree char *folder = write_v4 ();
  g_autofree char *other = cs_sketch_write ("1 entry main\n  3 function g = 7\n", CS_SKETCH_PLAIN);
  g_autoptr (CsExperiment) replaced = cs_test_open (folder);
  g_autoptr (CsExperiment) deleted = cs_test_open (other);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *from = g_build_filename (other, names[i], NULL);
      g_autofree char *to = g_build_filename (folder, names[i], NULL);

      g_assert_no_errno (g_rename (from, to));
      cs_test_remove (folder, names[i]);
    }
  cs_assert_text (cs_test_print_row (replaced, 3, "cputime"), "4");
  cs_assert_text (cs_test_print_threads (replaced, 3, "cputime"), "4");
  cs_assert_text (cs_test_print_row (deleted, 3, "cputime"), "7");
  cs_assert_text (cs_test_print_threads (deleted, 3, "cputime"), "7");
}

static void
set_modes (const char *folder, int mode)
{
  static const char *const names[] = { "meta.db", "profile.db", "cct.db", "metrics", "." };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = g_build_filename (folder, names[i], NULL);

      g_assert_no_errno (g_chmod (path, mode));
    }
}

static void
test_read_only (void)
{
  g_autofree char *folder = write_v4 ();
  g_autoptr (CsExperiment) experiment = NULL;

  set_modes (folder, 0500);
  use_capabilities (FALSE);
  experiment = cs_test_open (folder);
  cs_assert_text (cs_test_print_threads (experiment, 3, "cputime"), "4");
  cs_assert_text (cs_test_print_warnings (experiment), "");
  use_capabilities (TRUE);
  set_modes (folder, 0700);
}

static void
test_draft_of_version_4 (void)
{
  g_autofree char *metrics = write_v4 ();
  g_autofree char *profiles = write_v4 ();

  cs_test_poke (metrics, "meta.db", cs_test_peek (metrics, "meta.db", META_METRICS, 8) + 0x0c, 1,
                24);
  assert_refused (metrics, CS_ERROR_UNSUPPORTED, "draft", "hpcprof");

  cs_test_poke (profiles, "profile.db",
                cs_test_peek (profiles, "profile.db", FIRST_SECTION, 8) + 0x0c, 1, 40);
  assert_refused (profiles, CS_ERROR_UNSUPPORTED, "draft", "hpcprof");
}

static void
test_later_major_version (void)
{
  g_autofree char *folder = write_v4 ();

  cs_test_poke (folder, "meta.db", strlen ("HPCTOOLKITmeta"), 1, 5);
  assert_refused (folder, CS_ERROR_UNSUPPORTED, "meta.db", "version 5");
}

static void
test_transitional_xml (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *values = g_build_filename (folder, "profile.db", NULL);

  cs_test_write (folder, "experiment.xml",
                 "<?xml version='1.0'?><HPCToolkitExperiment version='4.0'><Header n='app'/>"
                 "<SecCallPathProfile i='0' n='app'><SecHeader/><SecCallPathProfileData/>"
                 "</SecCallPathProfile></HPCToolkitExperiment>");
  cs_test_write (folder, "profile.db", "HPCPROF-profdb__ and values in an unknown layout");
  assert_refused (folder, CS_ERROR_UNSUPPORTED, "4.0", "hpcprof");
  assert_refused (values, CS_ERROR_UNSUPPORTED, "4.0", "hpcprof");
}

static void
test_measurements_folder (void)
{
  g_autofree char *folder = cs_test_new_folder ();

  cs_test_write (folder, "app-000000-000-a8c00270-76-0.hpcrun", "HPCRUN-profile____04.00b");
  assert_refused (folder, CS_ERROR_UNSUPPORTED, folder, "built with measuring");
}

/* A database whose only procedure is named by the entity "name". */
static char *
write_with_entities (const char *declarations)
{
  char *folder = cs_test_new_folder ();
  g_autofree char *xml = g_strconcat (
    "<?xml version='1.0'?><!DOCTYPE HPCToolkitExperiment [", declarations,
    "]><HPCToolkitExperiment version='2.0'><SecCallPathProfile i='0' n='app'><SecHeader>"
    "<ProcedureTable><Procedure i='1' n='&name;'/></ProcedureTable></SecHeader>"
    "<SecCallPathProfileData><PF i='2' n='1'/></SecCallPathProfileData>"
    "</SecCallPathProfile></HPCToolkitExperiment>",
    NULL);

  cs_test_write (folder, "experiment.xml", xml);
  return folder;
}

static void
test_external_entities (void)
{
  g_autofree char *elsewhere = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (elsewhere, "names.dtd", NULL);
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);
  g_autofree char *declaration = g_strdup_printf ("<!ENTITY %% names SYSTEM '%s'> %%names;", uri);
  g_autofree char *folder = write_with_entities (declaration);

  cs_test_write (elsewhere, "names.dtd", "<!ENTITY name 'from outside'>");
  assert_refused (folder, CS_ERROR_UNSUPPORTED, "experiment.xml", "entities");
}

static void
test_entities_that_explode (void)
{
  g_autoptr (GString) declarations = g_string_new ("<!ENTITY e0 'ha'>");
  g_autofree char *folder = NULL;

  for (guint i = 1; i <= 40; i++)
    g_string_append_printf (declarations, "<!ENTITY e%u '&e%u;&e%u;'>", i, i - 1, i - 1);
  folder = write_with_entities (g_string_append (declarations, "<!ENTITY name '&e40;'>")->str);
  assert_refused (folder, CS_ERROR_UNSUPPORTED, "experiment.xml", "entities");
}

static CsExperiment *
open_with_file_of_another_run (const char *name)
{
  g_autofree char *folder =
    cs_sketch_write ("1 entry main\n  2 function main = 8\n", CS_SKETCH_PLAIN);
  g_autofree char *other =
    cs_sketch_write ("2 entry main\n  3 function main = 6\n", CS_SKETCH_PLAIN);
  g_autoptr (GBytes) bytes = cs_test_read (other, name);

  cs_test_write_data (folder, name, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  return cs_test_open (folder);
}

static void
test_files_of_two_runs (void)
{
  g_autoptr (CsExperiment) other_threads = open_with_file_of_another_run ("cct.db");
  g_autoptr (CsExperiment) other_values = open_with_file_of_another_run ("profile.db");
  g_autofree char *warnings = cs_test_print_warnings (other_values);

  g_assert_cmpuint (cs_experiment_get_thread_sources (other_threads)->len, ==, 0);
  cs_assert_contains (cs_experiment_explain_missing_threads (other_threads), "75.0% of the total");
  cs_assert_contains (warnings, "different runs");
}

/* UTF-16, with half of a surrogate pair. */
static void
test_undecodable_xml (void)
{
  static const char xml[] = "\xff\xfe<\0x\0 \0y\0=\0'\0\0\xd8z\0'\0/\0>\0";
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *messages = NULL;

  cs_test_write_data (folder, "experiment.xml", xml, sizeof xml - 1);
  cs_assert_text (cs_test_run_cli (folder, "info", 1, &messages), "");
  cs_assert_contains (messages, "experiment.xml: the file is damaged");
  cs_assert_contains (messages, "encoding");
  g_assert_cmpstr (strchr (messages, '\n'), ==, "\n");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/bad-input/missing", test_missing);
  g_test_add_func ("/bad-input/no-profile", test_no_profile);
  g_test_add_func ("/bad-input/unreadable", test_unreadable);
  g_test_add_func ("/bad-input/pipes", test_pipes);
  g_test_add_func ("/bad-input/damaged-cct", test_damaged_cct);
  g_test_add_func ("/bad-input/cycle", test_cycle);
  g_test_add_func ("/bad-input/huge-counts", test_huge_counts);
  g_test_add_func ("/bad-input/truncated-while-open", test_truncated_while_open);
  g_test_add_func ("/bad-input/replaced-while-open", test_replaced_while_open);
  g_test_add_func ("/bad-input/read-only", test_read_only);
  g_test_add_func ("/bad-input/draft-of-version-4", test_draft_of_version_4);
  g_test_add_func ("/bad-input/later-major-version", test_later_major_version);
  g_test_add_func ("/bad-input/transitional-xml", test_transitional_xml);
  g_test_add_func ("/bad-input/measurements-folder", test_measurements_folder);
  g_test_add_func ("/bad-input/external-entities", test_external_entities);
  g_test_add_func ("/bad-input/entities-that-explode", test_entities_that_explode);
  g_test_add_func ("/bad-input/files-of-two-runs", test_files_of_two_runs);
  g_test_add_func ("/bad-input/undecodable-xml", test_undecodable_xml);
  return g_test_run ();
}
