#include "app/widgets/cs-pane.h"

/* The buttons that maximize and hide the side pane named by the property "pane". */
G_DECLARE_FINAL_TYPE (CsPaneButtons, cs_pane_buttons, CS, PANE_BUTTONS, GtkBox)

struct _CsPaneButtons
{
  GtkBox parent_instance;

  GtkActionable *maximize_button;
  GtkActionable *hide_button;
};

G_DEFINE_FINAL_TYPE (CsPaneButtons, cs_pane_buttons, GTK_TYPE_BOX)

static void
cs_pane_buttons_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  const CsPaneButtons *self = CS_PANE_BUTTONS (object);
  g_autofree char *action = g_strconcat ("profile.show-", g_value_get_string (value), NULL);

  gtk_actionable_set_action_target (self->maximize_button, "s", g_value_get_string (value));
  gtk_actionable_set_action_name (self->maximize_button, "profile.maximize");
  gtk_actionable_set_action_name (self->hide_button, action);
}

static void
cs_pane_buttons_class_init (CsPaneButtonsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->set_property = cs_pane_buttons_set_property;

  g_object_class_install_property (
    G_OBJECT_CLASS (klass), 1,
    g_param_spec_string ("pane", NULL, NULL, NULL, G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  cs_class_set_template (klass, "widgets/cs-pane-buttons.ui");
  gtk_widget_class_bind_template_child (widget_class, CsPaneButtons, maximize_button);
  gtk_widget_class_bind_template_child (widget_class, CsPaneButtons, hide_button);
}

static void
cs_pane_buttons_init (CsPaneButtons *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
