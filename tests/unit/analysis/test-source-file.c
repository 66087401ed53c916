#include <stdlib.h>
#include <unistd.h>

#include "analysis/cs-source-file.h"
#include "model/cs-error.h"
#include "support/cs-test-files.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

/* The text of the source that is found, which must come from @expected_origin. */
static char *
load (const CsExperiment *experiment,
      const char *file,
      const char *folder,
      CsSourceOrigin expected_origin)
{
  CsSourceOrigin origin;
  g_autofree char *path =
    cs_source_locate (experiment, file, (const char *[]){ folder, NULL }, &origin);

  g_assert_nonnull (path);
  g_assert_cmpint (origin, ==, expected_origin);
  return cs_source_load (path, NULL);
}

static void
test_search_order (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch ("");
  const char *database = cs_experiment_get_folder (experiment);
  g_autofree char *home = cs_test_new_folder ();
  g_autofree char *chosen = cs_test_new_folder ();
  g_autofree char *file = g_build_filename ("./src", home, "lib/grid.c", NULL);

  g_assert_false (cs_source_has_copies (experiment));

  cs_test_write (chosen, "grid.c", "by name");
  cs_assert_text (load (experiment, file, chosen, CS_SOURCE_USER_FOLDER), "by name");
  cs_test_write (chosen, "lib/grid.c", "by longer path");
  cs_assert_text (load (experiment, file, chosen, CS_SOURCE_USER_FOLDER), "by longer path");
  cs_test_write (home, "lib/grid.c", "original");
  cs_assert_text (load (experiment, file, chosen, CS_SOURCE_ORIGINAL), "original");
  cs_test_write (database, file, "copy");
  cs_assert_text (load (experiment, file, chosen, CS_SOURCE_COPY), "copy");

  g_assert_true (cs_source_has_copies (experiment));
}

static void
test_paths_that_lead_out (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch ("");
  const char *database = cs_experiment_get_folder (experiment);
  g_autofree char *elsewhere = cs_test_new_folder ();
  g_autofree char *private = g_build_filename (elsewhere, "private.txt", NULL);
  g_autofree char *climbing =
    g_build_filename ("./src/../..", cs_path_get_base (elsewhere), "private.txt", NULL);
  g_autofree char *file_link = g_build_filename (database, "src/out.c", NULL);
  g_autofree char *folder_link = g_build_filename (database, "src/lib", NULL);
  g_autofree char *inner_link = g_build_filename (database, "src/in.c", NULL);
  const char *const files[] = { climbing, "./src/out.c", "src/lib/private.txt" };

  cs_test_write (elsewhere, "private.txt", "private");
  cs_test_write (database, "src/grid.c", "copy");
  g_assert_no_errno (symlink (private, file_link));
  g_assert_no_errno (symlink (elsewhere, folder_link));
  g_assert_no_errno (symlink ("grid.c", inner_link));

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *real = realpath (private, NULL);
      CsSourceOrigin origin;

      cs_assert_text (cs_source_locate (experiment, files[i], NULL, &origin), real);
      g_assert_cmpint (origin, ==, CS_SOURCE_ORIGINAL);
    }
  cs_assert_text (load (experiment, "./src/../src/in.c", NULL, CS_SOURCE_COPY), "copy");
}

static void
test_only_regular_files (void)
{
  static const char *const files[] = { "src/pipe.c", "src/link.c", "src",
                                       "/dev/zero",  "absent.c",   "/proc/self/status" };
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch ("");
  const char *database = cs_experiment_get_folder (experiment);
  g_autofree char *link = g_build_filename (database, "src/link.c", NULL);
  CsSourceOrigin origin;

  cs_test_make_pipe (database, "src/pipe.c");
  g_assert_no_errno (symlink ("pipe.c", link));
  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    g_assert_null (
      cs_source_locate (experiment, files[i], (const char *[]){ database, NULL }, &origin));
}

static void
test_replaced_by_pipe (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "grid.c", NULL);
  g_autoptr (GError) error = NULL;

  cs_test_make_pipe (folder, "grid.c");
  g_assert_null (cs_source_load (path, &error));
  cs_assert_contains (error->message, "grid.c");
}

static void
test_unknown_files (void)
{
  g_assert_true (cs_source_is_known ("grid.c"));
  g_assert_false (cs_source_is_known (""));
  g_assert_false (cs_source_is_known ("[libc.so.6]"));
  g_assert_false (cs_source_is_known ("<unknown file> [libc.so.6]"));
  g_assert_false (cs_source_is_known ("~unknown-file~"));
}

static void
test_odd_contents (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "grid.c", NULL);
  g_autoptr (GError) error = NULL;

  cs_test_write_data (folder, "grid.c", "caf\xe9\0end", 8);
  cs_assert_text (cs_source_load (path, NULL), "caf\uFFFD\uFFFDend");

  g_assert_no_errno (truncate (path, 1 << 26));
  g_assert_null (cs_source_load (path, &error));
  g_assert_error (error, CS_ERROR, CS_ERROR_LIMIT);
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/source-file/search-order", test_search_order);
  g_test_add_func ("/source-file/paths-that-lead-out", test_paths_that_lead_out);
  g_test_add_func ("/source-file/only-regular-files", test_only_regular_files);
  g_test_add_func ("/source-file/replaced-by-pipe", test_replaced_by_pipe);
  g_test_add_func ("/source-file/unknown-files", test_unknown_files);
  g_test_add_func ("/source-file/odd-contents", test_odd_contents);
  return g_test_run ();
}
