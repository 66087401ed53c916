#include "app/inspector/cs-sheet-row.h"

#include <glib/gi18n.h>

#include "analysis/spread/cs-view-spread.h"
#include "app/widgets/cs-drawing.h"
#include "app/widgets/cs-pane.h"
#include "report/cs-cells.h"
#include "report/cs-numbers.h"

/* Widths are in digits, so that they follow the size of the text. */
#define MARK_WIDTH 2.8
#define INDENT_WIDTH 1.6
#define GAP_WIDTH 1.2
#define LEAST_LABEL_WIDTH 22
#define USUAL_LABEL_WIDTH 32
#define PERCENT_WIDTH 6.5
#define WIDEST_BREAKDOWN 34

#define DIM 0.66F

static const double cell_widths[CS_N_SHEET_CELLS] = { 14, 9, 9, 7.5, 9.5 };

static const char *const cell_titles[CS_N_SHEET_CELLS] = {
  N_ ("Breakdown"), N_ ("Total"), N_ ("Self"), N_ ("Share"), N_ ("Imbalance"),
};

struct _CsSheetRow
{
  GtkWidget parent_instance;

  guint cells;
  char *label;
  char *texts[CS_N_SHEET_CELLS];
  guint strong_cells; /* those that are columns of the table */
  guint dim_cells;
  guint depth;
  gboolean is_metric;
  gboolean is_blank;
  double fraction;
  guint part;
};

/* Each cell lies between its edge and the next. */
typedef struct
{
  double digit;
  double edges[CS_N_SHEET_CELLS + 1];
} Geometry;

G_DEFINE_FINAL_TYPE (CsSheetRow, cs_sheet_row, GTK_TYPE_WIDGET)

static gboolean
has_bit (guint cells, CsSheetCell cell)
{
  return (cells & (1U << cell)) != 0;
}

static void
measure_digit (CsSheetRow *self, int *width, int *height)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), "0");

  pango_layout_get_pixel_size (layout, width, height);
}

/* A title's letters are at most about as wide as a digit. */
static double
get_cell_width (CsSheetCell cell)
{
  return MAX (cell_widths[cell], GAP_WIDTH + (double) g_utf8_strlen (_ (cell_titles[cell]), -1));
}

static Geometry
lay_out (CsSheetRow *self)
{
  static const CsSheetCell dispensable[] = { CS_SHEET_IMBALANCE, CS_SHEET_SHARE,
                                             CS_SHEET_BREAKDOWN };
  double widths[CS_N_SHEET_CELLS];
  Geometry geometry;
  double label_width;
  int digit;

  measure_digit (self, &digit, NULL);
  geometry.digit = MAX (digit, 1);
  geometry.edges[CS_N_SHEET_CELLS] = gtk_widget_get_width (GTK_WIDGET (self));
  label_width = geometry.edges[CS_N_SHEET_CELLS] / geometry.digit;
  for (CsSheetCell cell = 0; cell < CS_N_SHEET_CELLS; cell++)
    {
      widths[cell] = has_bit (self->cells, cell) ? get_cell_width (cell) : 0;
      label_width -= widths[cell];
    }
  for (gsize i = 0; i < G_N_ELEMENTS (dispensable) && label_width < LEAST_LABEL_WIDTH; i++)
    {
      label_width += widths[dispensable[i]];
      widths[dispensable[i]] = 0;
    }
  if (widths[CS_SHEET_BREAKDOWN] > 0)
    widths[CS_SHEET_BREAKDOWN] = MIN (
      widths[CS_SHEET_BREAKDOWN] + MAX (label_width - USUAL_LABEL_WIDTH, 0) / 2, WIDEST_BREAKDOWN);

  for (CsSheetCell cell = CS_N_SHEET_CELLS; cell-- > 0;)
    geometry.edges[cell] = round (geometry.edges[cell + 1] - widths[cell] * geometry.digit);
  return geometry;
}

typedef struct
{
  double start;
  double end;
  PangoAlignment alignment;
  GdkRGBA color;
  gboolean is_strong;
} Style;

