#include "app/threads/cs-thread-figures.h"

#include <glib/gi18n.h>

#include "app/widgets/cs-pane.h"
#include "report/charts/cs-thread-words.h"

struct _CsThreadFigures
{
  GtkBox parent_instance;

  GtkLabel *count_label;
  GtkLabel *imbalance_label;
  GtkLabel *range_label;
};

G_DEFINE_FINAL_TYPE (CsThreadFigures, cs_thread_figures, GTK_TYPE_BOX)

static void
cs_thread_figures_class_init (CsThreadFiguresClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  cs_class_set_template (klass, "threads/cs-thread-figures.ui");
  gtk_widget_class_bind_template_child (widget_class, CsThreadFigures, count_label);
  gtk_widget_class_bind_template_child (widget_class, CsThreadFigures, imbalance_label);
  gtk_widget_class_bind_template_child (widget_class, CsThreadFigures, range_label);
}

static void
cs_thread_figures_init (CsThreadFigures *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
cs_thread_figures_show (CsThreadFigures *self, const CsThreadValues *values)
{
  g_autofree char *count_text = cs_thread_values_dup_count_text (values);
  g_autofree char *range = cs_thread_values_dup_range (values);
  g_autofree char *imbalance = cs_thread_values_dup_imbalance (values);
  const gboolean is_negligible = cs_thread_values_is_negligible (values);

  gtk_label_set_text (self->count_label, count_text);
  gtk_label_set_text (self->range_label, range);
  gtk_label_set_text (self->imbalance_label, imbalance != NULL ? imbalance : "");
  gtk_widget_set_css_classes (GTK_WIDGET (self->imbalance_label),
                              (const char *[]){ is_negligible ? "dim-label" : NULL, NULL });
  cs_widget_set_tooltip (
    self->imbalance_label,
    is_negligible
      ? _ ("The maximum divided by the mean. This row has so little of the total that it "
           "may be sampling noise.")
      : _ ("The maximum divided by the mean. An even spread gives 1."));
}
