#include "app/timeline/cs-position-row.h"

#include "app/widgets/cs-pane.h"
#include "report/cs-text.h"
#include "report/timeline/cs-trace-words.h"

#define MAX_NAME_WIDTH 200

struct _CsPositionRow
{
  GtkListBoxRow parent_instance;

  GtkLabel *name_label;
  GtkLabel *detail_label;

  char *name;
  CsTracePosition *position;
};

static guint remove_signal;

G_DEFINE_FINAL_TYPE (CsPositionRow, cs_position_row, GTK_TYPE_LIST_BOX_ROW)

static void
remove_cb (CsPositionRow *self)
{
  g_signal_emit (self, remove_signal, 0);
}

static void
show_detail (CsPositionRow *self, const char *text)
{
  gtk_label_set_text (self->detail_label, text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  gtk_label_get_text (self->name_label),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

static void
cs_position_row_finalize (GObject *object)
{
  CsPositionRow *self = CS_POSITION_ROW (object);

  g_clear_pointer (&self->name, g_free);
  g_clear_pointer (&self->position, cs_trace_position_free);

  G_OBJECT_CLASS (cs_position_row_parent_class)->finalize (object);
}

static void
cs_position_row_class_init (CsPositionRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_position_row_finalize;

  remove_signal = g_signal_new ("remove", CS_TYPE_POSITION_ROW, G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION,
                                0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_add_binding_signal (widget_class, GDK_KEY_Delete, 0, "remove", NULL);
  gtk_widget_class_add_binding_signal (widget_class, GDK_KEY_KP_Delete, 0, "remove", NULL);

  cs_class_set_template (klass, "timeline/cs-position-row.ui");
  gtk_widget_class_bind_template_child (widget_class, CsPositionRow, name_label);
  gtk_widget_class_bind_template_child (widget_class, CsPositionRow, detail_label);
  gtk_widget_class_bind_template_callback (widget_class, remove_cb);
}

static void
cs_position_row_init (CsPositionRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
cs_position_row_new (const char *name,
                     GVariant *stored,
                     const CsTrace *trace,
                     const char *fingerprint)
{
  CsPositionRow *self = g_object_new (CS_TYPE_POSITION_ROW, NULL);
  g_autofree char *printable = cs_text_dup_printable (name);
  g_autofree char *title = cs_text_dup_fitted (printable, MAX_NAME_WIDTH);
  g_autoptr (GError) error = NULL;

  self->name = g_strdup (name);
  self->position = cs_trace_position_parse (stored, trace, fingerprint, &error);
  gtk_label_set_text (self->name_label, title);
  if (self->position != NULL)
    {
      g_autofree char *detail =
        cs_trace_part_dup_description (trace, self->position->n_tracks, self->position->range);

      show_detail (self, detail);
    }
  else
    {
      cs_position_row_set_error (self, error);
    }
  return GTK_WIDGET (self);
}

const char *
cs_position_row_get_name (const CsPositionRow *self)
{
  return self->name;
}

const CsTracePosition *
cs_position_row_get_position (const CsPositionRow *self)
{
  return self->position;
}

void
cs_position_row_set_error (CsPositionRow *self, const GError *error)
{
  g_clear_pointer (&self->position, cs_trace_position_free);
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (self), FALSE);
  gtk_widget_add_css_class (GTK_WIDGET (self->name_label), "dim-label");
  gtk_widget_remove_css_class (GTK_WIDGET (self->detail_label), "dim-label");
  gtk_widget_add_css_class (GTK_WIDGET (self->detail_label), "warning");
  show_detail (self, error->message);
}
