#include "config.h"

#include "app/shell/cs-help-window.h"
#include "driver.h"

static void
collect_links (GtkWidget *window, const char *page, GPtrArray *links)
{
  g_autoptr (GRegex) regex = g_regex_new ("<a href=\"([^\":]*)\"", 0, 0, NULL);
  g_autoptr (GPtrArray) labels = list_widgets (window, GTK_TYPE_LABEL);

  for (guint i = 0; i < labels->len; i++)
    {
      g_autoptr (GMatchInfo) match = NULL;

      for (g_regex_match (regex, gtk_label_get_label (labels->pdata[i]), 0, &match);
           g_match_info_matches (match); g_match_info_next (match, NULL))
        {
          g_autofree char *target = g_match_info_fetch (match, 1);
          g_autofree char *link = g_strconcat (*target == '#' ? page : "", target, NULL);

          if (!g_ptr_array_find_with_equal_func (links, link, g_str_equal, NULL))
            g_ptr_array_add (links, g_steal_pointer (&link));
        }
    }
}

static void
test_links (Fixture *fixture, gconstpointer data)
{
  CsHelpWindow *help = cs_help_window_present (GTK_WINDOW (fixture->window));
  g_autoptr (GPtrArray) links = g_ptr_array_new_with_free_func (g_free);

  WAIT_UNTIL (shows_text (GTK_WIDGET (help), "Tutorial"));
  collect_links (GTK_WIDGET (help), "", links);
  for (guint i = 0; i < links->len; i++)
    {
      if (!cs_help_window_follow (help, links->pdata[i]))
        g_test_fail_printf ("the manual has no %s", (const char *) links->pdata[i]);
      else if (strchr (links->pdata[i], '#') == NULL)
        collect_links (GTK_WIDGET (help), links->pdata[i], links);
      gtk_widget_activate_action (GTK_WIDGET (help), "help.back", NULL);
    }
  g_assert_cmpuint (links->len, >, 30);
  g_assert_false (cs_help_window_follow (help, "window.md#absent"));
}

static void
test_heading (Fixture *fixture, gconstpointer data)
{
  GtkWidget *help = GTK_WIDGET (cs_help_window_present (GTK_WINDOW (fixture->window)));
  GtkAdjustment *vertical;

  WAIT_UNTIL (shows_text (help, "Tutorial"));
  g_assert_true (cs_help_window_follow (CS_HELP_WINDOW (help), "source.md#opening-an-editor"));
  vertical = gtk_scrolled_window_get_vadjustment (find_widget (help, GTK_TYPE_SCROLLED_WINDOW));
  WAIT_UNTIL (gtk_adjustment_get_value (vertical) > 0);
  g_assert_true (shows_text (help, "gvim +%l %f"));

  gtk_widget_activate_action (help, "help.back", NULL);
  g_assert_true (shows_text (help, "Tutorial"));
}

static void
test_recent (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GSettings) settings = g_settings_new (APPLICATION_ID);
  g_autofree char *example = dup_example_path (NULL);

  g_settings_set_strv (settings, "recent-profiles",
                       (const char *[]){ example, "/a&b/<i>run", NULL });
  WAIT_UNTIL (shows_text (fixture->window, "&lt;i&gt;run"));
  gtk_widget_activate (
    find_widget (find_by_id (fixture->window, "recent_list"), ADW_TYPE_ACTION_ROW));
  WAIT_UNTIL (shows_text (fixture->window, "refine_cell"));
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/window/help/links", test_links);
  add_window_test ("/window/help/heading", test_heading);
  add_window_test ("/window/welcome/recent", test_recent);
  return g_test_run ();
}
