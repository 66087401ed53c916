#include "app/columns/cs-metric-row.h"

#include "app/widgets/cs-pane.h"
#include "report/cs-metric-words.h"
#include "report/cs-numbers.h"

struct _CsMetricRow
{
  GtkBox parent_instance;

  GtkCheckButton *check;
  GtkLabel *title;
  GtkLabel *total;

  CsPageState *state;
  CsMetric *metric;
};

G_DEFINE_FINAL_TYPE (CsMetricRow, cs_metric_row, GTK_TYPE_BOX)

static void
update_check (CsMetricRow *self)
{
  gtk_check_button_set_active (self->check,
                               cs_column_set_is_requested (self->state->columns, self->metric));
}

static void
cs_metric_row_finalize (GObject *object)
{
  CsMetricRow *self = CS_METRIC_ROW (object);

  g_clear_object (&self->state);
  g_clear_object (&self->metric);

  G_OBJECT_CLASS (cs_metric_row_parent_class)->finalize (object);
}

static void
check_toggled_cb (CsMetricRow *self)
{
  cs_column_set_request (self->state->columns, self->metric,
                         gtk_check_button_get_active (self->check));
}

static void
cs_metric_row_class_init (CsMetricRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_metric_row_finalize;

  cs_class_set_template (klass, "columns/cs-metric-row.ui");
  gtk_widget_class_bind_template_child (widget_class, CsMetricRow, check);
  gtk_widget_class_bind_template_child (widget_class, CsMetricRow, title);
  gtk_widget_class_bind_template_child (widget_class, CsMetricRow, total);
  gtk_widget_class_bind_template_callback (widget_class, check_toggled_cb);
}

static void
cs_metric_row_init (CsMetricRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
cs_metric_row_new (CsPageState *state)
{
  CsMetricRow *self = g_object_new (CS_TYPE_METRIC_ROW, NULL);

  self->state = g_object_ref (state);
  cs_follow (state->loader, "notify::query", update_check, self);
  return GTK_WIDGET (self);
}

void
cs_metric_row_show (CsMetricRow *self, CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);
  g_autofree char *title = cs_page_state_dup_title (self->state, metric);
  g_autofree char *total = cs_format_value (cs_metric_get_total (metric), info->unit);
  g_autofree char *tooltip = cs_metric_dup_tooltip (metric);

  g_set_object (&self->metric, metric);
  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->total, cs_metric_is_empty (metric) ? "" : total);
  cs_widget_set_tooltip (self, tooltip);
  update_check (self);
}