static void
draw_text (CsSheetRow *self, GtkSnapshot *snapshot, const char *text, Style style)
{
  g_autoptr (PangoLayout) layout = NULL;
  g_autoptr (PangoAttrList) attributes = NULL;
  int height;

  if (text == NULL || *text == '\0' || style.end <= style.start)
    return;

  layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  attributes = pango_attr_list_new ();
  if (style.is_strong || !self->is_metric)
    pango_attr_list_insert (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  if (!self->is_metric)
    pango_attr_list_insert (attributes, pango_attr_scale_new (0.85));
  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_width (layout, pango_units_from_double (style.end - style.start));
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_set_alignment (layout, style.alignment);
  pango_layout_get_pixel_size (layout, NULL, &height);

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (
    snapshot, &GRAPHENE_POINT_INIT (
                (float) round (style.start),
                floorf ((float) (gtk_widget_get_height (GTK_WIDGET (self)) - height) / 2)));
  gtk_snapshot_append_layout (snapshot, layout, &style.color);
  gtk_snapshot_restore (snapshot);
}

static void
draw_bar (CsSheetRow *self, GtkSnapshot *snapshot, double start, double end)
{
  const float height = (float) gtk_widget_get_height (GTK_WIDGET (self));
  const GdkRGBA track = cs_widget_get_text_color (GTK_WIDGET (self), 0.08F);
  const GdkRGBA color =
    self->part != CS_NO_PART ? cs_get_series_color (self->part, 1) : cs_get_accent_color (1);
  graphene_rect_t bar = GRAPHENE_RECT_INIT ((float) round (start), roundf (height / 4),
                                            (float) round (end - start), roundf (height / 2));

  gtk_snapshot_append_color (snapshot, &track, &bar);
  bar.size.width = ceilf (bar.size.width * (float) CLAMP (self->fraction, 0, 1));
  gtk_snapshot_append_color (snapshot, &color, &bar);
}

static void
draw_cell (CsSheetRow *self, GtkSnapshot *snapshot, const Geometry *geometry, CsSheetCell cell)
{
  const double gap = GAP_WIDTH * geometry->digit;
  Style style = {
    geometry->edges[cell],
    geometry->edges[cell + 1] - gap,
    PANGO_ALIGN_RIGHT,
    cs_widget_get_text_color (GTK_WIDGET (self), has_bit (self->dim_cells, cell) ? DIM : 1),
    has_bit (self->strong_cells, cell),
  };

  if (style.end <= style.start)
    return;

  if (cell == CS_SHEET_BREAKDOWN && !self->is_metric)
    style.alignment = PANGO_ALIGN_LEFT;
  if (cell == CS_SHEET_BREAKDOWN && !isnan (self->fraction))
    draw_bar (self, snapshot, style.start, style.end - PERCENT_WIDTH * geometry->digit);
  draw_text (self, snapshot, self->texts[cell], style);
}

/* A box that is filled if the table has the metric. */
static void
draw_mark (CsSheetRow *self, GtkSnapshot *snapshot, double digit)
{
  const float size = roundf (1.3F * (float) digit);
  const graphene_rect_t box = GRAPHENE_RECT_INIT (
    roundf (0.8F * (float) digit),
    roundf (((float) gtk_widget_get_height (GTK_WIDGET (self)) - size) / 2), size, size);
  const GdkRGBA edge = cs_widget_get_text_color (GTK_WIDGET (self), 0.35F);
  const GdkRGBA fill = cs_get_accent_color (1);
  GskRoundedRect outline;

  gsk_rounded_rect_init_from_rect (&outline, &box, 2);
  if (self->strong_cells == 0)
    {
      gtk_snapshot_append_border (snapshot, &outline, (float[]){ 1, 1, 1, 1 },
                                  (GdkRGBA[]){ edge, edge, edge, edge });
      return;
    }
  gtk_snapshot_push_rounded_clip (snapshot, &outline);
  gtk_snapshot_append_color (snapshot, &fill, &box);
  gtk_snapshot_pop (snapshot);
}

static void
cs_sheet_row_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CsSheetRow *self = CS_SHEET_ROW (widget);
  Geometry geometry;
  double indent;

  if (self->label == NULL)
    return;

  geometry = lay_out (self);
  indent = self->is_metric ? MARK_WIDTH + INDENT_WIDTH * self->depth : 0.8;
  if (self->is_metric)
    draw_mark (self, snapshot, geometry.digit);
  draw_text (self, snapshot, self->label,
             (Style){ indent * geometry.digit, geometry.edges[0] - geometry.digit, PANGO_ALIGN_LEFT,
                      cs_widget_get_text_color (widget, self->is_blank ? DIM : 1) });
  for (CsSheetCell cell = 0; cell < CS_N_SHEET_CELLS; cell++)
    draw_cell (self, snapshot, &geometry, cell);
}

static void
cs_sheet_row_measure (GtkWidget *widget,
                      GtkOrientation orientation,
                      int for_size,
                      int *minimum,
                      int *natural,
                      int *minimum_baseline,
                      int *natural_baseline)
{
  *minimum = 0;
  if (orientation == GTK_ORIENTATION_VERTICAL)
    measure_digit (CS_SHEET_ROW (widget), NULL, minimum);
  *natural = *minimum;
}

