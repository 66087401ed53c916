#include "app/state/cs-page-state.h"
#include "app/widgets/cs-pane.h"
#include "report/cs-text.h"

#define N_NEAREST_CRUMBS 4
#define LONGEST_CRUMB 30

/* The way from the root to the zoomed row, with a button for each step. It shows only while the
 * page is zoomed. */
G_DECLARE_FINAL_TYPE (CsBreadcrumbs, cs_breadcrumbs, CS, BREADCRUMBS, CsPane)

struct _CsBreadcrumbs
{
  CsPane parent_instance;

  GtkBox *crumbs;

  CsPageState *state;
};

G_DEFINE_FINAL_TYPE (CsBreadcrumbs, cs_breadcrumbs, CS_TYPE_PANE)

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
  const CsScope scope = cs_view_get_scope (cs_cursor_get_view (self->state->cursor), row);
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
  CsRow row = cs_cursor_get_zoom (self->state->cursor);

  gtk_widget_set_visible (GTK_WIDGET (self), row != CS_ROOT_ROW);
  cs_box_empty (self->crumbs);

  for (guint i = 0; i < N_NEAREST_CRUMBS && row != CS_ROOT_ROW; i++)
    {
      prepend_crumb (self, row);
      row = cs_view_get_parent (cs_cursor_get_view (self->state->cursor), row);
      prepend_separator (self, i + 1 == N_NEAREST_CRUMBS && row != CS_ROOT_ROW ? "› … ›" : "›");
    }
  prepend_crumb (self, CS_ROOT_ROW);
}

static void
zoom_cb (GtkWidget *widget, const char *action, GVariant *row)
{
  cs_cursor_zoom (CS_BREADCRUMBS (widget)->state->cursor, g_variant_get_uint32 (row));
}

static void
cs_breadcrumbs_bind (CsPane *pane, GObject *state)
{
  CsBreadcrumbs *self = CS_BREADCRUMBS (pane);

  self->state = CS_PAGE_STATE (state);
  cs_follow (self->state->cursor, "notify::zoom", update, self);
  cs_follow (self->state->cursor, "notify::view", update, self);
  update (self);
}

static void
cs_breadcrumbs_class_init (CsBreadcrumbsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_breadcrumbs_bind;

  gtk_widget_class_install_action (widget_class, "crumbs.zoom", "u", zoom_cb);
  gtk_widget_class_set_css_name (widget_class, "breadcrumbs");
  cs_class_set_template (klass, "tree/cs-breadcrumbs.ui");
  gtk_widget_class_bind_template_child (widget_class, CsBreadcrumbs, crumbs);
}

static void
cs_breadcrumbs_init (CsBreadcrumbs *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
