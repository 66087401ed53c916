#include "app/tree/cs-value-cell.h"

#include <adwaita.h>

#include "analysis/spread/cs-view-spread.h"
#include "app/tree/cs-parts-legend.h"
#include "app/widgets/cs-drawing.h"
#include "report/cs-cells.h"
#include "report/cs-numbers.h"

#define VALUE_CHARS 8
#define WORST_CHARS 16 /* for "rank 12 thread 10" */
#define SHARE_CHARS 7
#define SHARE_SCALE 0.9
#define TEXT_MARGIN 5

/* Bars run below the text, where their edges cannot pass for a sign or cut a digit. */
#define BAR_HEIGHT 3
#define STACK_HEIGHT 4
#define BAR_OPACITY 0.7F

/* Parts can be told apart without their colours. */
#define PART_GAP 1.0F

/* What the style sheets put around a cell: two margins and a border. */
#define CELL_MARGINS 7

/* Blue and orange, which every kind of colour vision tells apart. */
#define SAVING_COLOR 0
#define GROWTH_COLOR 1

struct _CsValueCell
{
  CsTableCell parent_instance;

  CsValueFormat format;
  double value;
  double share;
  char *value_text;
  char *share_text;
  gboolean is_dim;
};

G_DEFINE_FINAL_TYPE (CsValueCell, cs_value_cell, CS_TYPE_TABLE_CELL)

static int
measure_chars (CsTextSize size, double n_chars)
{
  return (int) ceil (n_chars * size.char_width / PANGO_SCALE) + TEXT_MARGIN;
}

static int
measure_value (const CsMetric *metric, CsTextSize size)
{
  return measure_chars (size, cs_metric_get_info (metric)->figure == CS_FIGURE_WORST ? WORST_CHARS
                                                                                     : VALUE_CHARS);
}

static int
measure_share (const CsMetric *metric, CsTextSize size)
{
  return cs_metric_has_share (metric) ? measure_chars (size, SHARE_CHARS * SHARE_SCALE) : 0;
}

void
cs_value_format_measure (const CsValueFormat *format, GtkWidget *table, int *least, int *natural)
{
  const CsTextSize size = cs_table_measure_text (table);

  *least = measure_value (format->metric, size) + CELL_MARGINS;
  *natural = *least + (format->is_compact ? 0 : measure_share (format->metric, size));
}

/* In a narrow column the bar alone tells the share. A cell that is not visible may have no width
 * yet. */
static gboolean
shows_share (CsValueCell *self)
{
  const CsMetric *metric = self->format.metric;
  const int width = gtk_widget_get_width (GTK_WIDGET (self));
  const CsTextSize size = cs_table_cell_get_text_size (CS_TABLE_CELL (self));

  return metric != NULL && cs_metric_has_share (metric)
         && !(self->format.is_compact && self->format.traits.is_paired)
         && (width == 0 || width >= measure_value (metric, size) + measure_share (metric, size));
}

static void
update_label (CsValueCell *self)
{
  cs_table_cell_set_label (CS_TABLE_CELL (self), self->value_text,
                           shows_share (self) ? self->share_text : NULL);
}

static void
cs_value_cell_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  update_label (CS_VALUE_CELL (widget));
}

/* That of libadwaita's "dim-label", a class that would have GTK restyle every cell in a sort. */
static float
get_opacity (const CsValueCell *self)
{
  if (!self->is_dim)
    return 1;
  return adw_style_manager_get_high_contrast (adw_style_manager_get_default ()) ? 0.9F : 0.55F;
}

static void
draw_parts (CsValueCell *self, GtkSnapshot *snapshot, float width, float height)
{
  g_autoptr (GArray) segments = cs_view_list_bar_segments (
    cs_table_cell_get_listing (CS_TABLE_CELL (self))->outline.view,
    cs_table_cell_get_entry (CS_TABLE_CELL (self)).row, self->format.traits.family);
  float x = 0;

  for (guint i = 0; i < segments->len; i++)
    {
      const CsBarSegment *segment = &g_array_index (segments, CsBarSegment, i);
      const GdkRGBA color = cs_get_series_color (segment->part, get_opacity (self));
      const float length = (float) segment->width * width;
      const float painted = length > 2 * PART_GAP ? length - PART_GAP : length;

      gtk_snapshot_append_color (
        snapshot, &color, &GRAPHENE_RECT_INIT (x, height - STACK_HEIGHT, painted, STACK_HEIGHT));
      x += length;
    }
}

static void
draw_diverging_bar (const CsValueCell *self, GtkSnapshot *snapshot, float middle, float height)
{
  const double fraction = self->value / self->format.traits.full_bar;
  const GdkRGBA color =
    cs_get_series_color (fraction > 0 ? GROWTH_COLOR : SAVING_COLOR, get_opacity (self));
  const float length = isfinite (fraction) ? (float) MIN (fabs (fraction), 1) * middle : 0;

  gtk_snapshot_append_color (snapshot, &color,
                             &GRAPHENE_RECT_INIT (fraction > 0 ? middle : middle - length,
                                                  height - BAR_HEIGHT, length, BAR_HEIGHT));
}

