#include "app/tree/cs-value-cell.h"

#include "analysis/spread/cs-view-spread.h"
#include "app/tree/cs-bar-painter.h"
#include "app/tree/cs-parts-legend.h"
#include "report/cs-cells.h"
#include "report/cs-numbers.h"

/* Room for "rank 12 thread 10". */
#define WORST_CHARS 16

struct _CsValueCell
{
  GtkWidget parent_instance;

  GtkWidget *bar;
  GtkWidget *value_text;
  GtkWidget *share_text;

  CsRowModel *rows;
  CsMetric *metric;
  const CsMetricFamily *family; /* NULL unless the metric has parts */
  CsRow row;
  double filled; /* from 0 to 1 */
  gboolean is_compact;
};

G_DEFINE_FINAL_TYPE (CsValueCell, cs_value_cell, GTK_TYPE_WIDGET)

static int
measure_child (GtkWidget *child, GtkOrientation orientation)
{
  int natural;

  gtk_widget_measure (child, orientation, -1, NULL, &natural, NULL, NULL);
  return natural;
}

static void
cs_value_cell_measure (GtkWidget *widget,
                       GtkOrientation orientation,
                       int for_size,
                       int *minimum,
                       int *natural,
                       int *minimum_baseline,
                       int *natural_baseline)
{
  CsValueCell *self = CS_VALUE_CELL (widget);

  *minimum = measure_child (self->value_text, orientation);
  *natural = *minimum;
  if (orientation == GTK_ORIENTATION_HORIZONTAL && !self->is_compact)
    *natural += measure_child (self->share_text, orientation);
}

/* GTK wants a child measured before each allocation. */
static void
place_child (GtkWidget *child, int x, int width, int height)
{
  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
  gtk_widget_size_allocate (child, &(GtkAllocation){ x, 0, width, height }, -1);
}

static void
cs_value_cell_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  CsValueCell *self = CS_VALUE_CELL (widget);
  const int share_width = measure_child (self->share_text, GTK_ORIENTATION_HORIZONTAL);
  /* Two runs side by side show their percentages together or not at all. */
  const gboolean share_fits =
    !(self->is_compact && cs_row_model_get_comparison (self->rows) != NULL)
    && width >= measure_child (self->value_text, GTK_ORIENTATION_HORIZONTAL) + share_width;

  place_child (self->bar, 0, (int) round (self->filled * width), height);
  place_child (self->value_text, 0, share_fits ? width - share_width : width, height);

  /* In a narrow column the bar alone tells the share. */
  gtk_widget_set_child_visible (self->share_text, share_fits);
  if (share_fits)
    place_child (self->share_text, width - share_width, share_width, height);
}

/* One tiny row that grew a thousandfold must not flatten all other percentages. */
static double
get_diverging_fraction (const CsValueCell *self)
{
  const CsComparison *comparison = cs_row_model_get_comparison (self->rows);
  const CsCost cost = cs_metric_get_info (self->metric)->cost;
  const gboolean is_growth =
    comparison != NULL
    && self->metric == cs_comparison_get_metric (comparison, CS_COMPARED_PERCENT, cost);
  const double fraction = cs_row_model_get_value (self->rows, self->row, self->metric)
                          / (is_growth ? 100 : cs_row_model_get_extent (self->rows, self->metric));

  return isfinite (fraction) ? fraction : 0;
}

static void
cs_value_cell_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  const CsValueCell *self = CS_VALUE_CELL (widget);

  if (self->family != NULL && self->row != CS_NO_ROW)
    cs_stacked_bar_snapshot (widget, snapshot, cs_row_model_get_view (self->rows), self->row,
                             self->family);
  if (cs_metric_get_info (self->metric)->is_signed && self->row != CS_NO_ROW)
    cs_diverging_bar_snapshot (widget, snapshot, get_diverging_fraction (self));
  GTK_WIDGET_CLASS (cs_value_cell_parent_class)->snapshot (widget, snapshot);
}

static gboolean
cs_value_cell_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_key, GtkTooltip *tooltip)
{
  const CsValueCell *self = CS_VALUE_CELL (widget);
  GtkWidget *legend =
    cs_parts_legend_new (cs_row_model_get_view (self->rows), self->row, self->family);

  gtk_tooltip_set_custom (tooltip, legend);
  return legend != NULL;
}

