#include "config.h"

#include "app/shell/cs-preferences-window.h"

#include <glib/gi18n.h>

#include "app/widgets/cs-pane.h"

struct _CsPreferencesWindow
{
  AdwWindow parent_instance;

  GtkAdjustment *text_size;
  GtkDropDown *table_font;
  GtkDropDown *source_font;
  GtkEntry *editor_entry;

  GSettings *settings;
};

G_DEFINE_FINAL_TYPE (CsPreferencesWindow, cs_preferences_window, ADW_TYPE_WINDOW)

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_utf8_collate (*(const char *const *) a, *(const char *const *) b);
}

/* The first stands for the empty setting. @chosen is listed even if it is no longer installed. */
static GtkStringList *
list_families (GtkWidget *widget, const char *chosen, gboolean only_monospace)
{
  GListModel *families =
    G_LIST_MODEL (pango_context_get_font_map (gtk_widget_get_pango_context (widget)));
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  for (guint i = 0; i < g_list_model_get_n_items (families); i++)
    {
      g_autoptr (PangoFontFamily) family = g_list_model_get_item (families, i);

      if (!only_monospace || pango_font_family_is_monospace (family))
        g_ptr_array_add (names, g_strdup (pango_font_family_get_name (family)));
    }
  if (*chosen != '\0' && !g_ptr_array_find_with_equal_func (names, chosen, g_str_equal, NULL))
    g_ptr_array_add (names, g_strdup (chosen));
  g_ptr_array_sort (names, compare_names);
  g_ptr_array_insert (names, 0, g_strdup (_ ("System Font")));
  return gtk_string_list_new ((const char *const *) names->pdata);
}

static gboolean
find_family_cb (GValue *position, GVariant *setting, gpointer families)
{
  g_value_set_uint (position, 0);
  for (guint i = 1; i < g_list_model_get_n_items (families); i++)
    if (g_str_equal (gtk_string_list_get_string (families, i),
                     g_variant_get_string (setting, NULL)))
      g_value_set_uint (position, i);
  return TRUE;
}

static GVariant *
name_family_cb (const GValue *position, const GVariantType *type, gpointer families)
{
  const guint index = g_value_get_uint (position);
  const char *name = index > 0 ? gtk_string_list_get_string (families, index) : NULL;

  return g_variant_new_string (name != NULL ? name : "");
}

static void
offer_families (CsPreferencesWindow *self,
                GtkDropDown *chooser,
                const char *key,
                gboolean only_monospace)
{
  g_autofree char *chosen = g_settings_get_string (self->settings, key);
  GtkStringList *families = list_families (GTK_WIDGET (self), chosen, only_monospace);

  gtk_drop_down_set_model (chooser, G_LIST_MODEL (families));
  g_settings_bind_with_mapping (self->settings, key, chooser, "selected", G_SETTINGS_BIND_DEFAULT,
                                find_family_cb, name_family_cb, families, g_object_unref);
}

static void
cs_preferences_window_dispose (GObject *object)
{
  g_clear_object (&CS_PREFERENCES_WINDOW (object)->settings);

  G_OBJECT_CLASS (cs_preferences_window_parent_class)->dispose (object);
}

static void
cs_preferences_window_class_init (CsPreferencesWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_preferences_window_dispose;

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  cs_class_set_template (klass, "shell/cs-preferences-window.ui");
  gtk_widget_class_bind_template_child (widget_class, CsPreferencesWindow, text_size);
  gtk_widget_class_bind_template_child (widget_class, CsPreferencesWindow, table_font);
  gtk_widget_class_bind_template_child (widget_class, CsPreferencesWindow, source_font);
  gtk_widget_class_bind_template_child (widget_class, CsPreferencesWindow, editor_entry);
}

static void
cs_preferences_window_init (CsPreferencesWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->settings = g_settings_new (APPLICATION_ID);
  g_settings_bind (self->settings, "text-size", self->text_size, "value", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (self->settings, "editor-command", self->editor_entry, "text",
                   G_SETTINGS_BIND_DEFAULT);
  offer_families (self, self->table_font, "table-font", FALSE);
  offer_families (self, self->source_font, "source-font", TRUE);
}

void
cs_preferences_window_present (GtkWindow *parent)
{
  gtk_window_present (g_object_new (CS_TYPE_PREFERENCES_WINDOW, "transient-for", parent, NULL));
}
