#include "config.h"

#include <malloc.h>

#include "../window/tree-driver.h"
#include "app/page/cs-page.h"
#include "app/page/cs-profile-view.h"
#include "app/shell/cs-window.h"
#include "app/tree/cs-tree-view.h"
#include "formats/cs-file.h"
#include "support/cs-test-files.h"
#include "support/cs-test-trace.h"
#include "support/cs-test.h"

#define N_ROUNDS 50
#define N_WARMING_ROUNDS 6

/* Keeping any open profile would cost more than this in each round. */
#define MAX_GROWTH (N_ROUNDS * (gsize) 100000)

#define NAME "<b>&amp;%s%n\"</u>"

static const char *const pages[] = { "overview", "profile", "flame", "timeline" };

static void
show_page (const Fixture *fixture, const char *name)
{
  g_assert_true (gtk_widget_activate_action (find_widget (fixture->window, CS_TYPE_PROFILE_VIEW),
                                             "profile.page", "s", name));
}

/* ASan has a heap of its own, and looks for leaks itself. */
static gsize
count_allocated (void)
{
  const struct mallinfo2 heap = mallinfo2 ();

  return heap.uordblks + heap.hblkhd;
}

static guint
count_entries (const char *folder)
{
  g_autoptr (GPtrArray) names = cs_list_folder (folder);

  return names->len;
}

/* Returns when @experiment (optional) and all the tab's widgets are freed. */
static void
close_tab (const Fixture *fixture, CsExperiment *experiment)
{
  g_autoptr (GPtrArray) objects =
    list_widgets (find_widget (fixture->window, CS_TYPE_PAGE), GTK_TYPE_WIDGET);

  if (experiment != NULL)
    g_ptr_array_add (objects, experiment);
  for (guint i = 0; i < objects->len; i++)
    g_object_add_weak_pointer (objects->pdata[i], &objects->pdata[i]);

  gtk_widget_activate_action (fixture->window, "win.close-tab", NULL);
  for (guint i = 0; i < objects->len; i++)
    while (objects->pdata[i] != NULL)
      wait_for_frame (fixture->window);
}

/* It closes while loading, when all is drawn, or with jobs under way. */
static void
open_and_close (const Fixture *fixture, const char *path, guint round)
{
  CsProfileView *view;
  CsExperiment *experiment;

  if (round % 3 == 0)
    {
      start_opening (fixture, path);
      close_tab (fixture, NULL);
      return;
    }

  open_and_wait (fixture, path);
  view = find_widget (fixture->window, CS_TYPE_PROFILE_VIEW);
  experiment =
    cs_view_get_experiment (cs_cursor_get_view (cs_profile_view_get_state (view)->cursor));
  if (round % 3 == 1)
    gtk_widget_activate_action (GTK_WIDGET (view), "profile.view", "s", "bottom-up");
  show_page (fixture, pages[round % G_N_ELEMENTS (pages)]);
  if (round % 3 == 2)
    wait_for_frame (fixture->window);
  close_tab (fixture, experiment);
}

static void
test_fifty_profiles (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = cs_test_find_profile ("heat-16x4-realtime");
  guint n_descriptors, n_threads;
  gsize memory;

  for (guint round = 0; round < 2 * N_WARMING_ROUNDS; round++)
    open_and_close (fixture, path, round);
  n_descriptors = count_entries ("/proc/self/fd");
  n_threads = count_entries ("/proc/self/task");
  memory = count_allocated ();

  for (guint round = 0; round < N_ROUNDS; round++)
    open_and_close (fixture, path, round);

  /* An abandoned job may still be ending, and GLib keeps idle workers for a while. */
  while (count_entries ("/proc/self/fd") > n_descriptors
         || count_entries ("/proc/self/task") > n_threads)
    wait_for_frame (fixture->window);
  g_assert_cmpuint (count_allocated (), <, memory + MAX_GROWTH);
}

/* Markup that does not parse is a warning, which is fatal here. */
static void
ask_for_tooltips (const Fixture *fixture)
{
  g_autoptr (GPtrArray) widgets = list_widgets (fixture->window, GTK_TYPE_WIDGET);
  g_autoptr (GtkTooltip) tooltip = g_object_new (GTK_TYPE_TOOLTIP, NULL);
  gboolean has_one;

  for (guint i = 0; i < widgets->len; i++)
    if (gtk_widget_get_has_tooltip (widgets->pdata[i]))
      g_signal_emit_by_name (
        widgets->pdata[i], "query-tooltip", gtk_widget_get_width (widgets->pdata[i]) / 2,
        gtk_widget_get_height (widgets->pdata[i]) / 2, FALSE, tooltip, &has_one);
}

static void
test_names_stay_text (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path =
    cs_test_write_traced ("metric " NAME "\nthread rank=0\nthread rank=1\n1 entry main\n"
                          "  2 function '" NAME "' '<i>&.c:1' 'in=/lib/<s>&.so' = 9 1\n"
                          "    3 function 'a\x1b[31m\tb' = 1 1\n",
                          "0=2 9=3 10=3; 0=2 1=3 2=3");

  open_and_wait (fixture, path);
  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++)
    {
      g_autofree char *texts = NULL;

      show_page (fixture, pages[i]);
      do
        wait_for_frame (fixture->window);
      while (!shows_text (fixture->window, NAME));
      texts = dup_texts (fixture->window);
      g_assert_null (strchr (texts, '\x1b'));
      ask_for_tooltips (fixture);
    }
}

static void
test_corrupt_settings (Fixture *fixture, gconstpointer data)
{
  static const char *const values[][2] = {
    { "window-size", "(-5, 2147483647)" },
    { "side-pane-width", "-2147483648" },
    { "recent-profiles", "['', '<b>', '/no/such', 'a\\nb']" },
    { "source-folders", "['', '/dev', 'relative']" },
    { "profile-columns", "[(('', ''), [(@u 4294967295, '', '((', '?')], [('', '')])]" },
    { "profile-column-styles", "[(('', ''), {'': (-2147483648, '<b>')})]" },
    { "table-font", "'\"; } * { color: '" },
    { "procedure-colors", "[('', ''), ('*', 'no color')]" },
  };
  g_autoptr (GSettings) settings = g_settings_new (APPLICATION_ID);
  g_autofree char *path = cs_test_find_profile ("heat-16x4-realtime");
  Fixture other;

  for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
    g_assert_true (
      g_settings_set_value (settings, values[i][0], g_variant_new_parsed (values[i][1])));

  other.window =
    GTK_WIDGET (cs_window_new (gtk_window_get_application (GTK_WINDOW (fixture->window))));
  gtk_window_present (GTK_WINDOW (other.window));
  open_and_wait (&other, path);
  g_assert_true (shows_text (other.window, "apply_torches"));
  g_assert_cmpint (gtk_widget_get_height (other.window), <, 5000);
  show_page (&other, "timeline");
  WAIT_UNTIL (shows_text (other.window, "396 s"));
  gtk_window_destroy (GTK_WINDOW (other.window));

  for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
    g_settings_reset (settings, values[i][0]);
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/robustness/window/fifty-profiles", test_fifty_profiles);
  add_window_test ("/robustness/window/names-stay-text", test_names_stay_text);
  add_window_test ("/robustness/window/corrupt-settings", test_corrupt_settings);
  return g_test_run ();
}
