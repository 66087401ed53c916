#include "app/tree/cs-breadcrumbs.h"

#include "report/cs-text.h"

#define N_NEAREST_CRUMBS 4
#define LONGEST_CRUMB 30

struct _CsBreadcrumbs
{
  GtkBox parent_instance;

  GtkBox *crumbs;

  CsPageState *state;
};

G_DEFINE_FINAL_TYPE (CsBreadcrumbs, cs_breadcrumbs, GTK_TYPE_BOX)

static void
prepend_separator (CsBreadcrumbs *self, const char *text)
{
  GtkWidget *label = gtk_label_new (text);

  gtk_widget_add_css_class (label, "dim-label");
  gtk_box_prepend (self->crumbs, label);
}

static void
prepend_crumb (CsBreadcrumbs *self, CsRow row)
{
  const CsScope scope = cs_view_get_scope (cs_page_state_get_view (self->state), row);
  g_autofree char *name = cs_scope_dup_short_name (&scope);
  GtkWidget *label =
    g_object_new (GTK_TYPE_LABEL, "label", name, "max-width-chars", LONGEST_CRUMB, "ellipsize",
                  row != CS_ROOT_ROW ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE,
                                    "focus-on-click", FALSE, "tooltip-text", name, "action-target",
                                    g_variant_new_uint32 (row), "action-name", "crumbs.zoom", NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  gtk_box_prepend (self->crumbs, button);
}

static void
update (CsBreadcrumbs *self)
{
  CsRow row = cs_page_state_get_zoom (self->state);
  GtkWidget *child;

  gtk_widget_set_visible (GTK_WIDGET (self), row != CS_ROOT_ROW);
  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self->crumbs))) != NULL)
    gtk_box_remove (self->crumbs, child);

  for (guint i = 0; i < N_NEAREST_CRUMBS && row != CS_ROOT_ROW; i++)
    {
      prepend_crumb (self, row);
      row = cs_view_get_parent (cs_page_state_get_view (self->state), row);
      prepend_separator (self, i + 1 == N_NEAREST_CRUMBS && row != CS_ROOT_ROW ? "› … ›" : "›");
    }
  prepend_crumb (self, CS_ROOT_ROW);
}

static void
zoom_cb (GtkWidget *widget, const char *action, GVariant *row)
{
  cs_page_state_zoom (CS_BREADCRUMBS (widget)->state, g_variant_get_uint32 (row));
}

static void
cs_breadcrumbs_finalize (GObject *object)
{
  g_clear_object (&CS_BREADCRUMBS (object)->state);

  G_OBJECT_CLASS (cs_breadcrumbs_parent_class)->finalize (object);
}

static void
cs_breadcrumbs_class_init (CsBreadcrumbsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_breadcrumbs_finalize;

  gtk_widget_class_install_action (widget_class, "crumbs.zoom", "u", zoom_cb);
  gtk_widget_class_set_css_name (widget_class, "breadcrumbs");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/io/github/callscope/Callscope/cs-breadcrumbs.ui");
  gtk_widget_class_bind_template_child (widget_class, CsBreadcrumbs, crumbs);
}

static void
cs_breadcrumbs_init (CsBreadcrumbs *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
cs_breadcrumbs_new (CsPageState *state)
{
  CsBreadcrumbs *self = g_object_new (CS_TYPE_BREADCRUMBS, NULL);

  self->state = g_object_ref (state);
  g_signal_connect_object (state, "zoom-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "view-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}
