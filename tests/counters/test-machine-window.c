#include <pthread.h>

#include "app/machine/cs-machine-window.h"
#include "app/widgets/cs-chart-view.h"
#include "measure/counters/cs-machine.h"
#include "window/driver.h"

/* ASan does not lock its allocator around fork() as the C library does, so PAPI's process could
 * inherit it locked. Here a worker forks only while the main thread waits in poll(). */
static GRecMutex main_thread_mutex;

static void
lock_main_thread (void)
{
  g_rec_mutex_lock (&main_thread_mutex);
}

static void
unlock_main_thread (void)
{
  g_rec_mutex_unlock (&main_thread_mutex);
}

static int
poll_unlocked (GPollFD *descriptors, guint n_descriptors, int timeout)
{
  int result;

  unlock_main_thread ();
  result = g_poll (descriptors, n_descriptors, timeout);
  lock_main_thread ();
  return result;
}

static GtkWidget *
find_only_window (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();
  GtkWidget *found = NULL;

  for (const GList *link = windows; link != NULL; link = link->next)
    if (CS_IS_MACHINE_WINDOW (link->data))
      {
        g_assert_null (found);
        found = link->data;
      }
  return found;
}

static GtkWidget *
start_opening_machine (const Fixture *fixture)
{
  g_assert_true (gtk_widget_activate_action (fixture->window, "win.show-machine", NULL));
  return find_only_window ();
}

static GtkWidget *
open_machine (const Fixture *fixture)
{
  GtkWidget *window = start_opening_machine (fixture);

  WAIT_UNTIL (shows_text (window, "cores per socket"));
  return window;
}

static void
show_page (GtkWidget *window, const char *name)
{
  GtkStackSwitcher *switcher = find_widget (window, GTK_TYPE_STACK_SWITCHER);

  gtk_stack_set_visible_child_name (gtk_stack_switcher_get_stack (switcher), name);
  wait_for_frame (window);
}

static void
test_pages (Fixture *fixture, gconstpointer data)
{
  g_autoptr (CsMachine) machine = cs_machine_new (NULL);
  GtkWidget *window = open_machine (fixture);

  g_assert_true (shows_text (fixture->window, "This _Machine"));
  g_assert_true (shows_text (window, cs_obstacles_get_title (&machine->obstacles)));
  g_assert_true (shows_text (window, g_get_host_name ()));

  show_page (window, "caches");
  g_assert_cmpint (find_widget (window, CS_TYPE_CHART_VIEW) != NULL, ==, machine->caches->len > 0);
  show_page (window, "components");
  g_assert_true (shows_text (window, "perf_event"));
  show_page (window, "process");
  g_assert_true (shows_text (window, "/libgtk-4.so"));
  g_assert_true (start_opening_machine (fixture) == window);
}

static void
search (GtkWidget *window, const char *text)
{
  GtkEditable *entry = find_widget (window, GTK_TYPE_SEARCH_ENTRY);

  gtk_editable_set_text (entry, text);
  g_signal_emit_by_name (entry, "search-changed");
  wait_for_frame (window);
}

static void
test_search (Fixture *fixture, gconstpointer data)
{
  GtkWidget *window = open_machine (fixture);
  g_auto (GValue) copied = G_VALUE_INIT;

  gtk_widget_activate_action (window, "machine.search", NULL);
  search (window, "papi_ level 2 data cache misses");
  g_assert_true (shows_text (window, "PAPI_L2_DCM"));
  g_assert_false (shows_text (window, "PAPI_TOT_INS"));

  search (window, "*tot_i?s");
  g_assert_true (shows_text (window, "Instructions completed"));
  g_assert_false (shows_text (window, "PAPI_L2_DCM"));

  search (window, "papi_tot_cyc");
  g_signal_emit_by_name (find_widget (window, GTK_TYPE_LIST_VIEW), "activate", 0);
  gdk_content_provider_get_value (gdk_clipboard_get_content (gtk_widget_get_clipboard (window)),
                                  g_value_init (&copied, G_TYPE_STRING), NULL);
  g_assert_cmpstr (g_value_get_string (&copied), ==, "PAPI_TOT_CYC");

  search (window, "");
  g_assert_true (shows_text (window, "Unavailable: "));
  gtk_check_button_set_active (find_widget (window, GTK_TYPE_CHECK_BUTTON), TRUE);
  wait_for_frame (window);
  g_assert_false (shows_text (window, "Unavailable: "));

  search (window, "<b>no such");
  g_assert_true (shows_text (window, "No Events Found"));
}

static void
test_close_while_asking (Fixture *fixture, gconstpointer data)
{
  gtk_window_destroy (GTK_WINDOW (start_opening_machine (fixture)));
  g_assert_null (find_only_window ());
  g_assert_nonnull (open_machine (fixture));
}

int
main (int argc, char **argv)
{
  int status;

  start_application (&argc, &argv);
  add_window_test ("/machine-window/pages", test_pages);
  add_window_test ("/machine-window/search", test_search);
  add_window_test ("/machine-window/close-while-asking", test_close_while_asking);

  lock_main_thread ();
  pthread_atfork (lock_main_thread, unlock_main_thread, NULL);
  g_main_context_set_poll_func (NULL, poll_unlocked);
  status = g_test_run ();
  g_main_context_set_poll_func (NULL, NULL);
  unlock_main_thread ();
  return status;
}
