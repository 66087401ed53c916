#include "config.h"

#include "app/shell/cs-recent.h"
#include "app/state/cs-examples.h"
#include "app/widgets/cs-pane.h"
#include "report/cs-profile-names.h"
#include "report/cs-text.h"
#include "rpc/cs-address.h"

#define MAX_LISTED 5

/* What a window shows without tabs: the ways to a profile, the recent ones and the example. */
G_DECLARE_FINAL_TYPE (CsWelcomePage, cs_welcome_page, CS, WELCOME_PAGE, AdwBin)

struct _CsWelcomePage
{
  AdwBin parent_instance;

  GtkWidget *recent_group;
  GtkListBox *recent_list;
  GtkWidget *example_row;

  GSettings *settings;
};

G_DEFINE_FINAL_TYPE (CsWelcomePage, cs_welcome_page, ADW_TYPE_BIN)

static char *
dup_markup (const char *text)
{
  g_autofree char *printable = cs_text_dup_printable (text);

  return g_markup_escape_text (printable, -1);
}

static GtkWidget *
new_row (GFile *file)
{
  g_autofree char *path = g_file_get_parse_name (file);
  g_autofree char *name = cs_profile_dup_name (file);
  g_autoptr (GFile) folder = cs_profile_dup_folder (file);
  g_autofree char *place = g_file_get_parse_name (folder != NULL ? folder : file);
  g_autofree char *title = dup_markup (name);
  g_autofree char *unescaped = cs_is_address (place) ? g_uri_unescape_string (place, NULL) : NULL;
  g_autofree char *subtitle = dup_markup (unescaped != NULL ? unescaped : place);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle,
                                 "title-lines", 1, "subtitle-lines", 1, "activatable", TRUE, NULL);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", path);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.open");
  return row;
}

static void
list_recent (CsWelcomePage *self)
{
  g_autoptr (GPtrArray) files = NULL;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->recent_list, 0)) != NULL;)
    gtk_list_box_remove (self->recent_list, GTK_WIDGET (row));
  files = cs_recent_list (self->settings);
  for (guint i = 0; i < MIN (files->len, MAX_LISTED); i++)
    gtk_list_box_append (self->recent_list, new_row (files->pdata[i]));
  gtk_widget_set_visible (self->recent_group, files->len > 0);
}

static void
cs_welcome_page_dispose (GObject *object)
{
  g_clear_object (&CS_WELCOME_PAGE (object)->settings);

  G_OBJECT_CLASS (cs_welcome_page_parent_class)->dispose (object);
}

static void
cs_welcome_page_class_init (CsWelcomePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_welcome_page_dispose;

  cs_class_set_template (klass, "shell/cs-welcome-page.ui");
  gtk_widget_class_bind_template_child (widget_class, CsWelcomePage, recent_group);
  gtk_widget_class_bind_template_child (widget_class, CsWelcomePage, recent_list);
  gtk_widget_class_bind_template_child (widget_class, CsWelcomePage, example_row);
  gtk_widget_class_bind_template_callback (widget_class, list_recent);
}

static void
cs_welcome_page_init (CsWelcomePage *self)
{
  g_autofree char *example = cs_example_dup_path ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_visible (self->example_row, example != NULL);

  self->settings = g_settings_new (APPLICATION_ID);
  cs_follow (self->settings, "changed::recent-profiles", list_recent, self);
}
