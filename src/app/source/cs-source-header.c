#include "app/source/cs-source-header.h"

#include <glib/gi18n.h>

#include "app/widgets/cs-pane.h"
#include "model/cs-display-name.h"
#include "report/cs-text.h"

#define SPACING 6

struct _CsSourceHeader
{
  GtkWidget parent_instance;

  GtkLabel *name_label;
  GtkWidget *find_button;
  GtkWidget *word_buttons;
  GtkToggleButton *definition_button;
  GtkToggleButton *call_site_button;
  GtkWidget *icon_buttons; /* they follow the two above */
};

G_DEFINE_FINAL_TYPE (CsSourceHeader, cs_source_header, GTK_TYPE_WIDGET)

static GtkRequestedSize
measure_child (gpointer child, GtkOrientation orientation)
{
  GtkRequestedSize size = { child };

  gtk_widget_measure (child, orientation, -1, &size.minimum_size, &size.natural_size, NULL, NULL);
  return size;
}

static int
get_width (gpointer child)
{
  return measure_child (child, GTK_ORIENTATION_HORIZONTAL).natural_size;
}

static int
get_width_with_words (const CsSourceHeader *self)
{
  return get_width (self->name_label) + get_width (self->find_button)
         + get_width (self->word_buttons) + 2 * SPACING;
}

static void
cs_source_header_measure (GtkWidget *widget,
                          GtkOrientation orientation,
                          int for_size,
                          int *minimum,
                          int *natural,
                          int *minimum_baseline,
                          int *natural_baseline)
{
  const CsSourceHeader *self = CS_SOURCE_HEADER (widget);

  *minimum = 0;
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    *minimum = measure_child (self->name_label, orientation).minimum_size
               + get_width (self->find_button) + get_width (self->icon_buttons) + 2 * SPACING;
  else
    for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
         child = gtk_widget_get_next_sibling (child))
      {
        const int height = measure_child (child, orientation).minimum_size;

        *minimum = MAX (*minimum, height);
      }

  *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? MAX (*minimum, get_width_with_words (self))
                                                       : *minimum;
}

/* Puts @child before @end, counted in the direction of reading, and returns the end for the next.
 */
static int
allocate_before (GtkWidget *widget, GtkWidget *child, int end, int width)
{
  const int x = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL
                  ? gtk_widget_get_width (widget) - end
                  : end - width;

  gtk_widget_size_allocate (child, &(GtkAllocation){ x, 0, width, gtk_widget_get_height (widget) },
                            -1);
  return end - width - SPACING;
}

static void
cs_source_header_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  const CsSourceHeader *self = CS_SOURCE_HEADER (widget);
  const gboolean has_words = width >= get_width_with_words (self);
  GtkWidget *places = has_words ? self->word_buttons : self->icon_buttons;
  int end;

  gtk_widget_set_child_visible (self->word_buttons, has_words);
  gtk_widget_set_child_visible (self->icon_buttons, !has_words);
  end = allocate_before (widget, places, width, get_width (places));
  end = allocate_before (widget, self->find_button, end, get_width (self->find_button));
  allocate_before (widget, GTK_WIDGET (self->name_label), end, end);
}

static void
definition_clicked_cb (CsSourceHeader *self)
{
  g_signal_emit_by_name (self, "place-chosen", FALSE);
}

static void
call_site_clicked_cb (CsSourceHeader *self)
{
  g_signal_emit_by_name (self, "place-chosen", TRUE);
}

static void
cs_source_header_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), CS_TYPE_SOURCE_HEADER);

  G_OBJECT_CLASS (cs_source_header_parent_class)->dispose (object);
}

static void
cs_source_header_class_init (CsSourceHeaderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_source_header_dispose;
  widget_class->measure = cs_source_header_measure;
  widget_class->size_allocate = cs_source_header_size_allocate;

  cs_class_add_signal (klass, "place-chosen", G_TYPE_BOOLEAN);

  cs_class_set_template (klass, "source/cs-source-header.ui");
  gtk_widget_class_bind_template_child (widget_class, CsSourceHeader, name_label);
  gtk_widget_class_bind_template_child (widget_class, CsSourceHeader, find_button);
  gtk_widget_class_bind_template_child (widget_class, CsSourceHeader, word_buttons);
  gtk_widget_class_bind_template_child (widget_class, CsSourceHeader, definition_button);
  gtk_widget_class_bind_template_child (widget_class, CsSourceHeader, call_site_button);
  gtk_widget_class_bind_template_child (widget_class, CsSourceHeader, icon_buttons);
  gtk_widget_class_bind_template_callback (widget_class, definition_clicked_cb);
  gtk_widget_class_bind_template_callback (widget_class, call_site_clicked_cb);
}

static void
cs_source_header_init (CsSourceHeader *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
cs_source_header_show_path (CsSourceHeader *self, const char *path)
{
  g_autofree char *name = path != NULL ? cs_path_dup_display_name (path) : NULL;
  g_autofree char *shown = name != NULL ? cs_text_dup_printable (name) : NULL;

  gtk_label_set_text (self->name_label, shown != NULL ? cs_path_get_base (shown) : _ ("Source"));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->name_label), shown);
}

void
cs_source_header_show_places (CsSourceHeader *self,
                              gboolean has_definition,
                              gboolean has_call_site,
                              gboolean at_call_site)
{
  gtk_widget_set_sensitive (GTK_WIDGET (self->definition_button), has_definition);
  gtk_widget_set_sensitive (GTK_WIDGET (self->call_site_button), has_call_site);
  gtk_toggle_button_set_active (at_call_site ? self->call_site_button : self->definition_button,
                                TRUE);
}

GtkToggleButton *
cs_source_header_get_find_button (const CsSourceHeader *self)
{
  return GTK_TOGGLE_BUTTON (self->find_button);
}
