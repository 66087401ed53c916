#include "app/remote/cs-remote-window.h"

#include <glib/gi18n.h>

#include "app/state/cs-job.h"
#include "app/state/cs-locations.h"
#include "app/widgets/cs-pane.h"
#include "model/cs-display-name.h"
#include "model/cs-printable.h"
#include "remote/cs-remote-folder.h"
#include "remote/cs-ssh-config.h"

struct _CsRemoteWindow
{
  AdwWindow parent_instance;

  GtkEditable *entry;
  GtkWidget *up_button;
  GtkButton *open_button;
  GtkStack *stack;
  GtkWidget *list;
  GtkStringList *names;
  GtkWidget *partial_label;
  AdwStatusPage *status;
  GtkLabel *failure;

  CsFileChosenFunc chosen;
  CsJob *job;
  gboolean was_typed;
  CsRemoteFolder *folder; /* NULL while the names are those of hosts */
};

G_DEFINE_FINAL_TYPE (CsRemoteWindow, cs_remote_window, ADW_TYPE_WINDOW)

static const CsFolderEntry *
get_entry (const CsRemoteWindow *self, guint position)
{
  return &g_array_index (self->folder->entries, CsFolderEntry, position);
}

static void
show_status (CsRemoteWindow *self, const char *icon, const char *title, const char *text)
{
  adw_status_page_set_icon_name (self->status, icon);
  adw_status_page_set_title (self->status, title);
  gtk_label_set_text (self->failure, text);
  gtk_stack_set_visible_child_name (self->stack, "status");
}

/* Takes @folder. */
static void
show_names (CsRemoteWindow *self, CsRemoteFolder *folder, const char *const *names)
{
  const gboolean is_series = folder != NULL && folder->n_profiles > 1;

  gtk_string_list_splice (self->names, 0, g_list_model_get_n_items (G_LIST_MODEL (self->names)),
                          NULL);
  g_clear_pointer (&self->folder, cs_remote_folder_free);
  self->folder = folder;
  gtk_string_list_splice (self->names, 0, 0, names);

  gtk_button_set_label (self->open_button, is_series ? _ ("_Open as a Series") : _ ("_Open"));
  gtk_widget_set_sensitive (GTK_WIDGET (self->open_button),
                            is_series || (folder != NULL && folder->is_profile));
  gtk_widget_set_sensitive (self->up_button, folder != NULL);
  gtk_widget_set_visible (self->partial_label, folder != NULL && folder->is_partial);
  gtk_stack_set_visible_child_name (self->stack, "list");
  gtk_widget_grab_focus (names[0] != NULL ? self->list : GTK_WIDGET (self->entry));
}

static void
show_hosts (CsRemoteWindow *self)
{
  g_autofree char *folder = g_build_filename (g_get_home_dir (), ".ssh", NULL);
  g_auto (GStrv) hosts = cs_ssh_config_list_hosts (folder);

  cs_job_cancel (self->job);
  gtk_editable_set_text (self->entry, "");
  show_names (self, NULL, (const char *const *) hosts);
  if (hosts[0] == NULL)
    show_status (self, "network-server-symbolic", _ ("Type a Host’s Name"),
                 _ ("The hosts in ~/.ssh/config are listed here too."));
}

static void
choose (CsRemoteWindow *self, const char *name)
{
  g_autofree char *location = cs_remote_folder_dup_location (self->folder, name);
  g_autoptr (GFile) file = g_file_new_for_uri (location);

  self->chosen (GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (self))), file);
  gtk_window_destroy (GTK_WINDOW (self));
}

static char *
dup_shown (const char *bytes)
{
  g_autofree char *name = cs_path_dup_display_name (bytes);

  return cs_text_dup_printable (name);
}

static void
show_folder (CsRemoteWindow *self, CsRemoteFolder *folder)
{
  g_autofree char *location = cs_remote_folder_dup_location (folder, ".");
  g_autofree char *unescaped = g_uri_unescape_string (location, NULL);
  g_autofree char *shown = dup_shown (unescaped);
  g_auto (GStrv) names = g_new0 (char *, folder->entries->len + 1);

  /* Escapes stay wherever the plain text would stand for another path. */
  gtk_editable_set_text (self->entry,
                         g_str_equal (shown, unescaped) && !strchr (shown, '%') ? shown : location);
  gtk_editable_set_position (self->entry, -1);
  for (guint i = 0; i < folder->entries->len; i++)
    names[i] = dup_shown (g_array_index (folder->entries, CsFolderEntry, i).name);

  show_names (self, folder, (const char *const *) names);
  if (self->was_typed && folder->is_profile)
    choose (self, ".");
  else if (names[0] == NULL)
    show_status (self, "folder-symbolic", _ ("The Folder Is Empty"), "");
}

static void
listed_cb (gpointer owner, gpointer folder, const GError *error)
{
  CsRemoteWindow *self = owner;

  if (folder != NULL)
    {
      show_folder (self, folder);
      return;
    }

  show_status (self, "dialog-warning-symbolic", _ ("Cannot Open This Location"), error->message);
  gtk_entry_grab_focus_without_selecting (GTK_ENTRY (self->entry));
}

static gpointer
list_worker (gconstpointer location, CsProgress *progress, GError **error)
{
  return cs_remote_folder_read (location, progress, error);
}

static void
go_to (CsRemoteWindow *self, const char *location, gboolean was_typed)
{
  self->was_typed = was_typed;
  gtk_widget_set_sensitive (GTK_WIDGET (self->open_button), FALSE);
  gtk_widget_set_sensitive (self->up_button, TRUE);
  gtk_stack_set_visible_child_name (self->stack, "waiting");
  cs_job_start (self->job, g_strdup (location));
}

