#include "config.h"

#include "driver.h"

#include "app/shell/cs-application.h"
#include "app/shell/cs-window.h"

static CsApplication *application;

void
start_application (int *argc, char ***argv)
{
  g_autoptr (GError) error = NULL;

  g_test_init (argc, argv, NULL);
  application = cs_application_new ();
  g_application_register (G_APPLICATION (application), NULL, &error);
  g_assert_no_error (error);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);
}

static void
set_up (Fixture *fixture, gconstpointer data)
{
  fixture->window = GTK_WIDGET (cs_window_new (GTK_APPLICATION (application)));
  gtk_window_present (GTK_WINDOW (fixture->window));
  wait_for_frame (fixture->window);
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GSettings) settings = g_settings_new (APPLICATION_ID);

  gtk_window_destroy (GTK_WINDOW (fixture->window));
  g_settings_reset (settings, "profile-columns");
  g_settings_reset (settings, "profile-column-styles");
  g_settings_reset (settings, "profile-places");
  g_settings_reset (settings, "profile-timelines");
}

void
add_window_test (const char *name, WindowTest test)
{
  g_test_add (name, Fixture, NULL, set_up, test, tear_down);
}

char *
dup_example_path (const char *name)
{
  return g_test_build_filename (G_TEST_DIST, "..", "data", "examples", "heat-16x4", name, NULL);
}

void
start_opening (const Fixture *fixture, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (path);

  cs_window_open (CS_WINDOW (fixture->window), file);
}

static gboolean
is_loading (AdwTabView *tabs)
{
  for (int i = 0; i < adw_tab_view_get_n_pages (tabs); i++)
    if (adw_tab_page_get_loading (adw_tab_view_get_nth_page (tabs, i)))
      return TRUE;
  return FALSE;
}

void
open_and_wait (const Fixture *fixture, const char *path)
{
  AdwTabView *tabs;

  start_opening (fixture, path);
  tabs = find_widget (fixture->window, ADW_TYPE_TAB_VIEW);
  WAIT_UNTIL (!is_loading (tabs));

  /* The first lays the page out, and the third draws its tree. */
  for (int frame = 0; frame < 3; frame++)
    wait_for_frame (fixture->window);
}
