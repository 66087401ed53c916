#include "config.h"

#include "app/cs-window-private.h"

#include "app/cs-recent.h"

/* Of a stored size. A surface of any size at all could not be allocated. */
#define MAX_SIZE 4096

G_DEFINE_FINAL_TYPE (CsWindow, cs_window, ADW_TYPE_APPLICATION_WINDOW)

CsPage *
cs_window_get_page (CsWindow *self)
{
  AdwTabPage *tab = adw_tab_view_get_selected_page (self->tabs);

  return tab != NULL ? CS_PAGE (adw_tab_page_get_child (tab)) : NULL;
}

static void
follow_selected_page (CsWindow *self)
{
  CsPage *page = cs_window_get_page (self);
  g_autofree char *title =
    page != NULL ? cs_page_dup_title (page) : g_strdup (g_get_application_name ());
  g_autofree char *subtitle = page != NULL ? cs_page_dup_subtitle (page) : NULL;

  gtk_window_set_title (GTK_WINDOW (self), title);
  adw_window_title_set_subtitle (self->title, subtitle);
  gtk_stack_set_visible_child (self->stack, page != NULL ? GTK_WIDGET (self->tabs) : self->welcome);
  cs_window_update_actions (self);
}

/* The tab other than @except that has @file, or NULL. */
static AdwTabPage *
find_tab (CsWindow *self, GFile *file, const AdwTabPage *except)
{
  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++)
    {
      AdwTabPage *tab = adw_tab_view_get_nth_page (self->tabs, i);

      if (tab != except && cs_page_has_file (CS_PAGE (adw_tab_page_get_child (tab)), file))
        return tab;
    }
  return NULL;
}

static gboolean
has_loaded (AdwTabPage *tab)
{
  return cs_page_get_main_file (CS_PAGE (adw_tab_page_get_child (tab))) != NULL;
}

/* The newer reading wins, because hpcprof may have written the database again in between. */
static void
replace_tab (CsWindow *self, AdwTabPage *older, AdwTabPage *newer)
{
  adw_tab_view_reorder_page (self->tabs, newer, adw_tab_view_get_page_position (self->tabs, older));
  if (adw_tab_page_get_selected (older))
    adw_tab_view_set_selected_page (self->tabs, newer);
  adw_tab_view_close_page (self->tabs, older);
}

static void
page_changed_cb (CsPage *page)
{
  CsWindow *self = CS_WINDOW (gtk_widget_get_root (GTK_WIDGET (page)));
  AdwTabPage *tab = adw_tab_view_get_page (self->tabs, GTK_WIDGET (page));
  GFile *main_file = cs_page_get_main_file (page);
  AdwTabPage *twin = main_file != NULL ? find_tab (self, main_file, tab) : NULL;
  g_autofree char *title = cs_page_dup_title (page);

  /* A database has several names, which are known to be one only when it has been read. */
  if (twin != NULL && has_loaded (twin))
    replace_tab (self, twin, tab);

  if (main_file != NULL)
    cs_recent_add (self->settings, main_file);
  adw_tab_page_set_title (tab, title);
  adw_tab_page_set_loading (tab, cs_page_is_loading (page));
  follow_selected_page (self);
  if (adw_tab_page_get_selected (tab))
    gtk_widget_grab_focus (GTK_WIDGET (page));
}

AdwTabPage *
cs_window_add_page (CsWindow *self, GtkWidget *page)
{
  g_signal_connect (page, "changed", G_CALLBACK (page_changed_cb), NULL);
  return adw_tab_view_append (self->tabs, page);
}

static AdwTabPage *
add_tab (CsWindow *self, GFile *file)
{
  AdwTabPage *tab = cs_window_add_page (self, cs_page_new (file));
  g_autofree char *place = g_file_get_parse_name (file);
  g_autofree char *tooltip = g_markup_escape_text (place, -1);

  adw_tab_page_set_tooltip (tab, tooltip);
  return tab;
}