static void
enter_cb (CsRemoteWindow *self)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (self->entry)));
  g_autofree char *location = cs_address_complete (text);

  if (*text != '\0')
    go_to (self, location, TRUE);
  else
    show_hosts (self);
}

static void
go_to_entry (CsRemoteWindow *self, const char *name)
{
  g_autofree char *location = cs_remote_folder_dup_location (self->folder, name);

  go_to (self, location, FALSE);
}

static void
activate_cb (CsRemoteWindow *self, guint position)
{
  if (self->folder == NULL)
    {
      gtk_editable_set_text (self->entry, gtk_string_list_get_string (self->names, position));
      enter_cb (self);
    }
  else if (get_entry (self, position)->is_folder && !get_entry (self, position)->is_profile)
    go_to_entry (self, get_entry (self, position)->name);
  else
    choose (self, get_entry (self, position)->name);
}

/* From a failure or a wait, it goes back to what was listed. */
static void
go_up_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CsRemoteWindow *self = CS_REMOTE_WINDOW (widget);
  const gboolean is_listed =
    !cs_job_is_busy (self->job)
    && (gtk_widget_get_mapped (self->list) || *gtk_label_get_text (self->failure) == '\0');

  if (self->folder == NULL || (is_listed && g_str_equal (self->folder->path, "/")))
    show_hosts (self);
  else
    go_to_entry (self, is_listed ? ".." : ".");
}

static void
open_cb (CsRemoteWindow *self)
{
  choose (self, ".");
}

static void
set_up_row_cb (CsRemoteWindow *self, GtkListItem *item)
{
  GtkBox *row = g_object_new (GTK_TYPE_BOX, "spacing", 12, NULL);
  GtkWidget *tag = gtk_label_new (_ ("Profile"));

  gtk_widget_add_css_class (tag, "accent");
  gtk_box_append (
    row, g_object_new (GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_box_append (row, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                     PANGO_ELLIPSIZE_MIDDLE, NULL));
  gtk_box_append (row, tag);
  gtk_list_item_set_child (item, GTK_WIDGET (row));
}

static const char *
choose_icon (const CsFolderEntry *entry)
{
  if (entry == NULL)
    return "network-server-symbolic";
  if (entry->is_profile)
    return "cs-hot-path-symbolic";
  return entry->is_folder ? "folder-symbolic" : "text-x-generic-symbolic";
}

static void
bind_row_cb (CsRemoteWindow *self, GtkListItem *item)
{
  const CsFolderEntry *entry =
    self->folder != NULL ? get_entry (self, gtk_list_item_get_position (item)) : NULL;
  GtkWidget *icon = gtk_widget_get_first_child (gtk_list_item_get_child (item));
  GtkWidget *label = gtk_widget_get_next_sibling (icon);

  gtk_image_set_from_icon_name (GTK_IMAGE (icon), choose_icon (entry));
  gtk_label_set_text (GTK_LABEL (label),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
  gtk_widget_set_visible (gtk_widget_get_next_sibling (label), entry != NULL && entry->is_profile);
}

static void
cs_remote_window_dispose (GObject *object)
{
  CsRemoteWindow *self = CS_REMOTE_WINDOW (object);

  g_clear_object (&self->job);
  g_clear_pointer (&self->folder, cs_remote_folder_free);

  G_OBJECT_CLASS (cs_remote_window_parent_class)->dispose (object);
}

static void
cs_remote_window_class_init (CsRemoteWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_remote_window_dispose;

  gtk_widget_class_install_action (widget_class, "remote.up", NULL, go_up_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Up, GDK_ALT_MASK, "remote.up", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  cs_class_set_template (klass, "remote/cs-remote-window.ui");
  gtk_widget_class_bind_template_child (widget_class, CsRemoteWindow, entry);
  gtk_widget_class_bind_template_child (widget_class, CsRemoteWindow, up_button);
  gtk_widget_class_bind_template_child (widget_class, CsRemoteWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, CsRemoteWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, CsRemoteWindow, list);
  gtk_widget_class_bind_template_child (widget_class, CsRemoteWindow, names);
  gtk_widget_class_bind_template_child (widget_class, CsRemoteWindow, partial_label);
  gtk_widget_class_bind_template_child (widget_class, CsRemoteWindow, status);
  gtk_widget_class_bind_template_child (widget_class, CsRemoteWindow, failure);
  gtk_widget_class_bind_template_callback (widget_class, enter_cb);
  gtk_widget_class_bind_template_callback (widget_class, activate_cb);
  gtk_widget_class_bind_template_callback (widget_class, open_cb);
  gtk_widget_class_bind_template_callback (widget_class, set_up_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, bind_row_cb);
}

static void
cs_remote_window_init (CsRemoteWindow *self)
{
  static const CsJobFuncs funcs = { list_worker, listed_cb, g_free,
                                    (GDestroyNotify) cs_remote_folder_free };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->job = cs_job_new (&funcs, self);
}

void
cs_remote_window_present (GtkWindow *parent, GFile *folder, CsFileChosenFunc chosen)
{
  CsRemoteWindow *self = g_object_new (CS_TYPE_REMOTE_WINDOW, "transient-for", parent, NULL);
  g_autofree char *location = folder != NULL ? cs_file_dup_location (folder) : NULL;

  self->chosen = chosen;
  show_hosts (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  if (location != NULL && cs_is_address (location))
    go_to (self, location, FALSE);
  gtk_window_present (GTK_WINDOW (self));
}
