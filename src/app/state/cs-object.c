#include "app/state/cs-object.h"

static void
get_field (GObject *object, guint offset, GValue *value, GParamSpec *pspec)
{
  if (G_VALUE_HOLDS_UINT (value))
    g_value_set_uint (value, G_STRUCT_MEMBER (guint, object, offset));
  else if (G_VALUE_HOLDS_BOOLEAN (value))
    g_value_set_boolean (value, G_STRUCT_MEMBER (gboolean, object, offset));
  else if (G_VALUE_HOLDS_POINTER (value))
    g_value_set_pointer (value, G_STRUCT_MEMBER (gpointer, object, offset));
  else
    g_value_set_object (value, G_STRUCT_MEMBER (gpointer, object, offset));
}

static GParamSpec *
new_param_spec (const char *name, GType type)
{
  if (type == G_TYPE_UINT)
    return g_param_spec_uint (name, NULL, NULL, 0, G_MAXUINT, 0, G_PARAM_READABLE);
  if (type == G_TYPE_BOOLEAN)
    return g_param_spec_boolean (name, NULL, NULL, FALSE, G_PARAM_READABLE);
  if (type == G_TYPE_POINTER)
    return g_param_spec_pointer (name, NULL, NULL, G_PARAM_READABLE);
  return g_param_spec_object (name, NULL, NULL, type, G_PARAM_READABLE);
}

void
cs_class_add_field (gpointer klass, const char *name, GType type, gsize offset)
{
  G_OBJECT_CLASS (klass)->get_property = get_field;
  g_object_class_install_property (klass, offset, new_param_spec (name, type));
}

void
cs_class_add_signal (gpointer klass, const char *name, GType parameter)
{
  g_signal_new (name, G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, parameter != G_TYPE_NONE, parameter);
}
