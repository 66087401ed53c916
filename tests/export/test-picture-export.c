#include <errno.h>
#include <gdk-pixbuf/gdk-pixbuf.h>

#include "analysis/cs-opening.h"
#include "analysis/cs-thread-query.h"
#include "app/export/cs-picture-export.h"
#include "report/charts/cs-thread-chart.h"
#include "support/cs-test-files.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

static CsChart *
new_chart (void)
{
  g_autofree char *profile = cs_test_find_profile ("heat-16x4");
  g_autoptr (CsExperiment) experiment = cs_test_open (profile);
  g_autoptr (CsOpening) opening = cs_opening_new (experiment, NULL, NULL);
  g_autoptr (CsThreadValues) values = cs_query_threads_of_row (
    opening->view, opening->row, opening->metric, &(CsThreadOptions){ 0 }, NULL, NULL);

  return cs_thread_chart_new (values, CS_THREAD_CHART_HISTOGRAM, 0, "refine_cell", NULL);
}

static GdkPixbuf *
save_and_load (const char *name, const char *format)
{
  g_autoptr (CsChart) chart = new_chart ();
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *found = NULL;
  g_autoptr (GError) error = NULL;

  cs_picture_export_save (chart, path, &CS_DEFAULT_PICTURE_OPTIONS, NULL, &error);
  g_assert_no_error (error);
  found = gdk_pixbuf_format_get_name (gdk_pixbuf_get_file_info (path, NULL, NULL));
  g_assert_cmpstr (found, ==, format);
  return gdk_pixbuf_new_from_file (path, NULL);
}

static void
test_jpeg (gconstpointer name)
{
  g_autoptr (GdkPixbuf) jpeg = save_and_load (name, "jpeg");
  g_autoptr (GdkPixbuf) png = save_and_load ("a.png", "png");
  const guint8 *pixels = gdk_pixbuf_read_pixels (jpeg);
  const guint8 *exact = gdk_pixbuf_read_pixels (png);
  const gsize size = gdk_pixbuf_get_byte_length (jpeg);
  double difference = 0;

  g_assert_cmpint (gdk_pixbuf_get_width (jpeg), ==, 1600);
  g_assert_cmpint (gdk_pixbuf_get_height (jpeg), ==, 900);
  g_assert_cmpmem (pixels, 3, "\xff\xff\xff", 3);

  g_assert_cmpuint (size, ==, gdk_pixbuf_get_byte_length (png));
  for (gsize i = 0; i < size; i++)
    difference += abs (pixels[i] - exact[i]);
  g_assert_cmpfloat (difference / (double) size, <, 0.5);
}

static void
assert_fails (const char *name, const char *cause)
{
  g_autoptr (CsChart) chart = new_chart ();
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *expected = g_strconcat (path, ": ", cause, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_false (cs_picture_export_save (chart, path, &CS_DEFAULT_PICTURE_OPTIONS, NULL, &error));
  g_assert_cmpstr (error->message, ==, expected);
}

static void
test_failures (void)
{
  assert_fails ("missing/a.jpg", g_strerror (ENOENT));
  assert_fails ("a.gif", "The name of a picture must end in .svg, .pdf, .png, .jpg or .jpeg.");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_data_func ("/export/jpg", "a.jpg", test_jpeg);
  g_test_add_data_func ("/export/jpeg", "a.JPEG", test_jpeg);
  g_test_add_func ("/export/picture-failures", test_failures);
  return g_test_run ();
}
