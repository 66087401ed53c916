#include <stdlib.h>

#include "../window/driver.h"
#include "app/page/cs-profile-view.h"
#include "app/widgets/cs-notice.h"
#include "damage/harm.h"
#include "support/cs-sketch-v4.h"
#include "support/cs-test-files.h"
#include "support/cs-test-trace.h"
#include "support/cs-test-xml.h"
#include "support/cs-test.h"

#define OVERRIDE "\u202e"

static void
show_page (const Fixture *fixture, const char *name)
{
  g_assert_true (gtk_widget_activate_action (find_widget (fixture->window, CS_TYPE_PROFILE_VIEW),
                                             "profile.page", "s", name));
}

/* The row that the window opens on is sound, and only the overview reads the damaged values. */
static void
test_late_warning (Fixture *fixture, gconstpointer data)
{
  g_autofree char *profile = write_balanced ();

  cs_test_write_metric_db (profile, RANK_1, HALF_ZEROED);
  open_and_wait (fixture, profile);
  show_page (fixture, "overview");
  WAIT_UNTIL (find_widget (fixture->window, CS_TYPE_NOTICE) != NULL);
  g_assert_true (shows_text (find_widget (fixture->window, CS_TYPE_NOTICE), "do not add up"));
}

static void
test_source_outside (Fixture *fixture, gconstpointer data)
{
  g_autofree char *elsewhere = cs_test_new_folder ();
  g_autofree char *real = realpath (elsewhere, NULL);
  g_autofree char *shown = g_build_filename (real, "private.txt", NULL);
  g_autofree char *sketch =
    g_strdup_printf ("1 entry main\n  2 function f './src/../../%s/private.txt:1' = 1\n",
                     cs_path_get_base (elsewhere));
  g_autofree char *profile = cs_sketch_write (sketch, CS_SKETCH_PLAIN);

  cs_test_write (profile, "src/other.c", "copy");
  cs_test_write (elsewhere, "private.txt", "secret");
  open_and_wait (fixture, profile);
  WAIT_UNTIL (shows_text (fixture->window, "May have changed"));
  g_assert_true (shows_text (fixture->window, shown));
}

static void
assert_no_override (GtkWidget *top)
{
  g_autoptr (GPtrArray) widgets = list_widgets (top, GTK_TYPE_WIDGET);
  g_autofree char *labels = dup_texts (top);

  g_assert_null (strstr (labels, OVERRIDE));
  for (guint i = 0; i < widgets->len; i++)
    {
      const char *tooltip = gtk_widget_get_tooltip_text (widgets->pdata[i]);

      g_assert_true (tooltip == NULL || strstr (tooltip, OVERRIDE) == NULL);
    }
}

static char *
dup_source (const Fixture *fixture)
{
  char *text;

  g_object_get (gtk_text_view_get_buffer (find_widget (fixture->window, GTK_TYPE_TEXT_VIEW)),
                "text", &text, NULL);
  return text;
}

static void
test_direction_controls (Fixture *fixture, gconstpointer data)
{
  static const char *const pages[] = { "overview", "flame", "timeline", "profile" };
  g_autofree char *profile = cs_test_write_traced (
    "metric m" OVERRIDE "n\nthread rank=0\nthread rank=1\n1 entry main\n"
    "  2 function f" OVERRIDE "g src/a" OVERRIDE "b.c:1 in=/bin/l" OVERRIDE "m = 9 1\n",
    "0=2 9=2; 0=2 1=2");

  cs_test_write (profile, "src/a" OVERRIDE "b.c", "\ufeffif (a) /*" OVERRIDE "*/\n\tb ();\n");
  open_and_wait (fixture, profile);
  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++)
    {
      show_page (fixture, pages[i]);
      do
        wait_for_frame (fixture->window);
      while (!shows_text (fixture->window, "\\u202e"));
      assert_no_override (fixture->window);
    }

  WAIT_UNTIL (find_widget (fixture->window, GTK_TYPE_TEXT_VIEW) != NULL);
  assert_no_override (fixture->window);
  cs_assert_text (dup_source (fixture), "if (a) /*\\u202e*/\n\tb ();");
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/damage/window/late-warning", test_late_warning);
  add_window_test ("/damage/window/source-outside", test_source_outside);
  add_window_test ("/damage/window/direction-controls", test_direction_controls);
  return g_test_run ();
}