static void
draw_text (CsValueCell *self, GtkSnapshot *snapshot, const char *text, double scale, int end)
{
  g_autoptr (PangoLayout) layout = NULL;

  if (*text == '\0')
    return;

  layout = cs_table_cell_lay_out (CS_TABLE_CELL (self), text, scale, MAX (end - TEXT_MARGIN, 0));
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_alignment (layout, PANGO_ALIGN_RIGHT);
  cs_table_cell_draw_text (CS_TABLE_CELL (self), snapshot, layout, 0,
                           MIN (scale < 1 ? 0.7F : 1, get_opacity (self)));
}

static void
cs_value_cell_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CsValueCell *self = CS_VALUE_CELL (widget);
  const int width = gtk_widget_get_width (widget);
  const float height = (float) gtk_widget_get_height (widget);
  const float filled = self->share > 0 ? (float) round (MIN (self->share, 1) * width) : 0;
  const GdkRGBA color = cs_get_accent_color (BAR_OPACITY * get_opacity (self));

  if (self->format.metric == NULL)
    return;

  if (self->format.traits.family != NULL)
    draw_parts (self, snapshot, (float) width, height);
  else if (filled > 0)
    gtk_snapshot_append_color (snapshot, &color,
                               &GRAPHENE_RECT_INIT (0, height - BAR_HEIGHT, filled, BAR_HEIGHT));
  if (cs_metric_get_info (self->format.metric)->is_signed)
    draw_diverging_bar (self, snapshot, floorf ((float) width / 2), height);

  if (shows_share (self))
    draw_text (self, snapshot, self->share_text, SHARE_SCALE, width);
  draw_text (
    self, snapshot, self->value_text, 1,
    shows_share (self)
      ? width
          - measure_share (self->format.metric, cs_table_cell_get_text_size (CS_TABLE_CELL (self)))
      : width);
}

static gboolean
cs_value_cell_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_key, GtkTooltip *tooltip)
{
  GtkWidget *legend = cs_parts_legend_new (
    cs_table_cell_get_listing (CS_TABLE_CELL (widget))->outline.view,
    cs_table_cell_get_entry (CS_TABLE_CELL (widget)).row,
    CS_VALUE_CELL (widget)->format.traits.family, CS_VALUE_CELL (widget)->format.styles);

  gtk_tooltip_set_custom (tooltip, legend);
  return legend != NULL;
}

static void
cs_value_cell_finalize (GObject *object)
{
  g_free (CS_VALUE_CELL (object)->value_text);
  g_free (CS_VALUE_CELL (object)->share_text);

  G_OBJECT_CLASS (cs_value_cell_parent_class)->finalize (object);
}

static void
cs_value_cell_class_init (CsValueCellClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_value_cell_finalize;
  widget_class->size_allocate = cs_value_cell_size_allocate;
  widget_class->snapshot = cs_value_cell_snapshot;
  widget_class->query_tooltip = cs_value_cell_query_tooltip;

  gtk_widget_class_set_css_name (widget_class, "valuecell");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LABEL);
}

static void
cs_value_cell_init (CsValueCell *self)
{
  gtk_widget_add_css_class (GTK_WIDGET (self), "numeric");
}

void
cs_value_cell_show (CsValueCell *self,
                    CsListing *listing,
                    guint position,
                    const CsValueFormat *format)
{
  const CsView *view = listing->outline.view;
  const CsMetric *metric = format->metric;
  const CsRow row = cs_listing_get (listing, position).row;
  const gboolean is_fold = cs_row_is_fold (row);
  const gboolean is_root_self =
    row == CS_ROOT_ROW && cs_metric_get_info (metric)->cost == CS_COST_EXCLUSIVE;
  const gboolean is_awaited =
    !is_fold && cs_view_reads_figures (view, metric) && !cs_view_is_row_ready (view, row);

  cs_table_cell_set_entry (CS_TABLE_CELL (self), listing, position);
  self->format = *format;
  if (is_fold || is_root_self)
    self->format.traits.family = NULL;
  self->value =
    is_root_self && format->repeats_total ? NAN : cs_listing_get_value (listing, row, metric);
  self->share = is_root_self ? NAN : cs_view_to_share (view, self->value, metric);

  g_free (self->value_text);
  g_free (self->share_text);
  if (is_fold || (is_root_self && format->repeats_total))
    self->value_text = cs_view_dup_value_text (view, metric, self->value);
  else
    self->value_text = is_awaited ? g_strdup ("…") : cs_view_dup_cell_text (view, row, metric);
  self->share_text = self->share != 0 ? cs_format_share (self->share) : g_strdup ("");

  self->is_dim = is_fold || is_awaited || cs_view_is_noise (view, row, metric);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), self->format.traits.family != NULL);
  update_label (self);
}

gboolean
cs_value_cell_is_dim (const CsValueCell *self)
{
  return self->is_dim;
}