void
cs_window_open (CsWindow *self, GFile *file)
{
  AdwTabPage *existing = find_tab (self, file, NULL);
  AdwTabPage *tab = existing != NULL && !has_loaded (existing) ? existing : add_tab (self, file);

  if (existing != NULL && existing != tab)
    replace_tab (self, existing, tab);
  adw_tab_view_set_selected_page (self->tabs, tab);
  cs_page_load (CS_PAGE (adw_tab_page_get_child (tab)));
}

/* Something else may keep a closed page alive for a while. */
static gboolean
close_page_cb (CsWindow *self, AdwTabPage *tab)
{
  cs_page_stop_loading (CS_PAGE (adw_tab_page_get_child (tab)));
  return GDK_EVENT_PROPAGATE;
}

static gboolean
drop_cb (CsWindow *self, const GValue *value)
{
  for (const GSList *link = g_value_get_boxed (value); link != NULL; link = link->next)
    cs_window_open (self, link->data);
  return TRUE;
}

static void
update_recent_menu (CsWindow *self)
{
  cs_recent_fill_menu (self->settings, self->recent_menu, "win.open");
  cs_window_update_actions (self);
}

static void
restore_size (CsWindow *self)
{
  int width;
  int height;

  g_settings_get (self->settings, "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size (GTK_WINDOW (self), CLAMP (width, 1, MAX_SIZE),
                               CLAMP (height, 1, MAX_SIZE));
  if (g_settings_get_boolean (self->settings, "window-maximized"))
    gtk_window_maximize (GTK_WINDOW (self));
}

static gboolean
cs_window_close_request (GtkWindow *window)
{
  GSettings *settings = CS_WINDOW (window)->settings;
  int width;
  int height;

  gtk_window_get_default_size (window, &width, &height);
  g_settings_set (settings, "window-size", "(ii)", width, height);
  g_settings_set_boolean (settings, "window-maximized", gtk_window_is_maximized (window));
  return GTK_WINDOW_CLASS (cs_window_parent_class)->close_request (window);
}

static void
cs_window_dispose (GObject *object)
{
  CsWindow *self = CS_WINDOW (object);

  if (self->tabs != NULL)
    g_signal_handlers_disconnect_by_data (self->tabs, self);
  g_clear_object (&self->settings);
  self->tabs = NULL;

  G_OBJECT_CLASS (cs_window_parent_class)->dispose (object);
}

static void
cs_window_class_init (CsWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = cs_window_close_request;

  cs_window_install_actions (widget_class);
  cs_window_install_compare_actions (widget_class);
  g_type_ensure (GDK_TYPE_FILE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/io/github/callscope/Callscope/cs-window.ui");
  gtk_widget_class_bind_template_child (widget_class, CsWindow, title);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, switcher);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, recent_menu);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, overview_button);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, timeline_button);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, compare_button);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, compare_menu);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, welcome);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, example_button);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, tabs);
  gtk_widget_class_bind_template_callback (widget_class, follow_selected_page);
  gtk_widget_class_bind_template_callback (widget_class, close_page_cb);
  gtk_widget_class_bind_template_callback (widget_class, drop_cb);
}

static void
cs_window_init (CsWindow *self)
{
  self->settings = g_settings_new (APPLICATION_ID);
  gtk_widget_init_template (GTK_WIDGET (self));

  /* In the tree and the source, these keys go to the first and the last line. */
  adw_tab_view_remove_shortcuts (self->tabs, ADW_TAB_VIEW_SHORTCUT_CONTROL_HOME
                                               | ADW_TAB_VIEW_SHORTCUT_CONTROL_END
                                               | ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_HOME
                                               | ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_END);
  gtk_widget_set_visible (self->example_button, g_file_test (CS_EXAMPLE_PATH, G_FILE_TEST_IS_DIR));
  g_signal_connect_object (self->settings, "changed::recent-profiles",
                           G_CALLBACK (update_recent_menu), self, G_CONNECT_SWAPPED);
  update_recent_menu (self);
  restore_size (self);
  follow_selected_page (self);
}

CsWindow *
cs_window_new (GtkApplication *application)
{
  return g_object_new (CS_TYPE_WINDOW, "application", application, NULL);
}
