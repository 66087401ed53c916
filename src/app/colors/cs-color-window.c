#include "config.h"

#include "app/colors/cs-color-window.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/state/cs-color-settings.h"
#include "app/widgets/cs-drawing.h"
#include "app/widgets/cs-pane.h"

struct _CsColorWindow
{
  AdwWindow parent_instance;

  GtkEditable *pattern_entry;
  AdwBin *color_bin;
  GtkWidget *set_button;
  GtkListBox *list;
  GtkWidget *reset_button;

  GSettings *settings;
  guint relist_id;
};

G_DEFINE_FINAL_TYPE (CsColorWindow, cs_color_window, ADW_TYPE_WINDOW)

/* Either kind has the property "rgba". */
static GtkWidget *
create_color_button (CsColor color)
{
  const GdkRGBA rgba = cs_color_to_rgba (color | 0xff, 1);
#if GTK_CHECK_VERSION(4, 10, 0)
  GtkWidget *button =
    gtk_color_dialog_button_new (g_object_new (GTK_TYPE_COLOR_DIALOG, "with-alpha", FALSE, NULL));
#else
  GtkWidget *button = g_object_new (GTK_TYPE_COLOR_BUTTON, "use-alpha", FALSE, NULL);
#endif

  g_object_set (button, "rgba", &rgba, "valign", GTK_ALIGN_CENTER, "tooltip-text",
                _ ("Choose a Color"), NULL);
  return button;
}

static CsColor
get_button_color (GtkWidget *button)
{
  g_autoptr (GdkRGBA) rgba = NULL;

  g_object_get (button, "rgba", &rgba, NULL);
  return (CsColor) lroundf (255 * rgba->red) << 24 | (CsColor) lroundf (255 * rgba->green) << 16
         | (CsColor) lroundf (255 * rgba->blue) << 8 | 0xff;
}

static const char *
get_row_pattern (GtkWidget *child)
{
  return adw_preferences_row_get_title (
    ADW_PREFERENCES_ROW (gtk_widget_get_ancestor (child, ADW_TYPE_PREFERENCES_ROW)));
}

static void
row_color_cb (GtkWidget *button, GParamSpec *pspec, CsColorWindow *self)
{
  cs_color_settings_set (self->settings, get_row_pattern (button), get_button_color (button));
}

static void
remove_cb (GtkWidget *button, CsColorWindow *self)
{
  cs_color_settings_remove (self->settings, get_row_pattern (button));
}

static GtkWidget *
create_row (CsColorWindow *self, const CsColorOverride *override)
{
  AdwActionRow *row =
    g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title-lines", 2, NULL);
  GtkWidget *color_button = create_color_button (override->color);
  GtkWidget *remove_button =
    g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "has-frame", FALSE, "valign",
                  GTK_ALIGN_CENTER, "tooltip-text", _ ("Remove Color"), NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (remove_button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Remove Color"), -1);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), override->pattern);
  adw_action_row_add_suffix (row, color_button);
  adw_action_row_add_suffix (row, remove_button);
  g_signal_connect (color_button, "notify::rgba", G_CALLBACK (row_color_cb), self);
  g_signal_connect (remove_button, "clicked", G_CALLBACK (remove_cb), self);
  return GTK_WIDGET (row);
}

static void
list_overrides (CsColorWindow *self)
{
  g_autoptr (GPtrArray) overrides = cs_color_settings_load (self->settings);
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  for (guint i = 0; i < overrides->len; i++)
    gtk_list_box_append (self->list, create_row (self, g_ptr_array_index (overrides, i)));
  gtk_widget_set_sensitive (self->reset_button, overrides->len > 0);
}

static void
relist_cb (gpointer user_data)
{
  CsColorWindow *self = user_data;

  self->relist_id = 0;
  list_overrides (self);
}

/* The change may come from a button in one of the rows that are to be replaced. */
static void
settings_changed_cb (CsColorWindow *self)
{
  if (self->relist_id == 0)
    self->relist_id = g_idle_add_once (relist_cb, self);
}

static void
pattern_changed_cb (CsColorWindow *self)
{
  gtk_widget_set_sensitive (self->set_button, *gtk_editable_get_text (self->pattern_entry) != '\0');
}

static void
set_cb (CsColorWindow *self)
{
  if (gtk_widget_get_sensitive (self->set_button))
    cs_color_settings_set (self->settings, gtk_editable_get_text (self->pattern_entry),
                           get_button_color (adw_bin_get_child (self->color_bin)));
}

static void
reset_cb (CsColorWindow *self)
{
  g_settings_reset (self->settings, CS_COLORS_KEY);
}

static void
cs_color_window_dispose (GObject *object)
{
  CsColorWindow *self = CS_COLOR_WINDOW (object);

  g_clear_handle_id (&self->relist_id, g_source_remove);
  g_clear_object (&self->settings);

  G_OBJECT_CLASS (cs_color_window_parent_class)->dispose (object);
}

static void
cs_color_window_class_init (CsColorWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_color_window_dispose;

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  cs_class_set_template (klass, "colors/cs-color-window.ui");
  gtk_widget_class_bind_template_child (widget_class, CsColorWindow, pattern_entry);
  gtk_widget_class_bind_template_child (widget_class, CsColorWindow, color_bin);
  gtk_widget_class_bind_template_child (widget_class, CsColorWindow, set_button);
  gtk_widget_class_bind_template_child (widget_class, CsColorWindow, list);
  gtk_widget_class_bind_template_child (widget_class, CsColorWindow, reset_button);
  gtk_widget_class_bind_template_callback (widget_class, pattern_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, reset_cb);
  gtk_widget_class_bind_template_callback (widget_class, set_cb);
}

static void
cs_color_window_init (CsColorWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->settings = g_settings_new (APPLICATION_ID);
  cs_follow (self->settings, "changed::" CS_COLORS_KEY, settings_changed_cb, self);
  list_overrides (self);
}

void
cs_color_window_present (GtkWidget *parent, CsPageColors *colors, const char *procedure)
{
  CsColorWindow *self =
    g_object_new (CS_TYPE_COLOR_WINDOW, "transient-for", gtk_widget_get_root (parent), NULL);
  const CsPalette *palette = cs_get_current_palette ();
  CsColor color = palette->series[0];

  if (procedure != NULL)
    gtk_editable_set_text (self->pattern_entry, procedure);
  if (procedure != NULL && cs_page_colors_get (colors) != NULL)
    color = cs_procedure_colors_get (cs_page_colors_get (colors), procedure, palette);
  adw_bin_set_child (self->color_bin, create_color_button (color));
  gtk_window_present (GTK_WINDOW (self));
}