static void
cs_value_cell_dispose (GObject *object)
{
  CsValueCell *self = CS_VALUE_CELL (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_VALUE_CELL);
  g_clear_object (&self->rows);
  g_clear_object (&self->metric);

  G_OBJECT_CLASS (cs_value_cell_parent_class)->dispose (object);
}

static void
cs_value_cell_class_init (CsValueCellClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_value_cell_dispose;
  widget_class->measure = cs_value_cell_measure;
  widget_class->size_allocate = cs_value_cell_size_allocate;
  widget_class->snapshot = cs_value_cell_snapshot;
  widget_class->query_tooltip = cs_value_cell_query_tooltip;

  gtk_widget_class_set_css_name (widget_class, "valuecell");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/io/github/callscope/Callscope/cs-value-cell.ui");
  gtk_widget_class_bind_template_child (widget_class, CsValueCell, bar);
  gtk_widget_class_bind_template_child (widget_class, CsValueCell, value_text);
  gtk_widget_class_bind_template_child (widget_class, CsValueCell, share_text);
}

static void
cs_value_cell_init (CsValueCell *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static gboolean
is_awaited (const CsValueCell *self)
{
  return cs_metric_get_info (self->metric)->figure != CS_FIGURE_NONE
         && !cs_view_is_row_ready (cs_row_model_get_view (self->rows), self->row);
}

static void
update (CsValueCell *self)
{
  const CsView *view = cs_row_model_get_view (self->rows);
  g_autofree char *value_text = NULL;
  g_autofree char *share_text = NULL;
  const gboolean is_fold = cs_row_is_fold (self->row);
  double value;
  double share;

  if (self->row == CS_NO_ROW)
    return;

  value = cs_row_model_get_value (self->rows, self->row, self->metric);
  share = cs_view_to_share (view, value, self->metric);
  if (is_fold)
    value_text = cs_metric_dup_cell_text (self->metric, value);
  else
    value_text =
      is_awaited (self) ? g_strdup ("…") : cs_view_dup_cell_text (view, self->row, self->metric);
  if (share != 0)
    share_text = cs_format_share (share);
  gtk_inscription_set_text (GTK_INSCRIPTION (self->value_text), value_text);
  gtk_inscription_set_text (GTK_INSCRIPTION (self->share_text), share_text);

  if (is_fold || is_awaited (self) || cs_view_is_noise (view, self->row, self->metric))
    gtk_widget_add_css_class (self->value_text, "dim-label");
  else
    gtk_widget_remove_css_class (self->value_text, "dim-label");

  self->filled = share > 0 && self->family == NULL ? MIN (share, 1) : 0;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static void
forget_row (CsValueCell *self)
{
  cs_value_cell_show (self, CS_NO_ROW);
}

GtkWidget *
cs_value_cell_new (CsRowModel *rows, CsMetric *metric, const CsMetricFamily *family)
{
  CsValueCell *self = g_object_new (CS_TYPE_VALUE_CELL, NULL);

  self->rows = g_object_ref (rows);
  self->metric = g_object_ref (metric);
  self->family = family;
  self->row = CS_NO_ROW;
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), family != NULL);
  if (cs_metric_get_info (metric)->figure == CS_FIGURE_WORST)
    gtk_inscription_set_min_chars (GTK_INSCRIPTION (self->value_text), WORST_CHARS);
  g_signal_connect_object (rows, "rows-replaced", G_CALLBACK (forget_row), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (rows, "values-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  if (cs_metric_get_info (metric)->is_signed)
    g_signal_connect_object (rows, "items-changed", G_CALLBACK (gtk_widget_queue_draw), self,
                             G_CONNECT_SWAPPED);
  gtk_widget_set_visible (self->share_text, cs_metric_has_share (metric));
  return GTK_WIDGET (self);
}

void
cs_value_cell_set_compact (CsValueCell *self, gboolean is_compact)
{
  self->is_compact = is_compact;
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

void
cs_value_cell_show (CsValueCell *self, CsRow row)
{
  self->row = row;
  update (self);
}
