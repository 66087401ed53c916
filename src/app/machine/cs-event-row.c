#include "config.h"

#include "app/machine/cs-event-row.h"

#include <glib/gi18n.h>

#include "app/widgets/cs-pane.h"

struct _CsEventRow
{
  AdwBin parent_instance;

  GtkLabel *name;
  GtkLabel *origin;
  GtkLabel *description;
  GtkLabel *derivation;
  GtkLabel *availability;
};

G_DEFINE_FINAL_TYPE (CsEventRow, cs_event_row, ADW_TYPE_BIN)

static void
cs_event_row_class_init (CsEventRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  cs_class_set_template (klass, "machine/cs-event-row.ui");
  gtk_widget_class_bind_template_child (widget_class, CsEventRow, name);
  gtk_widget_class_bind_template_child (widget_class, CsEventRow, origin);
  gtk_widget_class_bind_template_child (widget_class, CsEventRow, description);
  gtk_widget_class_bind_template_child (widget_class, CsEventRow, derivation);
  gtk_widget_class_bind_template_child (widget_class, CsEventRow, availability);
}

static void
cs_event_row_init (CsEventRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
cs_event_row_set_event (CsEventRow *self, const CsEvent *event)
{
  g_autofree char *origin = cs_event_dup_origin (event);
  g_autofree char *derivation = g_strconcat ("=\u00a0", event->derivation, NULL);
  g_autofree char *obstacle = g_strdup_printf (_ ("Unavailable: %s"), event->obstacle);

  gtk_label_set_text (self->name, event->name);
  gtk_label_set_text (self->origin, origin);
  gtk_label_set_text (self->description, event->description);
  gtk_label_set_text (self->derivation, derivation);
  gtk_widget_set_visible (GTK_WIDGET (self->derivation), event->derivation[0] != '\0');
  gtk_label_set_text (self->availability, event->is_available ? _ ("Can be counted") : obstacle);
  gtk_widget_set_css_classes (
    GTK_WIDGET (self->availability),
    (const char *[]){ "caption", event->is_available ? "success" : "dim-label", NULL });
}
