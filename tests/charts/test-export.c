#include <errno.h>
#include <glib/gstdio.h>

#include "fixtures.h"
#include "model/cs-error.h"
#include "report/charts/cs-chart-export.h"
#include "report/charts/cs-thread-chart.h"

#define SIZED(width, height) (&(CsPictureOptions){ width, height, .text_size = 100 })

typedef struct
{
  CsChart *chart;
  char *folder;
} Fixture;

static void
set_up (Fixture *fixture, gconstpointer data)
{
  g_autoptr (CsThreadValues) values = MAKE_VALUES (1, 2, 4);

  fixture->chart = cs_thread_chart_new (values, CS_THREAD_CHART_PLOT, 0, "<b>%s & more", NULL);
  fixture->folder = g_dir_make_tmp ("callscope-XXXXXX", NULL);
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  /* This also shows that no temporary file was left. */
  g_assert_no_errno (g_rmdir (fixture->folder));
  g_free (fixture->folder);
  g_object_unref (fixture->chart);
}

static char *
take_file (const char *path)
{
  char *contents = NULL;

  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  g_assert_no_errno (g_remove (path));
  return contents;
}

static char *
export_and_take (const Fixture *fixture, const char *name)
{
  g_autofree char *path = g_build_filename (fixture->folder, name, NULL);
  g_autoptr (GError) error = NULL;

  cs_chart_export (fixture->chart, path, SIZED (1600, 900), &error);
  g_assert_no_error (error);
  return take_file (path);
}

static void
test_formats (Fixture *fixture, gconstpointer data)
{
  static const guint8 png_size[] = { 0, 0, 1600 >> 8, 1600 & 0xff, 0, 0, 900 >> 8, 900 & 0xff };
  g_autofree char *svg = export_and_take (fixture, "a.svg");
  g_autofree char *pdf = export_and_take (fixture, "a.PDF");
  g_autofree char *png = export_and_take (fixture, "a.svg.png");

  g_assert_nonnull (strstr (svg, "viewBox=\"0 0 1600 900\""));
  g_assert_true (g_str_has_suffix (svg, "</svg>\n"));
  g_assert_true (g_str_has_prefix (pdf, "%PDF-"));
  g_assert_true (g_str_has_prefix (png, "\x89PNG"));
  g_assert_cmpmem (png + 16, sizeof png_size, png_size, sizeof png_size);
}

static void
test_unknown_ending (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = g_build_filename (fixture->folder, "a.jpg", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_false (cs_chart_export (fixture->chart, path, SIZED (400, 300), &error));
  g_assert_error (error, CS_ERROR, CS_ERROR_USAGE);
  g_assert_false (cs_chart_check_export_path ("png", NULL));
  g_assert_false (cs_chart_check_export_path ("a.png/b", NULL));
}

static void
test_failure_keeps_file (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = g_build_filename (fixture->folder, "a.png", NULL);
  g_autofree char *contents = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_true (g_file_set_contents (path, "earlier", -1, NULL));
  g_assert_false (cs_chart_export (fixture->chart, path, SIZED (100000, 100000), &error));
  g_assert_error (error, CS_ERROR, CS_ERROR_LIMIT);
  contents = take_file (path);
  g_assert_cmpstr (contents, ==, "earlier");
}

static void
assert_names_file (const GError *error, const char *path, int code)
{
  g_autofree char *expected = g_strconcat (path, ": ", g_strerror (code), NULL);

  g_assert_cmpstr (error->message, ==, expected);
}

static void
test_missing_folder (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = g_build_filename (fixture->folder, "missing", "a.svg", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_false (cs_chart_export (fixture->chart, path, SIZED (1, 1), &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
  assert_names_file (error, path, ENOENT);
}

static void
test_folder_in_the_way (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = g_build_filename (fixture->folder, "a.png", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_no_errno (g_mkdir (path, 0700));
  g_assert_false (cs_chart_export (fixture->chart, path, SIZED (400, 300), &error));
  assert_names_file (error, path, EISDIR);
  g_assert_no_errno (g_rmdir (path));
}

static void
test_longest_name (Fixture *fixture, gconstpointer data)
{
  g_autofree char *name = g_strdup_printf ("%0*d.pdf", NAME_MAX - 4, 0);
  g_autofree char *pdf = export_and_take (fixture, name);

  g_assert_true (g_str_has_prefix (pdf, "%PDF-"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/export/formats", Fixture, NULL, set_up, test_formats, tear_down);
  g_test_add ("/export/unknown-ending", Fixture, NULL, set_up, test_unknown_ending, tear_down);
  g_test_add ("/export/failure-keeps-file", Fixture, NULL, set_up, test_failure_keeps_file,
              tear_down);
  g_test_add ("/export/missing-folder", Fixture, NULL, set_up, test_missing_folder, tear_down);
  g_test_add ("/export/folder-in-the-way", Fixture, NULL, set_up, test_folder_in_the_way,
              tear_down);
  g_test_add ("/export/longest-name", Fixture, NULL, set_up, test_longest_name, tear_down);
  return g_test_run ();
}
