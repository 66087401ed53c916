#include "app/export/cs-picture-row.h"

#include "app/widgets/cs-pane.h"
#include "report/cs-text.h"

struct _CsPictureRow
{
  AdwPreferencesRow parent_instance;

  GtkEntry *entry;
  GtkSwitch *toggle;
  GtkLabel *error_label;
};

enum
{
  PROP_DESCRIPTION = 1,
  PROP_PLACEHOLDER,
  PROP_FLAG,
  N_PROPS
};

G_DEFINE_FINAL_TYPE (CsPictureRow, cs_picture_row, ADW_TYPE_PREFERENCES_ROW)

static gboolean
is_flag (const CsPictureRow *self)
{
  return gtk_widget_get_visible (GTK_WIDGET (self->toggle));
}

static GtkWidget *
get_control (const CsPictureRow *self)
{
  return is_flag (self) ? GTK_WIDGET (self->toggle) : GTK_WIDGET (self->entry);
}

static void
changed_cb (CsPictureRow *self)
{
  g_signal_emit_by_name (self, "changed");
}

static gboolean
cs_picture_row_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (get_control (CS_PICTURE_ROW (widget)));
}

/* The row itself is no stop for the Tab key. */
static gboolean
cs_picture_row_focus (GtkWidget *widget, GtkDirectionType direction)
{
  return gtk_widget_get_focus_child (widget) == NULL && gtk_widget_grab_focus (widget);
}

static void
cs_picture_row_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  CsPictureRow *self = CS_PICTURE_ROW (object);

  switch (id)
    {
    case PROP_DESCRIPTION:
      gtk_widget_set_tooltip_text (GTK_WIDGET (self), g_value_get_string (value));
      break;
    case PROP_PLACEHOLDER:
      gtk_entry_set_placeholder_text (self->entry, g_value_get_string (value));
      break;
    case PROP_FLAG:
      gtk_widget_set_visible (GTK_WIDGET (self->toggle), g_value_get_boolean (value));
      gtk_widget_set_visible (GTK_WIDGET (self->entry), !g_value_get_boolean (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
cs_picture_row_class_init (CsPictureRowClass *klass)
{
  const GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GParamSpec *properties[N_PROPS] = {
    [PROP_DESCRIPTION] = g_param_spec_string ("description", NULL, NULL, NULL, flags),
    [PROP_PLACEHOLDER] = g_param_spec_string ("placeholder", NULL, NULL, NULL, flags),
    [PROP_FLAG] = g_param_spec_boolean ("flag", NULL, NULL, FALSE, flags | G_PARAM_CONSTRUCT_ONLY),
  };

  G_OBJECT_CLASS (klass)->set_property = cs_picture_row_set_property;
  widget_class->focus = cs_picture_row_focus;
  widget_class->grab_focus = cs_picture_row_grab_focus;
  for (guint id = 1; id < N_PROPS; id++)
    g_object_class_install_property (G_OBJECT_CLASS (klass), id, properties[id]);
  cs_class_add_signal (klass, "changed", G_TYPE_NONE);

  cs_class_set_template (klass, "export/cs-picture-row.ui");
  gtk_widget_class_bind_template_child (widget_class, CsPictureRow, entry);
  gtk_widget_class_bind_template_child (widget_class, CsPictureRow, toggle);
  gtk_widget_class_bind_template_child (widget_class, CsPictureRow, error_label);
  gtk_widget_class_bind_template_callback (widget_class, changed_cb);
}

static void
cs_picture_row_init (CsPictureRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

char *
cs_picture_row_dup_text (CsPictureRow *self)
{
  g_autofree char *text =
    g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry))));
  const gboolean is_given =
    is_flag (self) ? gtk_switch_get_active (self->toggle)
                   : *text != '\0' || gtk_entry_get_placeholder_text (self->entry) == NULL;

  return is_given ? g_steal_pointer (&text) : NULL;
}

void
cs_picture_row_set_text (CsPictureRow *self, const char *text)
{
  gtk_editable_set_text (GTK_EDITABLE (self->entry), text != NULL ? text : "");
}

void
cs_picture_row_add_unit (CsPictureRow *self, const char *symbol)
{
  AdwPreferencesRow *row = ADW_PREFERENCES_ROW (self);
  g_autofree char *title = g_strdup_printf ("%s (%s)", adw_preferences_row_get_title (row), symbol);

  if (*symbol != '\0')
    adw_preferences_row_set_title (row, title);
}

void
cs_picture_row_show_error (CsPictureRow *self, const GError *error)
{
  g_autofree char *sentence = error != NULL ? cs_error_dup_sentence (error) : NULL;

  cs_label_show (self->error_label, sentence);
  cs_widget_set_class (self->entry, "error", error != NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (get_control (self)),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  sentence != NULL ? sentence : "", -1);
  gtk_accessible_update_state (
    GTK_ACCESSIBLE (get_control (self)), GTK_ACCESSIBLE_STATE_INVALID,
    error != NULL ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE, -1);
}
