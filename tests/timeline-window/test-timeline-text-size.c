#include <math.h>

#include "app/flame/cs-flame-view.h"
#include "app/timeline/cs-time-strip.h"
#include "app/widgets/cs-drawing.h"
#include "support/cs-test-trace.h"
#include "timeline-driver.h"

static const char program[] = "thread rank=0 thread=0\nthread rank=0 thread=1\n"
                              "1 entry main\n"
                              "  2 function main main.c:10\n"
                              "    3 function alpha main.c:20 = 4 3\n"
                              "    4 function beta main.c:30 = 1 1\n";
static const char records[] = "0=3 6=4 10=0; 0=3 2=4 10=0";

static void
remove_provider (gpointer provider)
{
  gtk_style_context_remove_provider_for_display (gdk_display_get_default (), provider);
  g_object_unref (provider);
}

/* Until the test ends or calls this again. */
static void
set_text_size (const Fixture *fixture, int percent)
{
  g_autofree char *css = g_strdup_printf (".scaled-text { font-size: %d%%; }", percent);
  GtkCssProvider *provider = gtk_css_provider_new ();

#if GTK_CHECK_VERSION(4, 12, 0)
  gtk_css_provider_load_from_string (provider, css);
#else
  gtk_css_provider_load_from_data (provider, css, -1);
#endif
  gtk_style_context_add_provider_for_display (
    gdk_display_get_default (), GTK_STYLE_PROVIDER (provider), GTK_STYLE_PROVIDER_PRIORITY_USER);
  g_object_set_data_full (G_OBJECT (fixture->window), "text-size", provider, remove_provider);
  wait_for_frame (fixture->window);
}

static double
get_font_size (GtkWidget *widget)
{
  return pango_units_to_double (pango_font_description_get_size (
    pango_context_get_font_description (gtk_widget_get_pango_context (widget))));
}

/* Leaves the size at 200%. */
static void
assert_font_follows (const Fixture *fixture, GtkWidget *canvas)
{
  double usual;

  set_text_size (fixture, 100);
  usual = get_font_size (canvas);
  g_assert_cmpfloat (usual, <, get_font_size (fixture->window));
  set_text_size (fixture, 200);
  g_assert_cmpfloat_with_epsilon (get_font_size (canvas), 2 * usual, 0.01);
}

static void
test_timeline (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = cs_test_write_traced (program, records);
  g_autoptr (CsTimelineLayout) usual = NULL;
  g_autoptr (CsTimelineLayout) large = NULL;
  GtkWidget *view;
  GtkWidget *strip;
  CsColor alpha;

  open_and_wait (fixture, path);
  view = show_timeline (fixture);
  strip = find_widget (fixture->window, CS_TYPE_TIME_STRIP);
  alpha = get_procedure_color (view, "alpha");
  usual = dup_layout (view);
  WAIT_UNTIL (read_pixel (strip, usual->plot.x + 1, usual->plot.y + 3) == alpha);

  assert_font_follows (fixture, strip);
  assert_font_follows (fixture, view);
  wait_for_image (view);
  large = dup_layout (view);
  g_assert_cmpfloat (large->plot.x, >, 1.6 * usual->plot.x);
  g_assert_cmpfloat (large->plot.height, <, usual->plot.height - 8);

  /* Both plots begin where the wider names end. */
  g_assert_cmphex (read_pixel (view, large->plot.x - 1, large->plot.y + 3), ==, 0);
  g_assert_cmphex (read_pixel (view, large->plot.x + 1, large->plot.y + 3), ==, alpha);
  g_assert_cmphex (read_pixel (strip, large->plot.x - 1, large->plot.y + 3), ==, 0);
  WAIT_UNTIL (read_pixel (strip, large->plot.x + 1, large->plot.y + 3) == alpha);

  drag_over (view, 1, 1, 5, 1);
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "4.00 s in all|1 of 2 tracks, 1.00 s to 5.00 s");
}

/* The first row of pixels, down the middle, at which the pointer is on a box of that level. */
static int
find_level (GtkWidget *view, guint level)
{
  for (int y = 0; y < gtk_widget_get_height (view); y++)
    {
      const CsFlameBox *box;

      move_pointer (view, gtk_widget_get_width (view) / 2.0, y);
      box = cs_flame_view_get_pointed (CS_FLAME_VIEW (view));
      if (box != NULL && box->depth == level)
        return y;
    }
  g_assert_not_reached ();
}

static void
assert_levels_fit_font (GtkWidget *view)
{
  const CsChartStyle style = cs_widget_get_chart_style (view);
  const double height = ceil (1.35 * cs_chart_style_get_line_height (&style));
  const double x = gtk_widget_get_width (view) / 2.0;
  const int top = find_level (view, 2);

  g_assert_cmpfloat (top - find_level (view, 1), ==, height);

  /* The picture agrees: the graph ends two levels further down. */
  g_assert_cmphex (read_pixel (view, x, top + 2 * height - 5), !=, 0);
  g_assert_cmphex (read_pixel (view, x, top + 2 * height + 5), ==, 0);
}

static void
test_flame (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = cs_test_write_traced (program, records);
  GtkWidget *view;

  open_and_wait (fixture, path);
  gtk_widget_activate_action (fixture->window, "profile.page", "s", "flame");
  WAIT_UNTIL (shows_text (fixture->window, "Top-down flame graph"));
  wait_for_frame (fixture->window);
  view = find_widget (fixture->window, CS_TYPE_FLAME_VIEW);
  assert_levels_fit_font (view);

  assert_font_follows (fixture, view);
  assert_levels_fit_font (view);
  set_text_size (fixture, 50);
  assert_levels_fit_font (view);
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/text-size/timeline", test_timeline);
  add_window_test ("/text-size/flame", test_flame);
  return g_test_run ();
}
