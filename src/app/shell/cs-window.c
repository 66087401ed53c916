#include "config.h"

#include "app/shell/cs-window-private.h"

#include "app/shell/cs-recent.h"
#include "report/cs-profile-names.h"
#include "rpc/cs-address.h"

/* Of a stored size. A surface of any size at all could not be allocated. */
#define MAX_SIZE 4096

G_DEFINE_FINAL_TYPE (CsWindow, cs_window, ADW_TYPE_APPLICATION_WINDOW)

CsPage *
cs_window_get_page (CsWindow *self)
{
  return cs_tab_area_get_page (self->tabs);
}

/* That of a remote profile begins with its host. */
static char *
dup_subtitle (const CsExperiment *experiment)
{
  g_autoptr (CsAddress) address = cs_address_parse (cs_experiment_get_location (experiment), NULL);
  g_autofree char *summary = cs_experiment_dup_summary (experiment);

  return address != NULL
           ? g_strjoin (" · ", address->destination, *summary != '\0' ? summary : NULL, NULL)
           : g_steal_pointer (&summary);
}

static void
follow_selected_page (CsWindow *self)
{
  CsPage *page = cs_window_get_page (self);
  const gboolean has_tabs = page != NULL || cs_tab_area_is_split (self->tabs);
  g_autofree char *title = page != NULL ? cs_view_source_dup_title (cs_page_get_source (page))
                                        : g_strdup (g_get_application_name ());
  g_autofree char *subtitle =
    page != NULL && cs_page_get_main_file (page) != NULL
      ? dup_subtitle (cs_view_source_get_experiment (cs_page_get_source (page)))
      : NULL;

  gtk_window_set_title (GTK_WINDOW (self), title);
  adw_window_title_set_subtitle (self->title, subtitle);

  /* If a page with the focus is hidden, GTK moves the focus on at the next frame, although a
   * profile may have taken it by then. */
  if (has_tabs && gtk_widget_get_focus_child (self->welcome) != NULL)
    gtk_root_set_focus (GTK_ROOT (self), NULL);
  gtk_stack_set_visible_child (self->stack, has_tabs ? GTK_WIDGET (self->tabs) : self->welcome);
  cs_window_update_actions (self);
}

static void
opened_cb (CsWindow *self, GFile *file)
{
  cs_recent_add (self->settings, file);
}

static CsTabArea *
create_window_cb (CsWindow *self)
{
  CsWindow *other = cs_window_new (gtk_window_get_application (GTK_WINDOW (self)));

  gtk_window_present (GTK_WINDOW (other));
  return g_object_ref (other->tabs);
}

void
cs_window_open (CsWindow *self, GFile *file)
{
  cs_tab_area_open (self->tabs, file);
}

static gboolean
drop_cb (CsWindow *self, const GValue *value)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  for (const GSList *link = g_value_get_boxed (value); link != NULL; link = link->next)
    g_ptr_array_add (files, link->data);
  if (files->len > 2)
    cs_window_study (self, (GFile *const *) files->pdata, files->len);
  for (guint i = 0; i < files->len && files->len <= 2; i++)
    cs_window_open (self, files->pdata[i]);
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
  g_type_ensure (GDK_TYPE_FILE_LIST);
  cs_class_set_template (klass, "shell/cs-window.ui");
  gtk_widget_class_bind_template_child (widget_class, CsWindow, title);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, switcher);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, recent_menu);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, overview_button);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, timeline_button);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, compare_button);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, compare_menu);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, welcome);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, tabs);
  gtk_widget_class_bind_template_callback (widget_class, follow_selected_page);
  gtk_widget_class_bind_template_callback (widget_class, opened_cb);
  gtk_widget_class_bind_template_callback (widget_class, create_window_cb);
  gtk_widget_class_bind_template_callback (widget_class, drop_cb);
}

static void
cs_window_init (CsWindow *self)
{
  self->settings = g_settings_new (APPLICATION_ID);
  gtk_widget_init_template (GTK_WIDGET (self));

  cs_window_add_split_action (self);
  cs_follow (self->settings, "changed::recent-profiles", update_recent_menu, self);
  update_recent_menu (self);
  restore_size (self);
  follow_selected_page (self);
}

CsWindow *
cs_window_new (GtkApplication *application)
{
  return g_object_new (CS_TYPE_WINDOW, "application", application, NULL);
}
