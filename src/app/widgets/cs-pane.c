#include "app/widgets/cs-pane.h"

#include "report/cs-text.h"

typedef struct
{
  GObject *state;
} CsPanePrivate;

enum
{
  PROP_STATE = 1,
};

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (CsPane, cs_pane, ADW_TYPE_BIN)

static CsPanePrivate *
get_private (gpointer self)
{
  return cs_pane_get_instance_private (self);
}

static void
cs_pane_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, get_private (object)->state);
}

static void
cs_pane_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  g_return_if_fail (get_private (object)->state == NULL);

  if (g_set_object (&get_private (object)->state, g_value_get_object (value)))
    g_object_notify_by_pspec (object, pspec);
}

static void
state_set_cb (CsPane *self)
{
  CS_PANE_GET_CLASS (self)->bind (self, get_private (self)->state);
}

static void
cs_pane_finalize (GObject *object)
{
  g_clear_object (&get_private (object)->state);

  G_OBJECT_CLASS (cs_pane_parent_class)->finalize (object);
}

static void
cs_pane_class_init (CsPaneClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = cs_pane_get_property;
  object_class->set_property = cs_pane_set_property;
  object_class->finalize = cs_pane_finalize;

  g_object_class_install_property (
    object_class, PROP_STATE,
    g_param_spec_object ("state", NULL, NULL, G_TYPE_OBJECT,
                         G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS));
}

static void
cs_pane_init (CsPane *self)
{
  /* In GTK 4.8, children that exist already would not see the first group that is added later. */
  gtk_widget_insert_action_group (GTK_WIDGET (self), "pane", NULL);
  g_signal_connect_after (self, "notify::state", G_CALLBACK (state_set_cb), NULL);
}

gpointer
cs_pane_new_inner (gpointer outer, const char *type_name)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new ();
  GtkWidget *pane = g_object_new (gtk_builder_get_type_from_name (builder, type_name), NULL);

  g_object_bind_property (outer, "state", pane, "state",
                          get_private (outer)->state != NULL ? G_BINDING_SYNC_CREATE
                                                             : G_BINDING_DEFAULT);
  return pane;
}

void
cs_class_set_template (gpointer widget_class, const char *name)
{
  g_autofree char *path = g_strconcat ("/io/github/callscope/Callscope/", name, NULL);

  gtk_widget_class_set_template_from_resource (widget_class, path);
}

gboolean
cs_bin_focus (GtkWidget *widget, GtkDirectionType direction)
{
  return gtk_widget_child_focus (adw_bin_get_child (ADW_BIN (widget)), direction);
}

void
cs_widget_set_class (gpointer widget, const char *css_class, gboolean is_set)
{
  if (is_set)
    gtk_widget_add_css_class (widget, css_class);
  else if (gtk_widget_has_css_class (widget, css_class))
    gtk_widget_remove_css_class (widget, css_class);
}

void
cs_widget_set_tooltip (gpointer widget, const char *text)
{
  if (g_strcmp0 (text, gtk_widget_get_tooltip_text (widget)) != 0)
    gtk_widget_set_tooltip_text (widget, text);
}

static gboolean
reveal_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  const gboolean is_laid_out = gtk_widget_get_width (widget) > 0 || !gtk_widget_get_mapped (widget);

  gtk_widget_set_opacity (widget, is_laid_out);
  return is_laid_out ? G_SOURCE_REMOVE : G_SOURCE_CONTINUE;
}

void
cs_widget_paint_after_layout (gpointer widget)
{
  gtk_widget_add_tick_callback (widget, reveal_cb, NULL, NULL);
}

void
cs_label_show (GtkLabel *label, const char *text)
{
  g_autofree char *printable = cs_text_dup_printable (text != NULL ? text : "");

  gtk_label_set_text (label, printable);
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
}

void
cs_box_empty (GtkBox *box)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (box))) != NULL)
    gtk_box_remove (box, child);
}
