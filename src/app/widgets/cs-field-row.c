#include "app/widgets/cs-field-row.h"

#include "app/widgets/cs-pane.h"

struct _CsFieldRow
{
  AdwPreferencesRow parent_instance;

  GtkLabel *title_label;
  GtkBox *field_box;
  GtkLabel *hint_label;
  GtkLabel *error_label;

  GtkWidget *field;
};

enum
{
  PROP_FIELD = 1,
  PROP_BUTTON,
  PROP_HINT,
};

G_DEFINE_FINAL_TYPE (CsFieldRow, cs_field_row, ADW_TYPE_PREFERENCES_ROW)

static void
cs_field_row_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  CsFieldRow *self = CS_FIELD_ROW (object);

  if (id == PROP_HINT)
    cs_label_show (self->hint_label, g_value_get_string (value));
  else if (id == PROP_BUTTON)
    gtk_box_append (self->field_box, g_value_get_object (value));
  else
    {
      self->field = g_value_get_object (value);
      gtk_box_prepend (self->field_box, self->field);
      gtk_label_set_mnemonic_widget (self->title_label, self->field);
      gtk_accessible_update_relation (GTK_ACCESSIBLE (self->field),
                                      GTK_ACCESSIBLE_RELATION_DESCRIBED_BY, self->hint_label,
                                      self->error_label, NULL, -1);
    }
}

static void
cs_field_row_class_init (CsFieldRowClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  const GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;

  object_class->set_property = cs_field_row_set_property;

  /* The list's own method would stop on the row, which does nothing. */
  widget_class->focus = GTK_WIDGET_CLASS (g_type_class_peek (GTK_TYPE_WIDGET))->focus;

  g_object_class_install_property (
    object_class, PROP_FIELD, g_param_spec_object ("field", NULL, NULL, GTK_TYPE_WIDGET, flags));
  g_object_class_install_property (
    object_class, PROP_BUTTON, g_param_spec_object ("button", NULL, NULL, GTK_TYPE_WIDGET, flags));
  g_object_class_install_property (object_class, PROP_HINT,
                                   g_param_spec_string ("hint", NULL, NULL, NULL, flags));

  cs_class_set_template (klass, "widgets/cs-field-row.ui");
  gtk_widget_class_bind_template_child (widget_class, CsFieldRow, title_label);
  gtk_widget_class_bind_template_child (widget_class, CsFieldRow, field_box);
  gtk_widget_class_bind_template_child (widget_class, CsFieldRow, hint_label);
  gtk_widget_class_bind_template_child (widget_class, CsFieldRow, error_label);
}

static void
cs_field_row_init (CsFieldRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
cs_field_show_error (gpointer field, const char *message)
{
  CsFieldRow *self = CS_FIELD_ROW (gtk_widget_get_ancestor (field, CS_TYPE_FIELD_ROW));
  g_autofree char *text = g_utf8_make_valid (message != NULL ? message : "", -1);

  gtk_label_set_text (self->error_label, text);
  gtk_widget_set_visible (GTK_WIDGET (self->error_label), message != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->hint_label),
                          message == NULL && *gtk_label_get_text (self->hint_label) != '\0');
  cs_widget_set_class (self->field, "error", message != NULL);
  gtk_accessible_update_state (
    GTK_ACCESSIBLE (self->field), GTK_ACCESSIBLE_STATE_INVALID,
    message != NULL ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE, -1);
}