static void
clear (CsSheetRow *self)
{
  g_clear_pointer (&self->label, g_free);
  for (CsSheetCell cell = 0; cell < CS_N_SHEET_CELLS; cell++)
    g_clear_pointer (&self->texts[cell], g_free);
  self->strong_cells = self->dim_cells = 0;
  self->fraction = NAN;
}

static void
cs_sheet_row_finalize (GObject *object)
{
  clear (CS_SHEET_ROW (object));

  G_OBJECT_CLASS (cs_sheet_row_parent_class)->finalize (object);
}

static void
cs_sheet_row_class_init (CsSheetRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_sheet_row_finalize;
  widget_class->snapshot = cs_sheet_row_snapshot;
  widget_class->measure = cs_sheet_row_measure;

  gtk_widget_class_set_css_name (widget_class, "sheetrow");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LABEL);
}

static void
cs_sheet_row_init (CsSheetRow *self)
{
}

char *
cs_sheet_row_dup_text (const CsSheetRow *self)
{
  GString *text = g_string_new (self->label);

  for (CsSheetCell cell = 0; self->is_metric && cell < CS_N_SHEET_CELLS; cell++)
    if (self->texts[cell] != NULL && *self->texts[cell] != '\0')
      g_string_append_printf (text, ", %s %s", _ (cell_titles[cell]), self->texts[cell]);
  if (self->strong_cells != 0)
    g_string_append_printf (text, ", %s", _ ("shown as a column"));
  return g_string_free (text, FALSE);
}

static void
announce (CsSheetRow *self)
{
  g_autofree char *text = cs_sheet_row_dup_text (self);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
cs_sheet_row_show_titles (CsSheetRow *self, guint cells)
{
  clear (self);
  self->cells = cells;
  self->label = g_strdup (_ ("Metric"));
  for (CsSheetCell cell = 0; cell < CS_N_SHEET_CELLS; cell++)
    self->texts[cell] = g_strdup (_ (cell_titles[cell]));
  announce (self);
}

/* An item that is zero says so, since a blank one would be undefined. */
static void
show_values (CsSheetRow *self, const CsSheetItem *item, const gboolean is_column[2])
{
  for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
    if (item->metrics[cost] != NULL)
      {
        self->texts[CS_SHEET_TOTAL + cost] =
          item->is_blank && item->values[cost] == 0
            ? g_strdup ("0")
            : cs_metric_dup_cell_text (item->metrics[cost], item->values[cost],
                                       item->values[cs_sheet_item_get_main_cost (item)]);
        self->strong_cells |= (guint) is_column[cost] << (CS_SHEET_TOTAL + cost);
        self->dim_cells |= (guint) (item->values[cost] == 0) << (CS_SHEET_TOTAL + cost);
      }
}

void
cs_sheet_row_show (CsSheetRow *self,
                   guint cells,
                   const CsSheetItem *item,
                   const CsSpread *spread,
                   const gboolean is_column[2])
{
  const CsMetric *metric = item->metrics[cs_sheet_item_get_main_cost (item)];

  clear (self);
  self->cells = metric != NULL ? cells : 0;
  self->label = g_strdup (item->label);
  self->depth = item->depth;
  self->is_metric = metric != NULL;
  self->is_blank = item->is_blank;
  self->fraction = item->fraction;
  self->part = item->part;
  show_values (self, item, is_column);

  /* A percentage's bar is its own value. */
  if (metric != NULL && cs_metric_get_info (metric)->unit != CS_UNIT_PERCENT)
    self->texts[CS_SHEET_BREAKDOWN] = cs_format_share (item->fraction);
  if (!item->is_blank)
    self->texts[CS_SHEET_SHARE] = cs_format_share (item->share);
  if (spread != NULL && spread->count > 1 && !isnan (spread->imbalance))
    self->texts[CS_SHEET_IMBALANCE] = cs_format_imbalance (spread->imbalance);
  self->dim_cells |=
    1U << CS_SHEET_SHARE | (guint) (item->share < CS_NOISE_SHARE) << CS_SHEET_IMBALANCE;

  cs_widget_set_class (self, "group", metric == NULL);
  announce (self);
}

CsSheetCell
cs_sheet_row_find_cell (CsSheetRow *self, double x)
{
  const Geometry geometry = lay_out (self);
  CsSheetCell cell = 0;

  while (cell < CS_N_SHEET_CELLS && !(x >= geometry.edges[cell] && x < geometry.edges[cell + 1]))
    cell++;
  return cell;
}
